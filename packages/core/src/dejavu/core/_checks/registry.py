"""Every check."""

from dejavu.core._checks import fixes, gates, guards, rules
from dejavu.core._checks.model import Check, Finding, Question

CHECKS: tuple[Check, ...] = (
    rules.check,
    gates.check,
    fixes.check,
    guards.check,
)


def find(question: Question) -> list[Finding]:
    return [finding for check in CHECKS for finding in check(question)]
