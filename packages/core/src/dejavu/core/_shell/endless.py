"""Which steps never return by themselves, and whether their line waits for them."""

from typing import NamedTuple

from dejavu.core._catalogue import VOCABULARY, entry_for, program_name
from dejavu.core._regex import regex
from dejavu.core._shell.model import Script, Step

# An address, a port or a count is the value of some option, and never a subcommand.
_VALUE = regex(r"[\d.:]+|localhost|true")
_SWITCHED_OFF = regex(r"(?i)--no-watch|--watch(?:-?all)?=(?:false|0)")
_MAY_BE_OPTIONS = regex(r"(?i)\$(?!\W*\w*(?:port|host))|\{\{")


class Endless(NamedTuple):
    """A program that runs until it is stopped."""

    name: str
    """The words of the catalogue that it meets, and so none of the call's own: `vite preview`."""
    watch_option: str = ""
    """The option without which it would do its work once and return."""


def endless(step: Step) -> Endless | None:
    """What the step runs, if that is a well-known server or watcher."""
    usage, given = step.usage, step.usage.given
    if not (given.entry.endless or given.entry.watch_flags) or _may_return(step):
        return None
    program = program_name(usage.script) if usage.has("framework-script") and usage.script else step.tool
    name = " ".join((program, *(given.subcommand if given.is_listed else given.subcommand[:-1])))
    unlisted = () if given.is_listed else given.subcommand[-1:]
    rest = [word for word in (*unlisted, *given.operands) if not (word.startswith("$") or _VALUE.fullmatch(word))]
    is_endless = {
        # What follows `cargo watch` is the work to repeat.
        "always": given.subcommand == ("watch",) or VOCABULARY.words("managing").isdisjoint(rest[:1]),
        "with-operand": bool(rest),
        "without-operand": not rest,
        # A single service, or a stack that is made for tests, may be a job that ends.
        "whole-stack": not rest
        and not any(VOCABULARY.names("one_off", word) for word in step.arguments if word != "--build"),
    }
    return Endless(name) if is_endless.get(given.entry.endless or "") else _watcher(step, name)


def is_waited_for(script: Script, step: Step, *, background_too: bool = False) -> bool:
    """Whether the line is sure to reach this step, and then to go on for as long as the step does.

    With `background_too`, an `&` does not keep the caller from waiting.
    """
    earlier, later = script.steps[: step.index], script.steps[step.index + 1 :]
    if step.optional or step.substituted or step.reads_pipe or is_limited(step):
        return False
    # The steps inside `timeout 9 sh -c "..."` have no place of their own in the line.
    if step.span is None and any(is_limited(each) for each in earlier if each.usage.has("shell")):
        return False
    if any(each.background and each.usage.has("kills") for each in earlier):
        return False
    if step.background:
        stops_it = any(each.usage.has("kills") or each.tool == "disown" for each in later)
        waits = any(each.words == ("wait",) and not each.background for each in later)
        return not stops_it and (waits or (background_too and not step.piped))
    readers = [each for each in later if each.reads_pipe]
    return not step.piped or (bool(readers) and all(map(_reads_to_the_end, readers)))


def _may_return(step: Step) -> bool:
    usage, arguments = step.usage, step.arguments
    flags = {word.partition("=")[0] for word in step.written}
    if flags & entry_for("*").returns_with or (flags | usage.given.flags) & usage.entry.returns_with:
        return True
    for previous, word, following in zip(("", *arguments), arguments, (*arguments[1:], ""), strict=False):
        # Before an address, `-h` is the host.
        asks_for_help = word == "-h" and not _VALUE.fullmatch(following)
        is_switched_off = _SWITCHED_OFF.fullmatch(word) or (word == "false" and previous.startswith("--watch"))
        is_unknown = _MAY_BE_OPTIONS.match(word) and not previous.startswith("-")
        if asks_for_help or is_switched_off or is_unknown:
            return True
    return False


def _watcher(step: Step, name: str) -> Endless | None:
    arguments = step.arguments
    # What follows a script is for the script, which may mean anything by it.
    usage = step.usage
    task = usage.subcommand[-1:] if usage.entry.runs and not usage.given.is_listed else ()
    if usage.known.scripts and (script := next(iter((*task, *usage.given.operands)), None)):
        arguments = arguments[: arguments.index(script)]
    option = next((word for word in arguments if word.removesuffix("=true") in step.usage.entry.watch_flags), None)
    return Endless(f"{name} {option}", "" if option in step.usage.entry.value_flags else option) if option else None


def is_limited(step: Step) -> bool:
    """Whether a wrapper ends it, or does not wait for it."""
    return step.usage.is_wrapped_by("time-limit", "detaches")


def _reads_to_the_end(step: Step) -> bool:
    if is_limited(step):
        return False
    usage = step.usage
    reads_all = usage.has("searches") or usage.has("reads-to-end")
    return reads_all and usage.given.flags.isdisjoint(usage.entry.stops_reading_with)
