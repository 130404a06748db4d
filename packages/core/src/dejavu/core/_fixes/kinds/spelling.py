"""Another spelling of a program that is missing: `python3` for `python`."""

from dejavu.core._catalogue import entry_for, family
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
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
    return edits.replace(at.step, looked_up.index(fix.old[0]), 1, fix.new)


def _is_safe(fix: Fix) -> bool:
    if len(fix.old) != 1 or fix.new[:1] in ((), fix.old):
        return False
    old, new = fix.old[0], " ".join(fix.new)
    folder, _, name = new.rpartition("/")
    if folder and not _INSTALLED_IN.fullmatch(folder):
        return False
    return name == old or _are_spellings(old, name) or _are_spellings(name, old)


def _are_spellings(program: str, other: str) -> bool:
    """Whether the two take the same arguments and do the same thing."""
    entry, words = entry_for(family(program)), tuple(other.split())
    if " ".join((family(words[0]), *words[1:])) in entry.stand_ins or other in entry.stand_ins:
        return not entry_for(other).scripts
    return bool(entry.names) and entry.names == (*(entry_for(family(words[0])).names or words[:1]), *words[1:])


def _describe(fix: Fix) -> str:
    return f"Use `{edits.spelled(fix.new)}` instead of `{fix.old[0]}`."


KIND = FixKind(
    "spelling",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_about_machine=lambda _fix: True,
    looked_up_by=lambda fix: fix.old[0],
)
