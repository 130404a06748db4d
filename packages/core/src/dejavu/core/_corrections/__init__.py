"""Words what to do instead: from what worked after a failure, or else from the kind of command."""

from dejavu.core._corrections.defaults import default_correction
from dejavu.core._corrections.learned import learn_correction

__all__ = ["default_correction", "learn_correction"]
