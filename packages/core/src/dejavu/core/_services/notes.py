"""The services behind `note`, and behind what other commands say of notes."""

import contextlib
import os
import time

from dejavu.core._api.notes import ProjectNotes
from dejavu.core._api.project import open_project
from dejavu.core._doctor.wiring import wired_hosts
from dejavu.core._errors import DejavuError
from dejavu.core._model.calls import Abilities
from dejavu.core._model.notes import is_note_key
from dejavu.core._notes.channels import invitation, typed_by_agent
from dejavu.core._paths import Paths
from dejavu.core._services.hosts import runs_in_an_agent
from dejavu.core._settings import Settings
from dejavu.core._store import Store

__all__ = ["current_invitation", "is_left_to_the_hook", "is_note_key", "pick_for_export"]


def is_left_to_the_hook(text: str) -> bool:
    """Whether an agent is writing. Some hosts leave no sign in their shell, but their hook has seen the text."""
    if runs_in_an_agent():
        return True
    with contextlib.closing(Store.snapshot(Paths.locate())) as store:
        notebook = store.notebook(time.time)
        return notebook.has(typed_by_agent(text)) or notebook.has(typed_by_agent(None))


def current_invitation(settings: Settings) -> str:
    """As most of the hosts that are wired would word it."""
    abilities = [host.abilities for host in wired_hosts()] or [Abilities()]
    invitations = [invitation(each) for each in abilities]
    return max(invitations, key=invitations.count) if settings.invite_notes else ""


def pick_for_export(keys: list[str]) -> None:
    if keys and runs_in_an_agent():
        raise DejavuError("Only a person picks the notes that leave this machine. Ask the user to run this.")
    for key in keys:
        with open_project(write=True) as project:
            ProjectNotes(project, os.getcwd()).pick(key)
