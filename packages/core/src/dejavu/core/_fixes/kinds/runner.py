"""The same program through a runner, or the project's own copy of it: `uv run pytest`, `./gradlew`."""

import re

from dejavu.core._catalogue import entry_for, family, program_name, usage_of
from dejavu.core._causes.names import base_name, is_absolute, tidy
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked, always
from dejavu.core._fixes.packages import is_package_of
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._regex import regex

_OWN_FOLDER = regex(
    r"(?:(?:[\w.-]+[/\\]){0,3}(?:(?:\.?venv[\w.-]*|\.?env)[/\\](?:bin|Scripts)|node_modules/\.bin|vendor/bin)"
    r"|(?:\./)?(?:bin|target/debug|target/release)|\.|/usr/bin)[/\\][\w.+-]+|[\w.+-]+"
)
_MOST_WORDS = 10


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old = compare.launcher(failed.step)
    written = worked.step.written[compare.launcher_index(worked.step) :]
    if not compare.in_same_setting(failed, worked):
        return None
    if written[:2] == ("uv", "run") and written[2:] == failed.step.arguments and failed.step.tool == "python":
        written = ("uv", "run", "python", *written[2:])
    for end in range(1, min(len(written), _MOST_WORDS) + 1):
        fix = Fix(KIND.name, (), old, written[:end])
        if compare.are_same_arguments(failed.step.arguments, written[end:]) and _is_safe(fix):
            return fix if _is_called_for(fix, failed) else None
    return None


def _is_called_for(fix: Fix, failed: Failed) -> bool:
    if _interprets(fix):
        return failed.lacks == "permission" and failed.in_line
    if len(fix.new) < len(fix.old) and not failed.in_line:
        return False
    # A wrapper that brings one subcommand is not needed for the program's others.
    if failed.lacks == "subcommand" and len(fix.new) > len(fix.old):
        return False
    # `--with` fetches a package, which must be the one that was missed.
    fetched = [name for option, name in zip(fix.new, fix.new[1:], strict=False) if option == "--with"]
    if not all(is_package_of(name, failed.word) for name in fetched):
        return False
    return failed.lacks != "time"


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    if compare.launcher(at.step) != fix.old:
        return None
    own_copy = next((word for word in fix.new if "/" in word and not is_absolute(word)), None)
    if own_copy and at.exists(at.path_of(own_copy)) is False:
        return None
    return edits.replace(at.step, compare.launcher_index(at.step), len(fix.old), fix.new)


def _is_safe(fix: Fix) -> bool:
    if not (fix.old and fix.new) or fix.old == fix.new:
        return False
    if _interprets(fix):
        return True
    # Taking a runner away is another kind of fix, with conditions of its own.
    adds_something = len(fix.new) > 1 or bool(re.search(r"[/\\]", fix.new[0]))
    # `python -m pytest` may lack a `pytest` that is on PATH by itself.
    adds_something |= fix.old[1:] == ("-m", *fix.new)
    # PowerShell finds a script that it may not run, or an alias, before the program itself.
    adds_something |= fix.new[0] in (f"{fix.old[0]}.cmd", f"{fix.old[0]}.exe")
    are_known = all(map(_is_plain_launcher, (fix.old, fix.new)))
    return adds_something and are_known and _is_same_program(fix.old[-1], fix.new[-1])


def _is_plain_launcher(words: Words) -> bool:
    """Whether it only chooses which copy of its last word runs: known runners, with flags that are safe to teach."""
    usage = usage_of(words)
    is_runner = usage.has("runs-dependencies") or usage.proper_words[:2] in (("uv", "pip"), ("go", "tool"))
    if len(usage.words) > 1 and not (is_runner and len(usage.words) <= 3):
        return False
    for wrapper in usage.wrappers:
        entry = wrapper.entry
        if entry.wraps != "environment" or "fetches-credentials" in entry.traits:
            return False
        if not wrapper.flags <= entry.safe_flags | entry.safe_values:
            return False
    programs = (words[start] for start in (*(each.start for each in usage.wrappers), -len(usage.words)))
    return all(map(_OWN_FOLDER.fullmatch, programs))


def _interprets(fix: Fix) -> bool:
    """`bash gen.sh`, for a `./gen.sh` that is not executable."""
    if len(fix.old) != 1 or len(fix.new) != 2 or tidy(fix.old[0]) != tidy(fix.new[1]):
        return False
    if "per-project" in entry_for(base_name(fix.old[0])).traits:
        # A build tool's wrapper script, such as `gradlew`.
        return "shell" in entry_for(fix.new[0]).traits
    return fix.old[0].endswith(entry_for(family(fix.new[0])).scripts)


def _is_same_program(one: str, other: str) -> bool:
    old, new = (family(program_name(word)) for word in (one, other))
    entry = entry_for(old)
    return (entry.names or old) == (entry_for(new).names or new) or new in entry.stand_ins


def _premises(fix: Fix) -> list[Premise]:
    """The machine's interpreter does not stand in for what the project has of its own."""
    old, new, premises = fix.old[0], fix.new[0], compare.leads_to(*fix.new)
    if "/" in new or "/" in old or old == new or not entry_for(family(new)).scripts:
        return premises
    return [*premises, Premise("environment" if family(old) == family(new) else "own copy", old)]


def _describe(fix: Fix) -> str:
    return f"Use `{edits.spelled(fix.new)}` instead of `{edits.spelled(fix.old)}`."


KIND = FixKind(
    "runner",
    _propose,
    _apply,
    _describe,
    _is_safe,
    changes_only_form=always,
    premises=_premises,
)
