"""The parts of a step, and how two steps differ."""

import re
from collections.abc import Sequence
from itertools import takewhile

from dejavu.core._catalogue import VOCABULARY, Entry, words_in
from dejavu.core._causes.names import is_slip
from dejavu.core._fixes.edits import MOST_STEPS_CORRECTED, spelled
from dejavu.core._fixes.model import Failed, Located, Worked
from dejavu.core._model.premises import Premise
from dejavu.core._shell import Step, may_feed_a_change, parse
from dejavu.core._shell.tables import has_option

Words = tuple[str, ...]


def is_flag(word: str) -> bool:
    return bool(re.match(r"--?[A-Za-z]", word))


def flag_name(word: str) -> str:
    return word.partition("=")[0]


def program_index(step: Step) -> int:
    """Where the program stands among the written words."""
    return len(step.written) - len(step.words)


def launcher_index(step: Step) -> int:
    """Where the words begin that choose which copy of the program runs: after `timeout 9`, and at `uv run`."""
    others = (wrapper.start for wrapper in step.usage.wrappers if _chooses_the_copy(wrapper.entry))
    return next(others, program_index(step))


def _chooses_the_copy(wrapper: Entry) -> bool:
    return wrapper.wraps != "plain" or "privileged" in wrapper.traits


def launcher(step: Step) -> Words:
    return step.launcher[launcher_index(step) :]


def work(step: Step) -> Words:
    """The words that say what is run, without what it is run on: `uv run pytest`, `git log`, `node cli.js`."""
    if script := step.usage.script:
        return (*launcher(step), script)
    # The word after a project's own test runner names tests, though it looks like a subcommand.
    names_tests = step.subcommand and not step.usage.known.has_subcommands and step.job == "test"
    return launcher(step) if names_tests else (*launcher(step), *step.subcommand)


def plain_work(step: Step) -> Words:
    """`work`, the same for `pnpm run check` and `pnpm check`."""
    words = work(step)
    return without_run(words, step.usage.known) if len(step.subcommand) == 2 else words


def without_run(words: Words, manager: Entry) -> Words:
    """The short way to ask a package manager for a script, where it has one."""
    if "run" not in words[1:-1] or not (run := manager.subcommand("run")) or run.runs != "package-script":
        return words
    index = len(words) - 2 - words[-2::-1].index("run")
    own = manager.subcommand(words[index + 1])
    has_short_way = own.runs == "own-script" if own else manager.runs is not None
    return words[:index] + words[index + 1 :] if has_short_way else words


def work_index(step: Step) -> int:
    """Where the last word of `work` stands among the written words."""
    index = program_index(step)
    for word in work(step)[len(launcher(step)) :]:
        index = step.written.index(word, index + 1)
    return index


def given(step: Step) -> Words:
    """The arguments after `work`."""
    return step.written[work_index(step) + 1 :]


def operands(words: Sequence[str]) -> Words:
    return tuple(word for word in words if not word.startswith("-"))


def only_in(words: Sequence[str], others: Sequence[str]) -> Words:
    return tuple(word for word in words if word not in others)


def asks_about_itself(step: Step) -> bool:
    return len(step.arguments) == 1 and step.arguments[0] in VOCABULARY.words("asks_about_itself")


def are_same_arguments(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether a program is given the same work, perhaps with a flag more or less."""
    return tuple(old) == tuple(new) or (bool(operands(old)) and operands(old)[0] in operands(new)[:1])


def in_same_setting(failed: Failed, worked: Worked) -> bool:
    """Whether the two steps ran in one folder with the same variables."""
    return failed.at.folder == worked.at.folder and set(failed.step.assignments) == set(worked.step.assignments)


def do_same_harmless_job(failed: Failed, worked: Worked) -> bool:
    old, new = failed.at.classified, worked.at.classified
    return old.is_harmless and new.is_harmless and (old.job == new.job or failed.step.job == worked.step.job)


def is_small_edit(failed: Failed, worked: Worked) -> bool:
    """Whether the steps are one read or check, started in one way, so that only their arguments can differ."""
    same_work = work(failed.step) == work(worked.step)
    return same_work and in_same_setting(failed, worked) and do_same_harmless_job(failed, worked)


def is_harmless(at: Located) -> bool:
    """Whether the step changes nothing, by itself or through what it prints."""
    return at.classified.is_harmless and not may_feed_a_change(at.script, at.step)


def overwrites_something(at: Located) -> bool:
    """Whether any step of the line destroys or overwrites something."""
    steps = at.script.steps
    return len(steps) > MOST_STEPS_CORRECTED or any(at.beside(step).classified.overwrites for step in steps)


def is_another_suite(old: str, new: str) -> bool:
    """Whether two tasks' names say that they run different things: `test:e2e` and `test:unit`."""
    general = VOCABULARY.words("whole_suite").union(
        *map(VOCABULARY.words, ("test", "lint", "types", "format", "build"))
    )
    wanted, given = ({*words_in(name)} - (general - {"e2e", "bench"}) for name in (old, new))
    return bool(wanted - given) and not (wanted == {"unit"} and not given) and not is_slip(old, new)


def leads_to(*words: str) -> list[Premise]:
    """The premise that this command is still one to give."""
    return [Premise("command", spelled(words))]


def is_harmless_run_of(target: Words, at: Located) -> bool:
    return work(at.step) == target and is_harmless(at)


def stays_harmless(target: Words, arguments: Words) -> bool:
    """Whether the work still changes nothing when it is given these arguments."""
    steps = parse(spelled((*target, *arguments))).steps
    return len(steps) == 1 and steps[0].is_harmless


def chooses_project(step: Step) -> bool:
    """Whether a flag may send the step to another project than that of its folder."""
    own = takewhile("--".__ne__, step.written[1:])
    return has_option(own, VOCABULARY.words("chooses_project") | global_flags(step))


def global_flags(step: Step) -> frozenset[str]:
    """Those that take a value and may stand before the subcommand."""
    known = step.usage.known
    return known.takes_value | known.folder_flags | known.package_flags if known.has_subcommands else frozenset()


def file_indexes(step: Step) -> list[int]:
    """Where the operands that may be files stand. `test -f` only asks after one, and a search has a pattern first."""
    if step.usage.has("tests-path"):
        return []
    searches = step.usage.has("searches")
    found = []
    for index in range(work_index(step) + 1, len(step.written)):
        previous = step.written[index - 1]
        is_value = previous in step.usage.entry.value_flags or (not searches and re.match("--.", previous))
        if not (step.written[index].startswith("-") or is_value):
            found.append(index)
    has_pattern = searches and step.usage.given.flags.isdisjoint({*step.usage.entry.takes_text, "-f", "--files"})
    return found[1:] if has_pattern else found
