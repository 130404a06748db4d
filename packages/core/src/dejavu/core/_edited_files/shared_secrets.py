"""Says when a shared `gates.json` holds a secret, which nothing on this machine can take back."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from dejavu.core._errors import DejavuError
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._program import program_name
from dejavu.core._store import GLOBAL, Scope, git_visibility
from dejavu.core._store.gate_file import read_listing
from dejavu.core._store.scrubbing import entries_with_secrets

_WARNING_SECONDS = 365 * DAY


def keys_with_secrets(file: Path) -> list[str]:
    """Of the entries that hold one, if git sees the file."""
    with contextlib.suppress(DejavuError, OSError):
        if file.exists() and git_visibility.is_shared(file):
            return list(entries_with_secrets(read_listing(file).entries))
    return []


def what_to_do() -> str:
    return (
        "Change that password or token, since git's history keeps it."
        f" Then run `{program_name()} share`, which takes it out of the file, and commit."
    )


def remember_to_warn(service: GateService, scopes: Iterable[Scope]) -> None:
    """For the upgrade. The next session in each such project is told, once."""
    for scope in scopes:
        if scope.file and scope.id != GLOBAL and keys_with_secrets(scope.file):
            service.store.notebook(lambda: service.now).mark(_note_name(scope), _WARNING_SECONDS)
            service.store.log("exposed", service.now, scope=scope.id, reason=f"{scope.file} holds a secret")


def take_warning(service: GateService, project: Scope) -> str:
    """What the agent is to pass on to the person, or ""."""
    notebook = service.store.notebook(lambda: service.now)
    if not notebook.has(_note_name(project)):
        return ""
    notebook.drop(_note_name(project))
    return (
        "[dejavu] WARNING: tell the user that an earlier release of dejavu wrote a password or a token into"
        f" .dejavu/gates.json, which git sees. They should change it; `{program_name()} doctor` says more."
    )


def _note_name(project: Scope) -> str:
    return f"exposed:{project.id}"
