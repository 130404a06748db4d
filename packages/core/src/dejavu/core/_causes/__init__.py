"""Reads a failure's output: which line is the error, and what it says is wrong. Touches nothing."""

from dejavu.core._causes.model import Cause, Diagnosis, Failure, Lack
from dejavu.core._causes.noise import is_noise, is_rate_limit
from dejavu.core._causes.output import error_line, output_lines
from dejavu.core._causes.outside import is_network_fault, is_outside_fault
from dejavu.core._causes.placement import placement_of
from dejavu.core._causes.registry import cause_named, recognise, suspects

__all__ = [
    "Cause",
    "Diagnosis",
    "Failure",
    "Lack",
    "cause_named",
    "error_line",
    "is_network_fault",
    "is_noise",
    "is_outside_fault",
    "is_rate_limit",
    "output_lines",
    "placement_of",
    "recognise",
    "suspects",
]
