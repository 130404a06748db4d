"""A program that is not on PATH."""

from collections.abc import Iterator

from dejavu.core._causes.blame import only, speakers, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.wording import matches
from dejavu.core._shell import Step, known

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
_STAND_INS = {
    "python": "`python3`",
    "python3": "`python` or `py -3`",
    "pip": "`python3 -m pip`",
    "pip3": "`python3 -m pip`",
    "pytest": "`python -m pytest` or the project's own test runner",
    "docker-compose": "`docker compose`",
    "timeout": "the tool's own time limit",
    "rg": "`grep -rn`",
    "fd": "`find`",
    "tree": "`find . -maxdepth 2`",
    "wget": "`curl -LO`",
    "gradle": "`./gradlew`",
    "mvn": "`./mvnw`",
    "sha256sum": "`shasum -a 256`",
}
_CMDLETS = {
    "wc": "`Measure-Object -Line`",
    "grep": "`Select-String`",
    "head": "`Select-Object -First N`",
    "tail": "`Select-Object -Last N`",
    "which": "`Get-Command`",
    "touch": "`New-Item`",
    "sed": "the `-replace` operator",
}


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        name, line = match["name"], match.string
        if "Microsoft Store" in line:
            name = next((c.written[0] for c in steps(failure) if c.written[:1] == ("python3",)), name.lower())
        if blamed := next((step for step in steps(failure) if name in _looked_up(step)), None):
            stand_in = _STAND_INS.get(name) or (_CMDLETS.get(name) if "The term" in line else None)
            advice = f"`{name}` is not on PATH here. Try {stand_in}." if stand_in else ""
            return Diagnosis(CAUSE.name, name, line, advice, True, blamed, word=name, in_line=True, needs_program=name)
        # `x: not found` is also how many programs speak of things that are not programs.
        if (callers := speakers(failure)) and (not line.endswith(": not found") or "sh: " in line):
            return Diagnosis(CAUSE.name, f"{name} (run indirectly)", line, blamed=only(callers), word=name)
    return None


def _looked_up(step: Step) -> Iterator[str]:
    """The names that this command looks up on the shell's PATH."""
    for word in step.written:
        if "=" in word or word[:1].isdigit() or word.startswith("-"):
            if word.startswith("PATH="):
                return
            if word != step.written[0]:
                continue
        yield word
        if word not in known.PLAIN_WRAPPERS:
            return


def _suspects(step: Step) -> Iterator[str]:
    asks_only = step.written[:1] == ("command",) and step.written[1:2] in (("-v",), ("-V",))
    if not asks_only and not any(assignment.startswith("PATH=") for assignment in step.assignments):
        yield from _looked_up(step)


CAUSE = Cause("missing-program", _recognise, _suspects, lacks="program")
