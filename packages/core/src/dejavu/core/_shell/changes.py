"""Knows the commands whose purpose is to alter files or installed software."""

import re

from dejavu.core._shell import known
from dejavu.core._shell.diagnostics import only_checks, task_parts
from dejavu.core._shell.model import Change
from dejavu.core._shell.tables import has_option, names, starts_with_any

_FIX_OPTIONS = names("--fix --write --apply --in-place")
_IN_PLACE = re.compile(r"-[Enprlaw\d]*i|--in-place")
_EDITING_TASKS = names("fmt format fix generate gen codegen migrate render")


def change_of(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> Change | None:
    if only_checks(tool, arguments) or (tool == "tee" and all(map(is_log, files_written(tool, arguments)))):
        return None
    phrase = (tool, *subcommand)
    if tool in known.INSTALLERS or starts_with_any(phrase, known.INSTALLS) or (phrase == ("yarn",) and not arguments):
        return "install"
    if (tool in known.TASK_RUNNERS or tool in known.PACKAGE_SCRIPT_RUNNERS) and subcommand[-1:] == ("install",):
        return "install"
    if tool in known.EDITORS or starts_with_any(phrase, known.EDITS) or _rewrites(tool, subcommand, arguments):
        return "edit"
    return "edit" if tool == "tar" and arguments and "x" in arguments[0] else None


def _rewrites(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    """Whether a program that would otherwise report has been told to write."""
    if _edits_in_place(tool, arguments) or not (tool in known.VIEWERS or _FIX_OPTIONS.isdisjoint(arguments)):
        return True
    if tool in known.EDITING_OPTIONS:
        return has_option(arguments, known.EDITING_OPTIONS[tool])
    parts = task_parts(subcommand[-1]) if subcommand and tool != "git" else []
    return not _EDITING_TASKS.isdisjoint(parts) and "check" not in parts


def files_written(tool: str, arguments: tuple[str, ...]) -> tuple[str, ...]:
    operands = tuple(word for word in arguments if word and not word.startswith("-"))
    if tool in known.WRITES_EVERY_OPERAND:
        return operands
    if tool in known.WRITES_LAST_OPERAND:
        return operands[-1:]
    if tool in known.WRITES_FIRST_OPERAND:
        return operands[:1]
    return operands[1:] if _edits_in_place(tool, arguments) else ()


def is_log(path: str) -> bool:
    """Whether a file only keeps a command's output, so that writing it alters nothing that matters."""
    return path.endswith((".log", ".out", ".err"))


def _edits_in_place(tool: str, arguments: tuple[str, ...]) -> bool:
    return tool in ("sed", "gsed", "perl") and any(map(_IN_PLACE.match, arguments))
