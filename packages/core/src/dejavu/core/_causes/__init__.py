"""Reads a failure's output: which line is the error, whose fault it is, and what to do instead. Touches nothing."""

from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.noise import is_noise
from dejavu.core._causes.output import error_line, output_lines
from dejavu.core._causes.placement import placement_of
from dejavu.core._causes.registry import GENERAL_RULE, TIMEOUT, recognise, suspects

__all__ = [
    "GENERAL_RULE",
    "TIMEOUT",
    "Cause",
    "Diagnosis",
    "Failure",
    "error_line",
    "is_noise",
    "output_lines",
    "placement_of",
    "recognise",
    "suspects",
]
