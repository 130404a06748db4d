"""Follows a step into the project's own scripts: from `npm run dev` to what `package.json` has under `dev`."""

import posixpath
import re
import shlex
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from dejavu.core._catalogue import Entry, entry_for
from dejavu.core._project.checkout import Checkout, joined
from dejavu.core._project.task_files import lines_of_task
from dejavu.core._regex import regex
from dejavu.core._shell import Step

_MOST_PACKAGES = 20
_MOST_TASKS = 10
_USUAL_PARENTS = ("", "apps", "packages")
_CHOICE = regex(r"""(?ms)^case "?\$(?:1|\{1[^}\n]*\})"? in\s(?P<branches>.*?)^esac$""")
_SHELL_SCRIPT = regex(r"#!\S*(?:/env +)?\b(?:ba|z|da)?sh\b")


class Task(NamedTuple):
    """Commands that a step runs."""

    line: str
    folder: str
    source: str = ""
    """The file that has them."""
    is_sure: bool = True
    """False where they are only some of what may run, as for a shell script that can exit early."""


def tasks_of(checkout: Checkout, step: Step, folder: str) -> list[Task]:
    """`folder` is where the step runs. A script that cannot be read gives none."""
    usage = step.usage
    runs = usage.entry.runs
    if folder == "?":
        return []
    if runs in ("package-script", "own-script"):
        return [task for package in _packages(checkout, step, folder) for task in _script(checkout, step, package)]
    if runs == "task":
        return _named_tasks(checkout, step, _folder_of(step, folder))
    if runs and usage.given.flags.isdisjoint(usage.entry.returns_with):
        lines = (f"npm run {word}" if runs == "package-scripts" else word for word in usage.given.operands)
        return [Task(re.sub(r"^(npm|pnpm|yarn|bun):", r"\1 run ", line), folder) for line in lines]
    if path := script_file(checkout, step, folder):
        text = checkout.text(path)
        if path.endswith(entry_for("sh").scripts) or _SHELL_SCRIPT.match(text):
            return [Task(_for_argument(text, step), folder, path, is_sure=False)] if text else []
    return []


def _for_argument(script: str, step: Step) -> str:
    """Without the branches of its `case "$1"` that this step does not take."""
    choice, given = _CHOICE.search(script), step.subcommand[:1]
    if (
        not (choice and given)
        or re.search(r"\b(?:case|shift)\b|;;?&", choice["branches"])
        or "shift" in script[: choice.start()]
    ):
        return script
    for branch in choice["branches"].split(";;"):
        patterns, _, commands = re.sub(r"(?m)^\s*#.*", "", branch).partition(")")
        if any(fnmatchcase(given[0], pattern.strip().strip("(\"'")) for pattern in patterns.split("|")):
            return f"{script[: choice.start()]}{commands}\n{script[choice.end() :]}"
    return script


def script_file(checkout: Checkout, step: Step, folder: str) -> str:
    """The file that the step runs, by itself or through an interpreter, or "" for an installed program."""
    word = step.usage.file_run or ("" if step.usage.known.names or "/" not in step.words[0] else step.words[0])
    return joined(folder, word).removeprefix(f"{checkout.root}/") if word else ""


def is_defined(checkout: Checkout, entry: Entry, name: str, folder: str) -> bool:
    """Whether a runner finds a task of this name from the folder."""
    quoted = re.escape(name)
    # As a quoted key, at the start of a line, or as the head of a table.
    defines = rf"""(?m)["']{quoted}["']\s*[:=)\]]|(?:^\s*(?:task :?|def )?|\[tasks\.){quoted}(?![\w-]|[:.]\w)"""
    return any(re.search(defines, checkout.text(joined(folder, file))) for file in entry.task_files)


def runner_words(step: Step) -> tuple[str, ...]:
    """The arguments that a runner reads itself. Most hand on whatever follows the task's name."""
    words = step.arguments
    if step.subcommand and not (step.usage.has("own-flags-anywhere") or step.usage.has("several-tasks")):
        words = words[: words.index(step.subcommand[-1])]
    return words[: words.index("--")] if "--" in words else words


