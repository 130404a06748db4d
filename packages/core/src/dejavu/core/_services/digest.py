"""The service behind `digest`: what a new session in the current folder would be told."""

import os

from dejavu.core._api.project import open_project
from dejavu.core._digest.digest import Digest, compose
from dejavu.core._doctor.wiring import wired_hosts
from dejavu.core._edited_files.hand_edits import enter
from dejavu.core._gates.service import GateService
from dejavu.core._model.calls import Call
from dejavu.core._model.recipes import is_recipe_key
from dejavu.core._project.workspace import Disk
from dejavu.core._session.context import CallContext
from dejavu.core._settings import Settings
from dejavu.core._store import Store

__all__ = ["Digest", "current_digest", "digest_from", "is_recipe_key"]


def current_digest() -> tuple[Digest, Settings]:
    """From a private copy of the store, so that nothing is recorded."""
    with open_project() as project:
        service = project.service
        return digest_from(service.store, service.settings, service.now), service.settings


def digest_from(store: Store, settings: Settings, now: float) -> Digest:
    """No session starts, so none is counted."""
    service = GateService(store, settings, Disk(os.environ.get("PATH")), now)
    place = service.workspace.locate(os.getcwd())
    readers = [host.abilities.instructions for host in wired_hosts()]
    with store.transaction():
        enter(service, store.global_scope)
        state = enter(service, place.project)
        call = Call("", "", "", place.folder)
        return compose(CallContext(service, store.notebook(lambda: now), call, place, state), readers)
