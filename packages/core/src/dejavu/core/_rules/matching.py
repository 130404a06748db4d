"""Which steps and which files a rule is about, and the names by which it is indexed."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from dejavu.core._catalogue import cached
from dejavu.core._model.rules import Rule
from dejavu.core._regex import regex
from dejavu.core._rules.globs import path_fits
from dejavu.core._rules.phrases import Found, Phrase, find_phrase, has_word, phrase_of
from dejavu.core._rules.previews import is_preview
from dejavu.core._rules.steps import StepWords, steps_of
from dejavu.core._rules.words import Command
from dejavu.core._shell import Script, parse

FILE_TOOLS_OF = {"edit": ("edit", "write"), "write": ("write",)}
"""The calls that each `tool` of a rule is about. Writing a file anew is one way to edit it."""
FILES = "/"
"""The index name of every rule about files. No program is called that."""

_ANY_PROGRAM = "*"
# Hundreds of rules that no name tells apart, against a line of thousands of words, must not stall the call.
_MOST_WORDS_COMPARED = 100_000
_RECOMMENDED = regex(r"(?i)(?<!not )(?<!n't )(?<!never )\buse (?:`([^`]+)`|(\w[\w.-]*\w))")


class Match(NamedTuple):
    """Where a step meets a rule."""

    step: StepWords
    command: Command
    """The last that the rule names."""
    found: list[Found]


@dataclass(frozen=True, slots=True)
class _Meaning:
    """How a rule's words are held against a step."""

    when: Phrase
    without_launcher: Phrase | None
    followed_by: Phrase | None
    """Its `use`, if that holds the words of `when`, as `uv run pytest` holds `pytest`. Such a call must get through."""
    literal: bool
    """Whether the rule is about a spelling, as one that asks for `python3` in place of `python` is."""


def index_name(rule: Rule) -> str:
    """A program, or a program and one of its words, that every step which the rule is about has."""
    if not (phrase := phrase_of(rule.when)):
        return FILES
    command = phrase.commands[-1]
    if "*" in command.program.name:
        return _ANY_PROGRAM
    words = [word.name for word in command.words if not word.may_be_value]
    words += [min(flag.names) for flag in command.flags if re.match(r"--\w", flag.typed)]
    plain = [word for word in words if "*" not in word]
    return " ".join([command.program.name, *plain[-1:]])


def match_script(
    script: Script, rules_named: Callable[[Iterable[str]], Iterable[Rule]], shell: str = ""
) -> Iterator[tuple[Rule, list[Match]]]:
    """Each rule that the line meets, and where."""
    steps_by_name: dict[str, list[StepWords]] = {}
    for step in steps_of(script, shell):
        for name in _index_names(step):
            steps_by_name.setdefault(name, []).append(step)
    compared = 0
    for rule in rules_named(steps_by_name):
        candidates = steps_by_name.get(index_name(rule), [])
        if matches := list(filter(None, (_match_step(rule, step) for step in candidates))):
            yield rule, _without_repeats(matches)
        compared += sum(len(step.step.written) for step in candidates)
        if compared > _MOST_WORDS_COMPARED:
            return


def _without_repeats(matches: list[Match]) -> list[Match]:
    """A PowerShell line is read twice, and what both readings find can be corrected in the first."""
    own = [match for match in matches if not match.step.is_inner]
    return (
        own if [each.step.step.written for each in matches] == [each.step.step.written for each in own] * 2 else matches
    )


def _index_names(step: StepWords) -> set[str]:
    """Those of all the rules that could be about the step."""
    found = {_ANY_PROGRAM}
    for command in step.readings:
        words = {name for word in command.words for name in (word.name, word.text, *word.parts)}
        words.update(*(flag.names for flag in command.flags), command.entry.verbs.get("add", "").split("|")[:1])
        found.update((command.program.name,), (f"{command.program.name} {word}" for word in words))
    return found


def _match_step(rule: Rule, step: StepWords) -> Match | None:
    if not (meaning := _meaning_of(rule)):
        return None
    step = replace(step, literal=True) if meaning.literal else step
    phrases = filter(None, (meaning.when, meaning.without_launcher))
    if not (found := next(filter(None, (find_phrase(phrase, step) for phrase in phrases)), None)):
        return None
    if any(all(has_word(step, word) for word in exception.split()) for exception in rule.unless):
        return None
    if is_preview(step, *found) or (meaning.followed_by and find_phrase(meaning.followed_by, step)):
        return None
    return Match(step, *found)


@cached(1024)
def _meaning_of(rule: Rule) -> _Meaning | None:
    if not (when := phrase_of(rule.when)):
        return None
    use = phrase_of(rule.use)
    recommended = [rule.use] if use else ["".join(groups) for groups in _RECOMMENDED.findall(rule.say)]
    steps = [StepWords(step, 0) for text in recommended for step in parse(text).steps[:1]]
    meeting = [step for step in steps if find_phrase(when, step)]
    if any(not find_phrase(when.literally(), replace(step, literal=True)) for step in meeting):
        return _Meaning(when.literally(), None, None, literal=True)
    bare = _without_launcher(when)
    if bare and any(find_phrase(bare, step) for step in steps if step not in meeting):
        # What the rule objects to is the launcher.
        bare = None
    return _Meaning(when, bare, use if meeting else None, literal=False)


def _without_launcher(when: Phrase) -> Phrase | None:
    """`php artisan db:wipe` is about `artisan`, however that is started. `npx prisma` alone is about `npx` too."""
    *launchers, last = when.commands
    is_script = any(
        launcher.entry.scripts and launcher.entry.wraps_after.isdisjoint(when.written) for launcher in launchers
    )
    if not launchers or not (is_script or last.words or last.flags):
        return None
    kept = [each for each in launchers if not (each.entry.scripts or each.entry.wraps == "environment")]
    return replace(when, commands=(*kept, last)) if kept != launchers else None


def match_file(rule: Rule, tool: str, path: str) -> bool:
    """`path` counts from the top of the checkout, or is absolute if it is outside."""
    if tool not in FILE_TOOLS_OF.get(rule.tool, ()):
        return False
    if any(path_fits(exception, path) for exception in rule.unless):
        return False
    return path_fits(rule.path, posixpath.normpath(path))
