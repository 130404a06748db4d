"""A program that is not on PATH."""

from collections.abc import Iterator

from dejavu.core._catalogue import entry_for, family
from dejavu.core._causes.blame import only, speakers, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.wording import matches
from dejavu.core._shell import Step

_NAME = r"(?P<name>\w[\w.+-]*)"
_WORDINGS = (
    rf"(?:^|: )command not found: {_NAME}$",  # zsh
    rf"(?:^|: ){_NAME}: (?:command not found|not found)$",  # bash, dash
    rf"^Command not found: {_NAME}$",  # Poetry
    rf"^fish: Unknown command:? '?{_NAME}",
    rf"^Command '{_NAME}' not found",  # Ubuntu
    rf"'{_NAME}' is not recognized as (?:an internal|(?:the|a) name of)",  # cmd, PowerShell
    rf"^{_NAME} ?: The term '",  # PowerShell, wrapped by the console
    rf"^(?:g?timeout|nohup): failed to run command \W{_NAME}\W: No such file",
    rf"^(?:/usr/bin/)?(?:env|xargs|make(?:\[\d+\])?): \W?{_NAME}\W?: (?:No such file or directory|Command not found)$",
    rf'"{_NAME}": executable file not found in',  # Go, and shells written in it
    rf"^Error: spawn(?:Sync)? {_NAME} ENOENT",  # Node
    rf"^error: Failed to spawn: `?{_NAME}`?$",  # uv
    rf"Could not locate executable `{_NAME}`",  # Volta
    rf"^error: '{_NAME}' is not installed for the toolchain",  # rustup
    rf'Cannot run program "{_NAME}"',  # JVM
    rf"^{_NAME} was not found; run without arguments to install from the Microsoft Store",
)


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        name, line = match["name"], match.string
        if "Microsoft Store" in line:
            name = next((c.written[0] for c in steps(failure) if c.written[:1] == ("python3",)), name.lower())
        if blamed := next((step for step in steps(failure) if name in _looked_up(step)), None):
            hints = entry_for(family(name)).advice
            stand_in = hints.get("missing3" if name.endswith("3") else "missing")
            stand_in = stand_in or (hints.get("powershell") if "The term" in line else None)
            advice = f"`{name}` is not on PATH here. Try {stand_in}." if stand_in else ""
            # The Store's stub is on PATH all along.
            needed = None if "Microsoft Store" in line else name
            return Diagnosis(CAUSE.name, name, line, advice, True, blamed, name, in_line=True, needs_program=needed)
        # `x: not found` is also how many programs speak of things that are not programs.
        if (callers := speakers(failure)) and (not line.endswith(": not found") or "sh: " in line):
            return Diagnosis(CAUSE.name, f"{name} (run indirectly)", line, blamed=only(callers), word=name)
    return None


def _looked_up(step: Step) -> Iterator[str]:
    """The names that this command looks up on the shell's PATH."""
    wrappers = step.usage.wrappers
    others = [each.start for each in wrappers if each.entry.wraps != "plain" or "privileged" in each.entry.traits]
    last = others[0] if others else len(step.written) - len(step.words)
    for start in (*(each.start for each in wrappers if each.start < last), last):
        if any(word.startswith("PATH=") for word in step.written[:start]):
            return
        yield step.written[start]


def _suspects(step: Step) -> Iterator[str]:
    if step.program and not any(assignment.startswith("PATH=") for assignment in step.assignments):
        yield from _looked_up(step)


CAUSE = Cause("missing-program", _recognise, _suspects, lacks="program")
