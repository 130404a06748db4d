"""Tells the arguments that make a command work from those of one run."""

import re
from collections import deque
from typing import NamedTuple

from dejavu.core._catalogue import VOCABULARY, Entry
from dejavu.core._fixes.compare import Words, flag_name, is_flag
from dejavu.core._model.recipes import RecipeJob
from dejavu.core._recipes.flags import flag_of
from dejavu.core._regex import regex
from dejavu.core._shell import Step

# They stand for the operands of a recipe that has only run on a part of the project. The whole may take hours.
SOME_FILES = "<files>"
SOME_TESTS = "<tests>"
PLACEHOLDERS = frozenset((SOME_FILES, SOME_TESTS))

_SOURCE_FILE = regex(r"::|[*]|\.(?:py|rb|go|rs|exs?|php|java|kt|swift|cs|cp*|[cm]?[jt]sx?|vue|mdx?|sh)(?::\d+)?$")
_TEST_PATH = regex(r"(?:^|/)(?:t|tests?|specs?|__tests__)(?:/|$)|^\./|^\.$")
_WHOLE_PROJECT = regex(r"\.|\./|\./\.\.\.|(?://)?\.\.\.|(?:\./)?(?:tests?|spec|src)/?|[\w./-]+\.(?:slnx?|csproj)")
_TOP_FOLDER = regex(r"(?:\./)?[\w-]+/?")


class Arguments(NamedTuple):
    kept: Words
    operands: Words


def split_arguments(step: Step) -> Arguments:
    kept: list[str] = []
    operands: list[str] = []
    work = _work_words(step)
    rest = deque(step.arguments)
    while rest:
        word = rest.popleft()
        if is_flag(word):
            kept += _take_flag(step.usage.entry, word, rest, work)
        elif word in work:
            work.remove(word)
            kept.append(word)
        elif word == "--" or word.startswith("+"):
            kept.append(word)
        elif step.usage.has("several-tasks") and "--" not in kept:
            # `clean` deletes, and the other tasks work without it.
            if word != "clean" and not VOCABULARY.pattern("one_run_variable").match(word):
                kept.append(word)
        elif word in VOCABULARY.words("check_verbs") and _may_be_verb(step, kept, operands):
            kept.append(word)
        else:
            operands.append(word)
    while kept[-1:] == ["--"]:
        kept.pop()
    return Arguments(tuple(kept), tuple(operands))


def general_operands(step: Step, job: RecipeJob, operands: Words) -> Words:
    """What to say that the command is run on, given the operands of one run."""
    if not operands or step.usage.has("several-tasks"):
        return ()
    knows_its_files = step.usage.has("named-tasks") and step.usage.entry.traits.isdisjoint(
        {"takes-packages", "takes-targets"}
    )
    if all(map(_WHOLE_PROJECT.fullmatch, operands)):
        return () if knows_its_files else operands
    if step.usage.has("takes-packages"):
        return ("./...",)
    if job == "test":
        return (SOME_TESTS,)
    if knows_its_files:
        return ()
    return operands if all(map(_TOP_FOLDER.fullmatch, operands)) else (SOME_FILES,)


def _work_words(step: Step) -> list[str]:
    script = step.usage.file_run
    words = [script] if script and not step.subcommand and "--test" not in step.arguments else []
    if step.usage.known.has_subcommands or step.usage.has("named-tasks") or step.effect == "unknown":
        # For other programs, what looks like a subcommand may be the name of a test.
        words += [word for word in step.subcommand if word != "clean"]
    if step.arguments[:1] and step.arguments[0].isalpha() and step.arguments[0] in step.usage.known.package_flags:
        words += step.arguments[:2]
    return words


def _may_be_verb(step: Step, kept: list[str], operands: list[str]) -> bool:
    """`pytest test` and `bun test test` name a folder."""
    takes_verb = step.usage.known.job not in ("test", "types") or step.tool == "unittest"
    is_first = not (operands or step.subcommand) and VOCABULARY.words("check_verbs").isdisjoint(kept)
    return takes_verb and is_first


def _take_flag(entry: Entry, word: str, rest: deque[str], work: list[str]) -> list[str]:
    """The words to keep of a flag and its value, which is taken from `rest`."""
    flag = flag_of(entry, flag_name(word))
    words = [word]
    if rest and "=" not in word and not rest[0].startswith("-") and rest[0] not in work:
        # A word that is wrongly kept only keeps two runs apart. One that is wrongly dropped breaks the command.
        may_be_value = flag.takes_value == "unknown" and not _looks_like_operand(rest[0])
        if flag.takes_value == "yes" or may_be_value or rest[0] in ("true", "false"):
            words.append(rest.popleft())
    return words if flag.matters else []


def _looks_like_operand(word: str) -> bool:
    if re.search(r"config|setup|\.(?:json|ya?ml|toml|ini|xml|cfg)$", word):
        return False
    return bool(_SOURCE_FILE.search(word) or _TEST_PATH.search(word))


def is_whole_project(operand: str) -> bool:
    return bool(_WHOLE_PROJECT.fullmatch(operand))
