"""Which steps and which files a rule is about, and the names by which it is indexed."""

import posixpath
from collections.abc import Callable, Iterable, Iterator

from dejavu.core._model.rules import Rule
from dejavu.core._rules.globs import path_fits
from dejavu.core._rules.phrases import Found, find_phrase, has_word, phrase_of
from dejavu.core._rules.words import StepWords
from dejavu.core._shell import Script, parse

FILE_TOOLS_OF = {"edit": ("edit", "write"), "write": ("write",)}
"""The calls that each `tool` of a rule is about. Writing a file anew is one way to edit it."""
FILES = "/"
"""The index name of every rule about files. No program is called that."""

_ANY_PROGRAM = "*"
_HELP = "--help"
# Hundreds of rules that no name tells apart, against a line of thousands of words, must not stall the call.
_MOST_WORDS_COMPARED = 100_000


def index_name(rule: Rule) -> str:
    """A program, or a program and one of its words, that every step which the rule is about has."""
    if not (phrase := phrase_of(rule.when)):
        return FILES
    command = phrase.commands[-1]
    if "*" in command.name:
        return _ANY_PROGRAM
    words = [word.text for word in command.operands if not word.follows_flag]
    words += [flag.text.partition("=")[0] for flag in command.flags if flag.text.startswith("--")]
    plain = [word for word in words if "*" not in word]
    return " ".join([command.name, *plain[-1:]])


def match_script(
    script: Script, rules_named: Callable[[Iterable[str]], Iterable[Rule]]
) -> Iterator[tuple[Rule, dict[int, list[Found]]]]:
    """Each rule that the line meets, with the matched words by the index of their step."""
    steps = [StepWords.of(step) for step in script.steps]
    steps_by_name: dict[str, list[int]] = {}
    for index, step in enumerate(steps):
        for name in _index_names(step):
            steps_by_name.setdefault(name, []).append(index)
    compared = 0
    for rule in rules_named(steps_by_name):
        candidates = steps_by_name.get(index_name(rule), [])
        if matches := {index: found for index in candidates if (found := _match_step(rule, steps[index]))}:
            yield rule, matches
        compared += sum(len(script.steps[index].written) for index in candidates)
        if compared > _MOST_WORDS_COMPARED:
            return


def _index_names(step: StepWords) -> set[str]:
    """Those of all the rules that could be about the step."""
    found = {_ANY_PROGRAM}
    for command in step.commands:
        name = command.name
        found.add(name)
        found.update(f"{name} {word.text}" for word in command.operands)
        found.update(f"{name} {flag.text.partition('=')[0]}" for flag in command.flags)
    return found


def _match_step(rule: Rule, step: StepWords) -> list[Found] | None:
    """The step's words that the rule names, or None if it is not about this step."""
    when = phrase_of(rule.when)
    if not when or not (found := find_phrase(when, step)):
        return None
    if any(all(has_word(step, word) for word in exception.split()) for exception in rule.unless):
        return None
    if _HELP not in when.written and has_word(step, _HELP):
        return None
    return None if _is_followed(rule, step) else found


def _is_followed(rule: Rule, step: StepWords) -> bool:
    """`use` may hold the words of `when`, as `uv run pytest` holds `pytest`. Such a call must get through."""
    when, use = phrase_of(rule.when), phrase_of(rule.use)
    if not when or not use:
        return False
    return bool(find_phrase(when, StepWords.of(parse(rule.use).steps[0])) and find_phrase(use, step))


def match_file(rule: Rule, tool: str, path: str) -> bool:
    """`path` counts from the top of the checkout, or is absolute if it is outside."""
    if tool not in FILE_TOOLS_OF.get(rule.tool, ()):
        return False
    if any(path_fits(exception, path) for exception in rule.unless):
        return False
    return path_fits(rule.path, posixpath.normpath(path))
