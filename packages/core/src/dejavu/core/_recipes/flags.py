"""What the catalogue says of the flags of checks: which belong to one run, take a value, or are safe to teach."""

from typing import Literal, NamedTuple

from dejavu.core._catalogue import VOCABULARY, Entry, entry_for, words_in
from dejavu.core._fixes.compare import flag_name
from dejavu.core._project.bars import adds_risk


class Flag(NamedTuple):
    matters: bool
    takes_value: Literal["yes", "no", "unknown"]


def is_safe_to_teach(entry: Entry, flag: str) -> bool:
    name = flag_name(flag)
    listed = (
        each.safe_flags | each.usual_flags | each.value_flags - each.one_run_values for each in (entry, entry_for("*"))
    )
    is_listed = any(name in flags for flags in listed) or bool(VOCABULARY.pattern("safe_build_flag").match(name))
    return is_listed or not is_laxer(flag)


def is_laxer(flag: str) -> bool:
    """Whether it may be what made a check pass: by skipping a part, or by accepting what it found."""
    is_lax = VOCABULARY.pattern("laxer_flag").search(flag) or VOCABULARY.pattern("updating_flag").match(flag)
    return bool(is_lax) or adds_risk(flag_name(flag)) or selects(flag_name(flag))


def selects(flag: str) -> bool:
    return not VOCABULARY.words("selects").isdisjoint(words_in(flag)[-1:])


def flag_of(entry: Entry, name: str) -> Flag:
    """What a program's own entry says comes first: `-s` silences `make`, and names a session for `nox`."""
    for each in (entry, entry_for("*")):
        if name in each.value_flags:
            return Flag(name not in each.one_run_values, "yes")
        if name in each.one_run_flags | each.safe_flags | each.usual_flags:
            return Flag(name not in each.one_run_flags, "no")
    if VOCABULARY.pattern("one_run_flag").match(name):
        return Flag(False, "no")
    return Flag(True, "no" if name.startswith("--no-") else "unknown")
