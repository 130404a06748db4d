"""Records what a lesson rests on, and holds that against the checkout when the lesson is about to speak."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from dejavu.core._catalogue import VOCABULARY, entry_for
from dejavu.core._model.gates import Fault, fingerprint
from dejavu.core._model.premises import Premise
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import Checkout, is_in_project, joined
from dejavu.core._project.classify import Classified, classify
from dejavu.core._project.environment import managers_in, own_copy, own_environment
from dejavu.core._project.tasks import is_defined, script_file
from dejavu.core._scrub import anonymise
from dejavu.core._shell import Step, parse

YES = "yes"


class _Kind(NamedTuple):
    observe: Callable[[Checkout, str, str], str | bool]
    """Is given a subject and a folder."""
    failed: str
    """What to tell a person. `{}` is the subject."""
    gone: str = ""
    """The same, for something that was there."""


def broken_premise(checkout: Checkout, premises: Iterable[Premise], folder: str = ".") -> str | None:
    """The first that does not hold, in words. One that cannot be checked holds, as all do in a replay."""
    for premise in premises if checkout.workspace else ():
        kind, where = _KINDS.get(premise.kind), premise.folder or folder
        if (
            kind
            and where != "?"
            and (found := _observed(checkout, premise.kind, premise.subject, where)) != premise.value
        ):
            return (kind.gone if premise.value == YES else kind.failed).format(premise.subject, found=found)
    return None


def premises_of(classified: Classified, checkout: Checkout, folder: str, *, script: str = "") -> tuple[Premise, ...]:
    """What a step rests on now: its project's package manager and version file, and the body of `script`."""
    if not (checkout.workspace and is_in_project(folder)):
        return ()
    usage = classified.step.usage
    subjects = (
        [("script", script)] if script and (classified.tasks or script_file(checkout, classified.step, folder)) else []
    )
    if language := usage.language or next((each.entry.language for each in usage.wrappers), ""):
        subjects += [("managers", language), ("version", language)]
    return tuple(
        Premise(kind, subject, _observed(checkout, kind, subject, folder), folder) for kind, subject in subjects
    )


def premises_of_working(classified: Classified, checkout: Checkout, folder: str) -> tuple[Premise, ...]:
    """What a step that has worked had: its task and, in a part of the project, the file that makes it one."""
    if not (checkout.workspace and is_in_project(folder)):
        return ()
    step = classified.step
    files = sorted(VOCABULARY.words("project_files")) if folder != "." else []
    subjects = [("path", name) for name in files]
    if classified.tasks and step.subcommand:
        subjects.append(("task", f"{step.tool} {step.subcommand[-1]}"))
    return tuple(Premise(*each, YES, folder) for each in subjects if _observed(checkout, *each, folder))


def premises_of_hooks(checkout: Checkout) -> tuple[Premise, ...]:
    """The files that say what the repository's hooks want."""
    hooks = checkout.workspace.hooks_folder(checkout.root) if checkout.workspace else ""
    paths = (name.replace("HOOKS", anonymise(hooks)) for name in sorted(VOCABULARY.words("hook_files")) if hooks)
    return tuple(Premise("file", path, _text(checkout, path, "."), ".") for path in paths if checkout.exists(path))


def premises_of_fault(fault: Fault, tools: Iterable[str]) -> Iterator[Premise]:
    """What was missing has to be missing still, for these tools."""
    if fault.needs_program:
        yield Premise("program", fault.needs_program)
    if fault.needs_path:
        yield Premise("path", fault.needs_path)
    if fault.needs_task:
        yield from (Premise("task", f"{tool} {fault.needs_task}") for tool in tools if entry_for(tool).task_files)
    yield from fault.premises


def _observed(checkout: Checkout, kind: str, subject: str, folder: str) -> str:
    found = checkout.once((kind, subject, folder), lambda: _KINDS[kind].observe(checkout, subject, folder))
    return found if isinstance(found, str) else YES * found


def _body(checkout: Checkout, command: str, folder: str) -> str:
    found = [classify(step, checkout, folder) for step in parse(command).steps[-1:]]
    texts = [task.line for each in found for inner in each.walk() for task in inner.tasks]
    files = (script_file(checkout, each.step, folder) for each in found if not each.tasks)
    # A checkout may have either line ending.
    return fingerprint(*" ".join((*texts, *map(checkout.text, filter(None, files)))).split())


