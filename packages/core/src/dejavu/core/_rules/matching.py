"""Which steps and which files a rule is about, and the names by which it is indexed."""

import posixpath
from collections.abc import Iterable

from dejavu.core._model.rules import Rule
from dejavu.core._rules.globs import path_fits
from dejavu.core._rules.phrases import Found, find_phrase, has_word, phrase_of
from dejavu.core._rules.words import commands_of
from dejavu.core._shell import Step, parse

FILE_TOOLS_OF = {"edit": ("edit", "write"), "write": ("write",)}
"""The calls that each `tool` of a rule is about. Writing a file anew is one way to edit it."""
FILES = "/"
"""The index name of every rule about files. No program is called that."""

_ANY_PROGRAM = "*"
_HELP = "--help"


def index_name(rule: Rule) -> str:
    """A program, or a program and one operand, that every step which the rule is about has."""
    if not (phrase := phrase_of(rule.when)):
        return FILES
    command = phrase.commands[-1]
    if "*" in command.name:
        return _ANY_PROGRAM
    plain = [word.text for word in command.operands if "*" not in word.text and not word.follows_flag]
    return " ".join([command.name, *plain[-1:]])


def index_names(steps: Iterable[Step]) -> set[str]:
    """The index names of all the rules that could be about these steps."""
    found = {_ANY_PROGRAM}
    for step in steps:
        for command in commands_of(step.written):
            found.add(command.name)
            found.update(f"{command.name} {word.text}" for word in command.operands)
    return found


def match_step(rule: Rule, step: Step) -> list[Found] | None:
    """The step's words that the rule names, or None if it is not about this step."""
    when = phrase_of(rule.when)
    if not when or not (found := find_phrase(when, step)):
        return None
    if any(all(has_word(step, word) for word in exception.split()) for exception in rule.unless):
        return None
    if _HELP not in when.written and has_word(step, _HELP):
        return None
    return None if _is_followed(rule, step) else found


def _is_followed(rule: Rule, step: Step) -> bool:
    """`use` may hold the words of `when`, as `uv run pytest` holds `pytest`. Such a call must get through."""
    when, use = phrase_of(rule.when), phrase_of(rule.use)
    if not when or not use:
        return False
    return bool(find_phrase(when, parse(rule.use).steps[0]) and find_phrase(use, step))


def match_file(rule: Rule, tool: str, path: str) -> bool:
    """`path` counts from the top of the checkout, or is absolute if it is outside."""
    if tool not in FILE_TOOLS_OF.get(rule.tool, ()):
        return False
    if any(path_fits(exception, path) for exception in rule.unless):
        return False
    return path_fits(rule.path, posixpath.normpath(path))
