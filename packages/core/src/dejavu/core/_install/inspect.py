"""Whether dejavu really works in a host, found by reading its settings and running what they register."""

import json
from collections.abc import Iterator
from pathlib import Path

from dejavu.core._config_files import read_file
from dejavu.core._errors import DejavuError
from dejavu.core._install.entries import load_hooks, our_entries
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._install.probe import answers
from dejavu.core._install.shells import as_the_host_runs, command_of
from dejavu.core._install.texts import MARK, bridge_argv
from dejavu.core._jsonc import Document
from dejavu.core.hosts import Bridge, HookFile, Host, Problem

Command = str | list[str]
"""A line for a shell or, in a bridge, the words of a process."""


def inspect(host: Host, project: Path | None = None) -> list[Problem]:
    """What is wrong with a host's wiring for the user, or in the project with this root. Writes nothing."""
    setup = HostSetup.of(host, project)
    path = setup.wiring.hooks.path
    try:
        registered = _registered(setup)
    except (DejavuError, OSError) as error:
        return [Problem("dead", str(error), f"Then run `{setup.command_line('install')}`.")]
    if registered:
        return [*_gaps(setup), *_liveness(setup, registered), *_age(setup), *setup.wiring.audit(), *_doubles(setup)]
    if setup.wiring.plugin():
        return [*_age(setup), *setup.wiring.audit()]
    return [Problem("missing", f"{path} has no hook of dejavu's.", _reinstall(setup))]


def is_wired(host: Host, project: Path | None = None) -> bool:
    """Whether a hook is registered in this scope, working or not."""
    try:
        return _registered(HostSetup.of(host, project)) is not None
    except (DejavuError, OSError):
        return False


def own_command(setup: HostSetup) -> list[str] | None:
    """How the host would run the hook before a shell call, once this installation has wired it."""
    return _as_process(setup, _own(setup))


def _own(setup: HostSetup) -> Command:
    hooks = setup.wiring.hooks
    if isinstance(hooks, Bridge):
        return [*setup.target.argv, "--stdio"]
    return command_of(hooks.entries[hooks.gate])


def _registered(setup: HostSetup) -> Command | None:
    """What the host's settings now tell it to run before a shell call."""
    hooks = setup.wiring.hooks
    if isinstance(hooks, Bridge):
        return bridge_argv(read_file(hooks.path) or b"")
    document = _document(hooks)
    keys = next(our_entries(document, hooks.gate), None)
    return command_of(document.get(keys)) if keys else None


def _as_process(setup: HostSetup, command: Command) -> list[str] | None:
    if isinstance(command, list):
        return command
    assert isinstance(setup.wiring.hooks, HookFile)
    return as_the_host_runs(command, setup.host.name, setup.wiring.hooks, setup.target)


def _liveness(setup: HostSetup, registered: Command) -> Iterator[Problem]:
    path, own = setup.wiring.hooks.path, _own(setup)
    if setup.target.project and registered not in (own, setup.target.command()):
        # A project's files may have come with a clone, so a command in them is no more to be trusted than any other.
        yield Problem("dead", f"The hook in {path} is not this installation's, and was not run.", _reinstall(setup))
    elif not answers(setup.wiring, _as_process(setup, registered)):
        cause = "Its Python environment may have been moved or deleted"
        if setup.target.powershell and registered != own:
            cause += f", or its command may not suit the shell that {setup.host.title} uses here"
        yield Problem("dead", f"The hook in {path} does not answer. {cause}.", _reinstall(setup))


def _age(setup: HostSetup) -> Iterator[Problem]:
    lowest, title = setup.wiring.lowest_version, setup.host.title
    if lowest and (version := setup.target.version(setup.wiring.programs)) and version < lowest:
        installed, needed = (".".join(map(str, numbers)) for numbers in (version, lowest))
        yield Problem(
            "outdated", f"This is {title} {installed}, and dejavu needs {needed} or later.", f"Upgrade {title}."
        )


def _gaps(setup: HostSetup) -> Iterator[Problem]:
    hooks = setup.wiring.hooks
    if isinstance(hooks, Bridge):
        yield from _bridge_gaps(setup, hooks)
        return
    document = _document(hooks)
    counts = {event: len(list(our_entries(document, event))) for event in hooks.entries}
    absent = [key for key in hooks.required if key not in document.value]
    if absent := absent + [event for event, count in counts.items() if count == 0]:
        yield Problem("missing", f"{hooks.path} lacks {', '.join(absent)}.", _reinstall(setup))
    if outdated := [event for event in hooks.entries if _has_other_matcher(document, hooks, event)]:
        detail = f"{hooks.path} does not watch the same tools as this release on {', '.join(outdated)}."
        yield Problem("missing", detail, _reinstall(setup))
    if repeated := [event for event, count in counts.items() if count > 1]:
        yield Problem("doubled", f"{hooks.path} runs dejavu twice on {', '.join(repeated)}.", _reinstall(setup))
    for is_there, what in (
        (document.has_comments and not hooks.comments, "comments"),
        (document.has_trailing_commas, "trailing commas"),
    ):
        if is_there:
            detail = f"{setup.host.title} rejects all of {hooks.path}, because it has {what}."
            yield Problem("disabled", detail, f"Remove the {what}.")


def _has_other_matcher(document: Document, hooks: HookFile, event: str) -> bool:
    """The matcher of a group that also has other people's handlers is theirs. Without one, all tools match."""
    whole_entries = (keys for keys in our_entries(document, event) if keys[-2] == event)
    keys = next(whole_entries, None)
    return keys is not None and document.get((*keys, "matcher")) not in (None, hooks.entries[event].get("matcher"))


def _bridge_gaps(setup: HostSetup, bridge: Bridge) -> Iterator[Problem]:
    data = read_file(bridge.path) or b""
    text = data.decode(errors="replace").replace("\r\n", "\n")
    # Another environment's command does not make a file old. Whether that answers is tried apart.
    with_own_command = text.replace(json.dumps(bridge_argv(data)), json.dumps(_own(setup)))
    if MARK in text and bridge.source.strip() not in with_own_command:
        detail = f"{bridge.path} is not as this release writes it, and may lack some of its hooks."
        yield Problem("missing", detail, _reinstall(setup))


def _doubles(setup: HostSetup) -> Iterator[Problem]:
    keep_one = f"or run `{setup.command_line('uninstall')}`."
    if removal := setup.wiring.plugin():
        yield Problem("doubled", "dejavu is also installed as a plugin.", f"{removal}, {keep_one}")
    user = HostSetup.of(setup.host)
    if user.wiring.hooks.path != setup.wiring.hooks.path and is_wired(setup.host):
        detail = "dejavu is installed both for you and for this project."
        yield Problem("doubled", detail, f"Run `{user.command_line('uninstall')}`, {keep_one}")


def _document(hooks: HookFile) -> Document:
    return load_hooks(hooks.path, read_file(hooks.path))


def _reinstall(setup: HostSetup) -> str:
    return f"Run `{setup.command_line('install')}`."