def _text(checkout: Checkout, path: str, _folder: str) -> str:
    return fingerprint(*checkout.text(path).split())


def _version(checkout: Checkout, language: str, folder: str) -> str:
    path = checkout.nearest(folder, *VOCABULARY.language(language).version_files, ".tool-versions")
    return fingerprint(*checkout.text(path).split()) if path else ""


def _has_task(checkout: Checkout, command: str, folder: str) -> bool:
    tool, _, name = command.partition(" ")
    return is_defined(checkout, entry_for(tool), name, folder)


def _has_module(checkout: Checkout, name: str, _folder: str) -> bool:
    top = name.partition(".")[0]
    folders = (path for path in checkout.files_named(top) if checkout.exists(f"{path}/"))
    endings = (posixpath.splitext(path)[1][1:] for path in checkout.files_named(f"{top}."))
    return any(folders) or any(ending in VOCABULARY.table("endings") for ending in endings)


def _objection(checkout: Checkout, command: str, folder: str) -> str:
    """Why a command that once worked is not to be given now, or ""."""
    found = (_objection_to(checkout, step, joined(folder, step.directory)) for step in parse(command).steps)
    return next(filter(None, found), "")


def _objection_to(checkout: Checkout, step: Step, folder: str) -> str:
    usage, classified = step.usage, classify(step, checkout, folder)
    if is_in_project(folder) and not checkout.exists(folder):
        return f"runs in `{folder}`, which is not there"
    if classified.tasks and (bar := why_barred(classified)):
        return bar
    for entry in (*(wrapper.entry for wrapper in usage.wrappers), usage.known):
        found = managers_in(checkout, entry.language, folder) if entry.belongs_to else []
        if found and not any(entry_for(name).belongs_to == entry.belongs_to for name in found):
            return f"is for another package manager than `{found[0]}`"
    programs = (*(step.written[wrapper.start] for wrapper in usage.wrappers), step.words[0], usage.script)
    sourced = step.arguments[:1] if step.role == "setup" and step.effect == "unknown" else ()
    for word in (*(word for word in programs if "/" in word or word == usage.script != ""), *sourced):
        # Windows finds `python.exe` by the name `python`.
        if is_in_project(path := joined(folder, word)) and not any(checkout.exists(path + end) for end in ("", ".exe")):
            return f"needs `{word}`, which is not there"
    return "names a task that is not there" if _task_is_gone(checkout, classified, folder) else ""


def _task_is_gone(checkout: Checkout, classified: Classified, folder: str) -> bool:
    usage = classified.step.usage
    if classified.tasks or usage.entry.runs not in ("package-script", "own-script") or usage.given.flags:
        return False
    return bool(usage.subcommand) and "scripts" in checkout.table(checkout.nearest(folder, "package.json") or "-")


def _has_program(checkout: Checkout, name: str, _folder: str) -> bool:
    return bool(checkout.workspace and checkout.workspace.has_program(name))


def _has_revision(checkout: Checkout, name: str, _folder: str) -> bool:
    return bool(checkout.workspace and checkout.workspace.has_revision(checkout.root, name))


def _has_path(checkout: Checkout, path: str, folder: str) -> bool:
    return bool(checkout.exists(joined(folder, path)))


def _managers(checkout: Checkout, language: str, folder: str) -> str:
    return " ".join(managers_in(checkout, language, folder))


_KINDS = {
    "script": _Kind(_body, "the script behind `{}` has changed"),
    "file": _Kind(_text, "`{}` has changed"),
    "managers": _Kind(_managers, "the project's package manager for {} has changed"),
    "version": _Kind(_version, "the project's version file for {} has changed"),
    "path": _Kind(_has_path, "`{}` is there now", "`{}` is not there"),
    "program": _Kind(_has_program, "`{}` is on PATH now", "`{}` is no longer on PATH"),
    "revision": _Kind(_has_revision, "the repository has `{}` now", "the repository has no `{}`"),
    "task": _Kind(_has_task, "`{}` is defined now", "`{}` is no longer defined"),
    "module": _Kind(_has_module, "`{}` is one of the project's own modules"),
    "environment": _Kind(own_environment, "the project has an environment of its own for `{}`: `{found}`"),
    "own copy": _Kind(lambda *asked: own_copy(*asked)[0], "the project has its own `{}`: `{found}`"),
    "command": _Kind(_objection, "`{}` {found}"),
}