def _values(step: Step, flags: frozenset[str]) -> list[str]:
    parts = [part for word in runner_words(step) for part in (word.split("=", 1) if word.startswith("-") else [word])]
    return [value for flag, value in zip(parts, [*parts[1:], ""], strict=False) if flag in flags]


def _folder_of(step: Step, folder: str) -> str:
    for value in _values(step, step.usage.entry.folder_flags):
        folder = joined(folder, value)
    return folder


def _packages(checkout: Checkout, step: Step, folder: str) -> list[str]:
    """The `package.json` of each package whose script the step runs."""
    entry, folder = step.usage.entry, _folder_of(step, folder)
    if names := _values(step, entry.package_flags) or ["*"] * bool(_values(step, entry.every_package)):
        found = (path for name in names for path in _packages_named(checkout, folder, name))
        return list(dict.fromkeys(found))[:_MOST_PACKAGES]
    return [] if checkout.exists(folder) is False else [checkout.nearest(folder, "package.json") or f"{folder}/"]


def _packages_named(checkout: Checkout, root: str, name: str) -> list[str]:
    # In pnpm's filters, dots around a name add what the package needs, or what needs it.
    name = name.removeprefix("...").removesuffix("...").strip("^{}")
    if checkout.exists(path := joined(root, f"{name}/package.json")) and "/" in name:
        return [path]

    def is_named(path: str) -> bool:
        own = str(checkout.table(path).get("name", ""))
        return path != joined(root, "package.json") and (fnmatchcase(own, name) or own.endswith(f"/{name}"))

    usual = (joined(root, posixpath.join(parent, name.rpartition("/")[2], "package.json")) for parent in _USUAL_PARENTS)
    if "*" not in name and (found := next(filter(is_named, usual), None)):
        return [found]
    return list(filter(is_named, checkout.files_named("package.json")))


def _script(checkout: Checkout, step: Step, package: str) -> list[Task]:
    usage, folder = step.usage, posixpath.dirname(package) or "."
    if not step.subcommand:
        return []
    name = usage.given.proper[-1]
    passed_on = step.arguments[step.arguments.index(step.subcommand[-1]) + 1 :]
    if usage.has("own-flags-anywhere"):
        passed_on = passed_on[passed_on.index("--") :] if "--" in passed_on else ()
    passed_on = tuple(word for word in passed_on if word != "--")
    scripts = {name: line for name, line in checkout.table(package, "scripts").items() if isinstance(line, str)}
    if name in scripts:
        lines = (scripts.get(f"pre{name}"), _with_arguments(scripts[name], passed_on), scripts.get(f"post{name}"))
        return [Task(line, folder, package) for line in lines if line]
    is_dependency = any(name in checkout.table(package, field) for field in ("dependencies", "devDependencies"))
    if usage.has("runs-dependencies") and (is_dependency or entry_for(name).language == usage.known.language):
        return [Task(shlex.join((name, *passed_on)), folder, is_sure=is_dependency)]
    return []


def _named_tasks(checkout: Checkout, step: Step, folder: str) -> list[Task]:
    usage, entry, runner = step.usage, step.usage.entry, " ".join((step.words[0], *step.subcommand[:-1]))
    files = (joined(folder, name) for name in _values(step, entry.task_file_flags) or entry.task_files)
    if not (path := next(filter(checkout.exists, files), "")):
        return []
    names, arguments = list(step.subcommand[-1:]), step.arguments[len(step.subcommand) :]
    if usage.has("several-tasks"):
        names, arguments = [*names, *(word for word in usage.given.operands if "=" not in word)], ()
    # A flag or a variable may change what the task does.
    is_sure = len(step.arguments) == len(step.subcommand) + len(arguments)
    names = [name for name in names if not name.isdigit()] or [""]
    found = {name: lines_of_task(checkout, path, entry, name, runner) for name in names[:_MOST_TASKS]}
    if not any(found.values()):
        return []
    # A task that was not found counts as a step of its own, which is judged by its name.
    bodies = ([f"{runner} {name}"] if (body := found.get(name)) is None else body for name in names)
    return [Task(_with_arguments(line, arguments), folder, path, is_sure) for body in bodies for line in body]


def _with_arguments(line: str, arguments: Sequence[str]) -> str:
    return f"{line} {shlex.join(arguments)}".rstrip()
