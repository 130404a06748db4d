"""Parses a command line, and finds its steps, its diagnostics and its signature. Touches nothing."""

from dejavu.core._shell.jobs import Job, changes_nothing, job_of, may_change_things
from dejavu.core._shell.masks import mask, mask_error
from dejavu.core._shell.model import Change, Script, Signature, Span, Step
from dejavu.core._shell.nearness import near
from dejavu.core._shell.output_use import is_condition_of_a_change, may_feed_a_change
from dejavu.core._shell.results import StepResult, ran_tests, step_results
from dejavu.core._shell.script import parse

__all__ = [
    "Change",
    "Job",
    "Script",
    "Signature",
    "Span",
    "Step",
    "StepResult",
    "changes_nothing",
    "is_condition_of_a_change",
    "job_of",
    "mask",
    "mask_error",
    "may_change_things",
    "may_feed_a_change",
    "near",
    "parse",
    "ran_tests",
    "step_results",
]
