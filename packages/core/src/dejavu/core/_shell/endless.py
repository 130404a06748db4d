"""Which steps never return by themselves, and whether their line waits for them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dejavu.core._shell import known
from dejavu.core._shell.model import Script, Step
from dejavu.core._shell.programs import program_name, script_given
from dejavu.core._shell.tables import has_option, names

_NONE: frozenset[str] = frozenset()
_LONGEST_PHRASE = 3
# An address, a port or a count is the value of some option, and never a subcommand.
_VALUE = re.compile(r"[\d.:]+|localhost|true")
_SWITCHED_OFF = re.compile(r"(?i)--no-watch|--watch(?:-?all)?=(?:false|0)")
_MAY_BE_OPTIONS = re.compile(r"(?i)\$(?!\W*\w*(?:port|host))|\{\{")
_ONE_OFF_STACK = re.compile(r"(?i)(?<![a-z])(?:tests?|ci|e2e|build|jobs?|migrat\w+)(?![a-z])")
_KILLERS = names("kill pkill killall taskkill fuser")


class Endless(NamedTuple):
    """A program that runs until it is stopped."""

    name: str
    """The words of the table that it meets, and so none of the call's own: `vite preview`."""
    watch_option: str = ""
    """The option without which it would do its work once and return."""


def endless(step: Step) -> Endless | None:
    """What the step runs, if that is a well-known server or watcher."""
    tool, arguments = _program_of(step)
    if tool not in known.MAY_BE_ENDLESS or _may_return(tool, arguments, step):
        return None
    operands = _operands(tool, arguments)
    for length in range(min(len(operands), _LONGEST_PHRASE), 0, -1):
        phrase = (tool, *operands[:length])
        if phrase in known.ENDLESS_SUBCOMMANDS and _only_starts(tool, operands[length:]):
            return Endless(" ".join(phrase))
        if phrase in known.STARTS_SERVICES and _starts_whole_stack(operands[length:], arguments):
            return Endless(" ".join(phrase))
    if tool in (known.ENDLESS_WITH_OPERAND if operands else known.ENDLESS_WITHOUT_OPERAND):
        return Endless(tool)
    if tool == "php" and arguments[:1] == ("-S",):
        return Endless("php -S")
    return _watcher(tool, arguments, operands)


def is_waited_for(script: Script, step: Step, *, background_too: bool = False) -> bool:
    """Whether the line is sure to reach this step, and then to go on for as long as the step does.

    With `background_too`, an `&` does not keep the caller from waiting.
    """
    earlier, later = script.steps[: step.index], script.steps[step.index + 1 :]
    if step.optional or step.substituted or step.reads_pipe or is_limited(step):
        return False
    # The steps inside `timeout 9 sh -c "..."` have no place of their own in the line.
    if step.span is None and any(is_limited(each) for each in earlier if each.tool in known.SHELLS):
        return False
    if any(each.background and each.tool in _KILLERS for each in earlier):
        return False
    if step.background:
        stops_it = any(each.tool in _KILLERS or each.tool == "disown" for each in later)
        waits = any(each.words == ("wait",) and not each.background for each in later)
        return not stops_it and (waits or (background_too and not step.piped))
    readers = [each for each in later if each.reads_pipe]
    return not step.piped or (bool(readers) and all(map(_reads_to_the_end, readers)))


def _program_of(step: Step) -> tuple[str, tuple[str, ...]]:
    """`python manage.py runserver` and `php artisan serve` go by their script."""
    script = script_given(step.tool, step.arguments) or "".join(step.arguments[:1])
    if step.tool in known.INTERPRETERS and program_name(script) in known.FRAMEWORK_SCRIPTS:
        return program_name(script), step.arguments[step.arguments.index(script) + 1 :]
    return step.tool, step.arguments


def _may_return(tool: str, arguments: Sequence[str], step: Step) -> bool:
    if has_option(step.written, known.ASKS_FOR_HELP) or has_option(arguments, known.RETURNING_OPTIONS):
        return True
    if has_option(arguments, known.OWN_RETURNING_OPTIONS.get(tool, _NONE)):
        return True
    for previous, word, following in zip(("", *arguments), arguments, (*arguments[1:], ""), strict=False):
        # Before an address, `-h` is the host.
        asks_for_help = word == "-h" and not _VALUE.fullmatch(following)
        is_switched_off = _SWITCHED_OFF.fullmatch(word) or (word == "false" and previous.startswith("--watch"))
        is_unknown = _MAY_BE_OPTIONS.match(word) and not previous.startswith("-")
        if asks_for_help or is_switched_off or is_unknown:
            return True
    return False


def _operands(tool: str, arguments: Sequence[str]) -> tuple[str, ...]:
    takes_value = known.SUBCOMMAND_OPTIONS.get(tool, _NONE) | known.SERVER_OPTIONS.get(tool, _NONE)
    return tuple(
        word
        for previous, word in zip(("", *arguments), arguments, strict=False)
        if not (word.startswith(("-", "$")) or previous in takes_value or _VALUE.fullmatch(word))
    )


def _only_starts(tool: str, rest: Sequence[str]) -> bool:
    # What follows `cargo watch` is the work to repeat.
    return tool in known.BUILD_TOOLS or known.MANAGING_WORDS.isdisjoint(rest[:1])


def _starts_whole_stack(services: Sequence[str], arguments: Sequence[str]) -> bool:
    """A single service, or a stack that is made for tests, may be a job that ends."""
    return not services and not any(_ONE_OFF_STACK.search(word) for word in arguments if word != "--build")


def _watcher(tool: str, arguments: tuple[str, ...], operands: tuple[str, ...]) -> Endless | None:
    if tool in known.INTERPRETERS:
        # What follows a script is for the script, which may mean anything by it.
        script = next((word for word in operands if word not in ("run", "test")), None)
        arguments = arguments[: arguments.index(script)] if script else arguments
    for name in (tool, " ".join((tool, *operands[:1]))):
        wanted = known.WATCH_OPTIONS.get(name, _NONE)
        if option := next((word for word in arguments if word.removesuffix("=true") in wanted), None):
            return Endless(f"{name} {option}", option)
    return None


def is_limited(step: Step) -> bool:
    return not known.LIMITING_WRAPPERS.isdisjoint(map(program_name, step.launcher))


def _reads_to_the_end(step: Step) -> bool:
    if is_limited(step):
        return False
    if step.tool in known.SEARCHES:
        return not any(re.match(r"-[A-Za-z]*[mqlL]|--(?:max|quiet|silent|files)", word) for word in step.arguments)
    return step.tool in known.READS_TO_THE_END
