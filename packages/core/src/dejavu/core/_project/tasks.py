"""Follows a step into the project's own scripts: from `npm run dev` to what `package.json` has under `dev`."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dejavu.core._project.workspace import Workspace
from dejavu.core._shell import Script, Step, known, parse
from dejavu.core._shell.diagnostics import task_parts
from dejavu.core._shell.endless import Endless, endless, is_waited_for
from dejavu.core._shell.tables import has_option, names

_MOST_SCRIPTS = 24
_MOST_STEPS = 40
_MOST_PARENTS = 8
_LONGEST_SCRIPT = 4_000
_RUNS = ("run", "run-script")
_NPM_SHORTHANDS = {"start": "start", "test": "test", "t": "test"}
_FOLDER_OPTIONS = names("--prefix -C --dir --cwd")
_PACKAGE_OPTIONS = names("-w --workspace -F --filter workspace")
_QUIET_OPTIONS = names("-s --silent --if-present --bun")
_PACKAGE_FOLDERS = ("", "apps", "packages")
_STOPS_THE_OTHERS = names("-k --kill-others -r --race")
_TURBO_RUNS_IT = re.compile(r"-F|--(?:filter|parallel|concurrency|no-cache|ui)")
_RUNS_BY_NAME = names("npm-run-all run-p run-s")
_ACTING_WORDS = names("deploy publish push upload destroy drop dropdb")
_REACH_OTHER_MACHINES = names("ssh scp aws gcloud gsutil az kubectl helm terraform tofu vercel netlify heroku flyctl")


class _Task(NamedTuple):
    """A command line that a step runs, and its folder."""

    line: str
    folder: str


def endless_behind(workspace: Workspace, step: Step, folder: str) -> Endless | None:
    """The server or watcher that the step is, or runs. `folder` is that of its line."""
    for inner, inner_folder in _walk(workspace, step, folder):
        if found := endless(inner) or _persistent_task(workspace, inner, inner_folder):
            return found
    return None


def steps_behind(workspace: Workspace, step: Step, folder: str) -> Iterator[Step]:
    """The step, then the steps of the scripts that it runs and waits for, the innermost last."""
    return (inner for inner, _ in _walk(workspace, step, folder))


def hides_risky_step(workspace: Workspace, step: Step, folder: str) -> bool:
    """Whether the project's script or target behind a harmless name also deploys, as a `postbuild` may."""
    return any(map(_is_risky, steps_behind(workspace, step, folder)))


def _is_risky(step: Step) -> bool:
    if step.diagnostic and step.tool in known.CHECKERS:
        return False
    named = (step.program, *step.subcommand, *step.arguments[:1])
    parts = {part for word in named for part in task_parts(word)}
    return step.tool in _REACH_OTHER_MACHINES or not _ACTING_WORDS.isdisjoint(parts)


def _walk(workspace: Workspace, step: Step, folder: str) -> Iterator[tuple[Step, str]]:
    """The step, then the steps of the scripts that it runs and waits for, each with the folder of its line.

    A script that cannot be read gives none: its name says nothing for sure.
    """
    pending, scripts_left = [(step, folder)], _MOST_SCRIPTS
    while pending:
        step, folder = pending.pop(0)
        yield step, folder
        if step.directory == "?" or step.directory.startswith("~"):
            continue
        for task in _tasks(workspace, step, os.path.normpath(os.path.join(folder, step.directory))):
            if not scripts_left or len(task.line) > _LONGEST_SCRIPT:
                break
            scripts_left -= 1
            pending += [(inner, task.folder) for inner in awaited_steps(parse(task.line))]


def awaited_steps(script: Script, *, background_too: bool = False) -> list[Step]:
    if not script.parsed:
        return []
    main = (step for step in script.steps[:_MOST_STEPS] if step.role == "main")
    return [step for step in main if is_waited_for(script, step, background_too=background_too)]


def _persistent_task(workspace: Workspace, step: Step, folder: str) -> Endless | None:
    """A task that `turbo.json` marks as one that never ends."""
    options = [word for word in step.arguments if word.startswith("-")]
    if step.tool != "turbo" or not step.subcommand or not all(map(_TURBO_RUNS_IT.match, options)):
        return None
    document = _document(workspace, os.path.join(folder, step.directory), "turbo.json")
    tasks, name = document.get("tasks") or document.get("pipeline"), step.subcommand[-1]
    task = tasks.get(name) if isinstance(tasks, dict) else None
    is_persistent = isinstance(task, dict) and task.get("persistent") is True
    return Endless(f"turbo {name}") if is_persistent else None


def _tasks(workspace: Workspace, step: Step, folder: str) -> list[_Task]:
    if step.tool in known.PACKAGE_SCRIPT_RUNNERS:
        return _package_scripts(workspace, step, folder)
    if step.tool == "deno" and step.arguments[:1] == ("task",) and len(step.arguments) > 1:
        line = _table(_document(workspace, folder, "deno.json"), "tasks").get(step.arguments[1])
        return [_Task(_with_arguments(line, step.arguments[2:]), folder)] if line else []
    if step.tool in ("make", "gmake", "just") and len(step.arguments) == 1:
        texts = (workspace.read_text(os.path.join(folder, name)) for name in sorted(known.TASK_FILES[step.tool]))
        return [_Task(line, folder) for line in _recipe(next(filter(None, texts), ""), step.arguments[0])]
    return [_Task(line, folder) for line in _started_together(step)]


