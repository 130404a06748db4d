"""A script, target or task that the project does not define."""

from collections.abc import Iterator
from itertools import takewhile

from dejavu.core._causes.blame import given, only, running, speakers
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.wording import QUOTE, matches, suggestion
from dejavu.core._shell import Step

_NAME = rf"{QUOTE}(?P<name>[\w:./@-]*\w)"
_WORDINGS = (
    rf"(?i)missing script: {_NAME}",  # npm, pnpm
    rf"(?:Command|Script not found|Couldn't find a script named) (?=\"){_NAME}",  # yarn, pnpm, bun
    rf"None of the selected packages has a {_NAME}",  # pnpm
    rf"No rule to make target {_NAME}'\.",
    rf"(?i)\btask (?=['\"`]){_NAME}\W (?:not found|does not exist)",  # Gradle, Task
    rf"(?i)(?:no task|no such task:?|task not found:|could not find task|build task|unknown target) {_NAME}",
    rf"does not contain recipes? {_NAME}",  # just
    rf"Unknown lifecycle phase {_NAME}",  # Maven
    rf"no (?:bin|test|example|bench) target named {_NAME}",  # Cargo
    rf"package ID specification {_NAME}\W did not match",
    rf"Sessions not found: {_NAME}",  # nox
)
_NO_LIBRARY = r"no library targets found"
_RUN = ("run", "run-script", "task")


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, (_NO_LIBRARY,)):
        if blamed := only(running(failure, "cargo")):
            advice = "This package has no library. Leave `--lib` out, or name a binary with `--bin`."
            return Diagnosis(CAUSE.name, "cargo --lib", match.string, advice, False, blamed, word="--lib", in_line=True)
    for match in matches(failure, _WORDINGS):
        name = match["name"]
        asked = [step for step in given(failure, name) if _has_tasks(step)]
        if (blamed := only(asked or speakers(failure))) and blamed.program != name:
            offer = suggestion(failure, blamed, name)
            advice = f"`{blamed.program}` finds no `{name}` here. It suggests `{offer}`." if offer else ""
            plain = (subject for subject in _suspects(blamed) if subject.endswith(f" {name}"))
            subject = next(plain, f"{blamed.program} ... {name}")
            return Diagnosis(
                CAUSE.name, subject, match.string, advice, False, blamed, name, bool(asked), offer, needs_task=name
            )
    return None


def _has_tasks(step: Step) -> bool:
    return bool(step.usage.known.task_files or step.usage.known.runs)


def _suspects(step: Step) -> Iterator[str]:
    """What it asks for, unless a flag such as `--prefix` or `-C` may send it to another project."""
    if not _has_tasks(step):
        return
    arguments = [word for word in takewhile("--".__ne__, step.words[1:]) if not word.startswith(("-j", "--silent"))]
    if any(word.startswith("-") for word in arguments):
        return
    if step.program == "make":
        yield from (f"make {target}" for target in arguments)
    elif arguments:
        # `run` stays: `npm run ci` may be missing, and `npm ci` is not.
        yield " ".join((step.program, *arguments[: 2 if arguments[0] in _RUN else 1]))


CAUSE = Cause("missing-task", _recognise, _suspects, lacks="task")
