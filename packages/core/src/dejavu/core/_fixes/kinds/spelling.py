"""Another spelling of a program that is missing: `python3` for `python`."""

import re

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix

# The spellings of one row take the same arguments and do the same thing.
_SPELLINGS = (
    r"python(?:3(?:\.\d+)?)?|py(?: -3)?",
    r"pip(?:3(?:\.\d+)?)?|(?:python3?|py) -m pip|uv pip",
    r"docker[ -]compose",
    r"node(?:js)?",
    r"fd(?:find)?",
    r"bat(?:cat)?",
    r"pwsh|powershell(?:\.exe)?",
    r"sha256sum|shasum -a 256",
    r"sha512sum|shasum -a 512",
    r"sha1sum|shasum",
    r"md5sum|md5",
    r"nproc|sysctl -n hw\.(?:ncpu|logicalcpu)",
    r"open|xdg-open",
    r"[gm]?awk",
    r"g?timeout",
    r"g?make",
    r"g?tar",
    r"g?realpath",
    r"pnpm|corepack pnpm",
    r"yarn|corepack yarn",
    r"uv|python3? -m uv",
    r"poetry|python3? -m poetry",
)
# Where installers put programs without adding them to PATH.
_INSTALLED_IN = re.compile(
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
    return name == old or any(re.fullmatch(row, old) and re.fullmatch(row, name) for row in _SPELLINGS)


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