def _package_scripts(workspace: Workspace, step: Step, folder: str) -> list[_Task]:
    found = _read_options(workspace, step, folder)
    if found is None:
        return []
    folder, (name, *passed_on) = found
    if name in _RUNS and passed_on:
        name, *passed_on = passed_on
    elif step.tool == "npm":
        name = _NPM_SHORTHANDS.get(name, "")
    elif (step.tool, name) in known.INSTALLS or (step.tool, name) in known.OWN_SUBCOMMANDS:
        return []
    if not name or not (package := _nearest_package(workspace, folder)):
        return []
    document = _document(workspace, package, "package.json")
    scripts = _table(document, "scripts")
    if name not in scripts:
        # The others run a dependency's program of that name.
        is_dependency = any(name in _table(document, field) for field in ("dependencies", "devDependencies"))
        return [_Task(shlex.join((name, *passed_on)), folder)] if is_dependency and step.tool != "npm" else []
    lines = (scripts.get(f"pre{name}"), _with_arguments(scripts[name], passed_on), scripts.get(f"post{name}"))
    return [_Task(line, package) for line in lines if line]


def _read_options(workspace: Workspace, step: Step, folder: str) -> tuple[str, list[str]] | None:
    """The folder that a runner's options lead to, and its other words. None if one of them is not understood."""
    words: list[str] = []
    remaining = iter(step.arguments)
    for word in remaining:
        option, _, value = word.partition("=")
        has_script = bool(words) and words[-1] not in _RUNS
        # Only npm goes on reading options of its own after the script's name.
        if word == "--" or (has_script and step.tool != "npm"):
            words += [each for each in (word, *remaining) if each != "--"]
        elif option in _FOLDER_OPTIONS:
            folder = os.path.join(folder, value or next(remaining, ""))
        elif option in _PACKAGE_OPTIONS:
            if not (folder := _package_named(workspace, folder, value or next(remaining, ""))):
                return None
        elif not word.startswith("-"):
            words.append(word)
        elif word not in _QUIET_OPTIONS:
            return None
    return (folder, words) if words else None


def _package_named(workspace: Workspace, root: str, name: str) -> str:
    """The folder of a workspace's package, if it is given as a path or kept in one of the usual places."""
    if "/" in name and workspace.has_path(os.path.join(root, name, "package.json")):
        return os.path.join(root, name)
    folders = (os.path.join(root, parent, name.rpartition("/")[2]) for parent in _PACKAGE_FOLDERS)
    return next((each for each in folders if _document(workspace, each, "package.json").get("name") == name), "")


def _nearest_package(workspace: Workspace, folder: str) -> str:
    if not workspace.has_path(folder):
        return ""
    for _ in range(_MOST_PARENTS):
        if workspace.has_path(os.path.join(folder, "package.json")):
            return folder
        folder = os.path.dirname(folder)
    return ""


def _document(workspace: Workspace, folder: str, name: str) -> dict[str, object]:
    try:
        document = json.loads(workspace.read_text(os.path.join(folder, name)))
    except (ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}


def _table(document: dict[str, object], field: str) -> dict[str, str]:
    table = document.get(field)
    if not isinstance(table, dict):
        return {}
    return {name: line for name, line in table.items() if isinstance(line, str)}


def _with_arguments(line: str, arguments: Sequence[str]) -> str:
    return f"{line} {shlex.join(arguments)}".rstrip()


def _recipe(text: str, target: str) -> list[str]:
    """The lines of a Makefile's or a justfile's rule, if it has only one and they need no other interpreter."""
    rule = rf"(?m)^{re.escape(target)} *:(?!=).*\n((?:[ \t].*\n?|#.*\n|\n)*)"
    bodies = re.findall(rule, text.replace("\\\n", " "))
    if len(bodies) != 1 or "#!" in bodies[0] or ".ONESHELL" in text:
        return []
    # To make, `$(PORT)` is a variable and no command.
    body = re.sub(r"\$\((\w+)\)", r"${\1}", bodies[0])
    return [command for line in body.splitlines() if (command := line.strip().lstrip("@+-"))]


def _started_together(step: Step) -> list[str]:
    """The commands of a program that starts several and waits for them all."""
    if step.tool != "concurrently" and step.tool not in _RUNS_BY_NAME:
        return []
    if has_option(step.arguments, _STOPS_THE_OTHERS | known.ASKS_FOR_HELP):
        return []
    pairs = zip(("", *step.arguments), step.arguments, strict=False)
    takes_value = known.SERVER_OPTIONS.get(step.tool, frozenset())
    given = [word for previous, word in pairs if not word.startswith("-") and previous not in takes_value]
    if step.tool in _RUNS_BY_NAME:
        return [f"npm run {name}" for name in given]
    return [re.sub(r"^(npm|pnpm|yarn|bun):", r"\1 run ", command) for command in given]
