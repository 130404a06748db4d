"""What a line does to the shell before a step: the toolchain that it sets up, and the variables that it sets."""

import posixpath
import re
from typing import NamedTuple

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._fixes import Located
from dejavu.core._fixes.compare import Words, flag_name, launcher_index
from dejavu.core._fixes.set_ups import sets_up_toolchain
from dejavu.core._regex import regex
from dejavu.core._shell import Step

_POWERSHELL_VARIABLE = regex(r"\$env:(\w+) ?= ?(.*)")
_OWN_SET_UP = regex(
    r"(?:source|\.) (?:\./)?(?:\w[\w-]*/)*(?:(?:set|dev.?)?env(?:setup)?|activate|setup|toolchain)\.(?:ba)?sh"
)
_SILENCING = regex(r"(?: 2?> ?/dev/null)?(?: 2>&1)?$")
_DEPENDS_ON_FOLDER = regex(r"PATH=|PWD|pwd|=\.|=\w+/")


class Setting(NamedTuple):
    set_ups: Words
    variables: Words


def setting_of(at: Located) -> Setting | None:
    """None if the step may depend on something that a recipe cannot repeat, such as `source .env`."""
    if any(each.flags and each.entry.wraps == "plain" and each.entry.folder_flags for each in at.step.usage.wrappers):
        # As `env -u` or `env -C`.
        return None
    set_ups: list[str] = []
    assignments: list[str] = []
    for earlier in at.script.steps:
        if earlier is at.step:
            break
        if sets_up_toolchain(earlier) or is_own_set_up(earlier.source):
            found, into = _set_up_from(earlier, at.step), set_ups
        else:
            found, into = _variables_set_by(earlier, at), assignments
        if found is None:
            return None
        into += found
    wrappers = at.step.written[: launcher_index(at.step)]
    assignments += [*at.step.assignments, *(word for word in wrappers if "=" in word and word[0] != "-")]
    latest = {flag_name(word): word for word in assignments}
    variables = sorted(
        word for name, word in latest.items() if not VOCABULARY.pattern("output_variable").fullmatch(name)
    )
    return Setting(tuple(dict.fromkeys(set_ups)), tuple(variables))


def is_own_set_up(command: str) -> bool:
    """Whether it reads a script of the project that is named for setting up its tools."""
    return bool(_OWN_SET_UP.fullmatch(command))


def sourced_file(set_up: str) -> str:
    """The file that a set-up reads, if it names one by a relative path."""
    match = re.fullmatch(r"""(?:source|\.) "?([\w.][\w./-]*)"?""", set_up)
    return match[1] if match else ""


def _set_up_from(set_up: Step, step: Step) -> Words | None:
    """The set-up as it has to be typed in the step's folder."""
    command = _SILENCING.sub("", set_up.source, count=1)
    if path := sourced_file(command):
        if set_up.directory.startswith("/") != step.directory.startswith("/") or set_up.directory == "?":
            return None
        # Some depth, so that `..` at the start of either folder is not lost.
        whole, start = (posixpath.join("/-/-/-/-", folder) for folder in (set_up.directory, step.directory))
        return (f"source {posixpath.relpath(posixpath.join(whole, path), start)}",)
    if set_up.directory != step.directory and re.search(r"PWD|pwd|venv", command):
        return None
    return (command,)


def _variables_set_by(earlier: Step, at: Located) -> Words | None:
    if earlier.usage.has("shell") and at.step.span is None:
        # The step may be inside this shell, and so have its variables and wrappers.
        return None if earlier.assignments or launcher_index(earlier) != len(earlier.launcher) - 1 else ()
    if earlier.tool == "eval":
        return None
    if earlier.role != "setup" or earlier.usage.has("moves") or earlier.usage.has("sets-options"):
        return ()
    if match := _POWERSHELL_VARIABLE.fullmatch(" ".join(earlier.words)):
        return (f"{match[1]}={match[2]}",) if at.shell else None
    if not earlier.program:
        # Only PATH is exported already, and a step that expands another is no recipe.
        return tuple(
            word for word in earlier.words if word.startswith("PATH=") and earlier.directory == at.step.directory
        )
    if earlier.tool != "export" or not all("=" in word for word in earlier.arguments):
        return None
    has_moved = earlier.directory != at.step.directory
    return None if has_moved and any(map(_DEPENDS_ON_FOLDER.search, earlier.arguments)) else earlier.arguments
