"""Finds the server or the watcher behind a step, through the scripts that it runs and waits for."""

from collections.abc import Iterator

from dejavu.core._project.checkout import Checkout, joined
from dejavu.core._project.tasks import runner_words, tasks_of
from dejavu.core._shell import Script, Step, parse
from dejavu.core._shell.endless import Endless, endless, is_waited_for

_MOST_SCRIPTS = 24
_MOST_STEPS = 40
_LONGEST_SCRIPT = 4_000


def endless_behind(checkout: Checkout, step: Step, folder: str) -> Endless | None:
    """The server or watcher that the step is, or runs. `folder` is where the step runs."""
    for inner, inner_folder in _walk(checkout, step, folder):
        if found := endless(inner) or _persistent_task(checkout, inner, inner_folder):
            return found
    return None


def steps_behind(checkout: Checkout, step: Step, folder: str) -> Iterator[Step]:
    """The step, then the steps of the scripts that it runs and waits for, the innermost last."""
    return (inner for inner, _ in _walk(checkout, step, folder))


def awaited_steps(script: Script, *, background_too: bool = False) -> list[Step]:
    if not script.parsed:
        return []
    main = (step for step in script.steps[:_MOST_STEPS] if step.role == "main")
    return [step for step in main if is_waited_for(script, step, background_too=background_too)]


def _walk(checkout: Checkout, step: Step, folder: str) -> Iterator[tuple[Step, str]]:
    pending, scripts_left = [(step, folder)], _MOST_SCRIPTS
    while pending:
        step, folder = pending.pop(0)
        yield step, folder
        if step.usage.effect == "reads" or _has_unknown_flag(step):
            continue
        for task in tasks_of(checkout, step, folder):
            if not scripts_left or not task.is_sure or len(task.line) > _LONGEST_SCRIPT:
                break
            scripts_left -= 1
            pending += [(inner, joined(task.folder, inner.directory)) for inner in awaited_steps(parse(task.line))]


def _has_unknown_flag(step: Step) -> bool:
    """One of the runner's own, which may make it do something else than run the task."""
    entry, own = step.usage.entry, runner_words(step)
    known = entry.value_flags | entry.every_package | entry.safe_flags | entry.one_run_flags
    return bool(step.subcommand) and any(word[0] == "-" and word.partition("=")[0] not in known for word in own if word)


def _persistent_task(checkout: Checkout, step: Step, folder: str) -> Endless | None:
    """A task that `turbo.json` marks as one that never ends."""
    if step.tool != "turbo" or not step.subcommand or _has_unknown_flag(step):
        return None
    path, name = joined(folder, "turbo.json"), step.subcommand[-1]
    task = (checkout.table(path, "tasks") or checkout.table(path, "pipeline")).get(name)
    return Endless(f"turbo {name}") if isinstance(task, dict) and task.get("persistent") is True else None
