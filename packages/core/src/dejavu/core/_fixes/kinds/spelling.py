"""Another spelling of a program that is missing: `python3` for `python`."""

import re

from dejavu.core._catalogue import entry_for, family
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked, always
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._regex import regex

# Where installers put programs without adding them to PATH.
_INSTALLED_IN = regex(
    r"(?:(?:~|\$HOME|/(?:home|Users)/[^/]+|/root)/(?:\.[\w-]+|go)|/usr(?:/local(?:/go)?)?|/opt/[\w./@-]+|/snap)/s?bin"
)


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step.written, worked.step.written
    if failed.lacks != "program" or failed.word not in old or not compare.in_same_setting(failed, worked):
        return None
    start = old.index(failed.word)
    for end in range(start + 1, start + 4):
        fix = Fix(KIND.name, (), (failed.word,), new[start:end])
        if old[:start] == new[:start] and _is_safe(fix) and compare.are_same_arguments(old[start + 1 :], new[end:]):
            return fix
    return None


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    looked_up = at.step.written[: compare.launcher_index(at.step) + 1]
    sets_path = any(word.startswith("PATH=") for word in (*at.step.assignments, *looked_up))
    if fix.old[0] not in looked_up or sets_path:
        return None
    is_read = at.step.piped or at.step.substituted or at.step.writes or at.step.usage.given.flags
    if is_read and "own-format" in entry_for(fix.new[0]).traits:
        return []
    return edits.replace(at.step, looked_up.index(fix.old[0]), 1, fix.new)


def _is_safe(fix: Fix) -> bool:
    if len(fix.old) != 1 or fix.new[:1] in ((), fix.old):
        return False
    old, new = fix.old[0], " ".join(fix.new)
    folder, _, name = new.rpartition("/")
    if folder and not _INSTALLED_IN.fullmatch(folder):
        return False
    return old in (name, name.replace(" ", "-")) or _are_spellings(old, name) or _are_spellings(name, old)


def _are_spellings(program: str, other: str) -> bool:
    """Whether the two take the same arguments and do the same thing."""
    entry, words = entry_for(family(program)), tuple(other.split())
    if " ".join((family(words[0]), *words[1:])) in entry.stand_ins or other in entry.stand_ins:
        return not entry_for(other).scripts
    return bool(entry.names) and entry.names == (*(entry_for(family(words[0])).names or words[:1]), *words[1:])


def _describe(fix: Fix) -> str:
    return f"Use `{edits.spelled(fix.new)}` instead of `{fix.old[0]}`."


def _premises(fix: Fix) -> list[Premise]:
    """Where a project has an environment of its own, the machine's `python3` is not the `python` that was meant."""
    is_of_a_project = any(entry_for(word).belongs_to for word in fix.new)
    return compare.leads_to(*fix.new) if is_of_a_project else [Premise("environment", fix.old[0])]


KIND = FixKind(
    "spelling",
    _propose,
    _apply,
    _describe,
    _is_safe,
    # A version is one project's choice.
    is_about_machine=lambda fix: not re.search(r"\d\.\d", fix.new[0]),
    looked_up_by=lambda fix: fix.old[0],
    changes_only_form=always,
    premises=_premises,
)
