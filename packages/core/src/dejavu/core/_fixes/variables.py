"""Which variables are safe to teach, in a fix or in a recipe."""

import re

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._fixes.set_ups import is_toolchain_set_up
from dejavu.core._project.bars import adds_risk, names_real_system
from dejavu.core._regex import regex

_PLAIN_VALUE = regex(r"(?:[\w.,/:~+-]|\$(?:PWD|HOME|\w*PATH)\b)+")
_LOCAL_ADDRESS = regex(r"sqlite:.*|(?:[\w+]+://)?(?:localhost|127\.0\.0\.1)(?:[:/].*)?")
_ON, _OFF = ("1", "true", "yes", "y", "on"), ("0", "false", "no", "n", "off")
_WHOLE_FOLDERS = ("/", "~", "~/", "$HOME", "$HOME/")


def is_setting(assignment: str) -> bool:
    """Whether `NAME=value` only says how a check is to run, and neither consents to damage nor picks a real system."""
    name, _, value = assignment.partition("=")
    is_plain = _PLAIN_VALUE.fullmatch(value) or VOCABULARY.pattern("plain_setting").fullmatch(value)
    if not (is_plain and re.fullmatch(r"[A-Z][A-Z\d_]+", name)):
        return False
    if VOCABULARY.pattern("not_a_setting").search(name) or adds_risk(name) or names_real_system(assignment):
        return False
    if "://" in value or re.search(r"HOST|URL|URI|ENDPOINT|SERVER|ADDR", name):
        # A development database is real data.
        is_database = VOCABULARY.names("chooses_system", name) or re.match("postgres|mysql|maria|mongo|sqlite", value)
        return bool(_LOCAL_ADDRESS.fullmatch(value)) and (not is_database or VOCABULARY.names("for_tests", assignment))
    if VOCABULARY.pattern("toolchain_variable").fullmatch(name):
        return True
    # An error that asks for a switch is usually a safeguard, which a person has to lift.
    if value.lower() in (*_ON, *_OFF):
        return value.lower() in _ON and any(VOCABULARY.names(kind, name) for kind in ("for_tests", "for_development"))
    if VOCABULARY.names("chooses_system", name):
        return VOCABULARY.names("for_tests", value)
    return value not in _WHOLE_FOLDERS


def changes_only_form(assignment: str) -> bool:
    """Whether it only says which copy of a tool runs, or where that keeps its cache."""
    return bool(VOCABULARY.pattern("form_variable").fullmatch(assignment.partition("=")[0]))


def is_safe_to_set(assignment: str) -> bool:
    """Whether it may be part of a command that an agent is told of."""
    if VOCABULARY.pattern("build_setting").fullmatch(assignment):
        return not re.search(r"(?i)skip|ignore|insecure|trust|agent", assignment)
    return is_setting(assignment) or is_toolchain_set_up(f"export {assignment}")
