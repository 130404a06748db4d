"""Parses a command line into steps, each with its place, its effect and its signature. Touches nothing."""

from dejavu.core._shell.masks import mask, mask_error
from dejavu.core._shell.model import Change, Script, Signature, Span, Step
from dejavu.core._shell.nearness import near
from dejavu.core._shell.output_use import is_condition_of_a_change, may_feed_a_change
from dejavu.core._shell.results import StepResult, ran_tests, step_results
from dejavu.core._shell.script import parse

__all__ = [
    "Change",
    "Script",
    "Signature",
    "Span",
    "Step",
    "StepResult",
    "is_condition_of_a_change",
    "mask",
    "mask_error",
    "may_feed_a_change",
    "near",
    "parse",
    "ran_tests",
    "step_results",
]
