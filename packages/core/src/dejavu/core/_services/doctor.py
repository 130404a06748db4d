"""The service behind `doctor`."""

from dejavu.core._doctor.examination import examine
from dejavu.core._doctor.model import Symptom

__all__ = ["Symptom", "examine"]
