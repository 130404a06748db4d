"""Keeps a repository's lessons and trust with it when its folder moves, and from whatever takes its place."""

import os

from dejavu.core._gates.service import GateService
from dejavu.core._model.gates import fingerprint
from dejavu.core._project.identity import origin_of, read_id, write_id
from dejavu.core._project.workspace import project_id
from dejavu.core._store import Scope, Store
from dejavu.core._store.repositories import Repository


def follow_repository(service: GateService, project: Scope) -> None:
    """See to it that the project's rows are those of what is in its folder now. Usually one read and one query."""
    store = service.store
    if not service.workspace.knows_files:
        return
    found, known = read_id(project.root), store.repositories.of(project.id)
    if known and known.id == found and (found or project.file is None):
        return
    if project.id != project_id(project.root) or not os.path.isdir(project.root):
        return
    origin = origin_of(project.root)
    earlier = store.repositories.with_id(found)
    # A new clone from the same address is the same project, and a store of an earlier release knows only paths.
    stays = not earlier and (not known or not known.id or bool(origin and origin == known.origin))
    if not stays:
        _set_rows_aside(store, project)
    if earlier:
        _bring_rows(service, project, earlier)
    if not found and store.on_disk and project.file:
        found = write_id(project.root, known.id if known and stays else "")
    if stays and known and not found:
        return
    store.repositories.put(Repository(project.id, found, origin))
    store.trusted_content.match_file(project.id)


def identify_known_projects(service: GateService) -> None:
    """For the upgrade: a project may be moved before the next session in it."""
    for scope in service.store.scopes.all():
        if scope.root and scope.file:
            follow_repository(service, scope)


def _set_rows_aside(store: Store, project: Scope) -> None:
    """They wait under another id for their repository to turn up, and expire like those of any unused project."""
    known = store.repositories.of(project.id)
    if known and known.id:
        store.repositories.copy_rows(project.id, Scope(fingerprint(project.id, known.id), "", None))
    _drop(store, project.id)


def _bring_rows(service: GateService, project: Scope, earlier: list[Repository]) -> None:
    """A copy of a checkout gets a copy of its rows."""
    store = service.store
    left = [each for each in earlier if not _is_in_its_folder(store, each)]
    store.repositories.copy_rows((left or earlier)[0].scope, project)
    if left:
        _drop(store, left[0].scope)
        store.log("moved", service.now, scope=project.id, was=left[0].scope)


def _is_in_its_folder(store: Store, repository: Repository) -> bool:
    scope = store.scopes.get(repository.scope)
    return bool(scope and scope.root and read_id(scope.root) == repository.id)


def _drop(store: Store, scope_id: str) -> None:
    for path in store.shared_files.paths(scope_id):
        store.shared_files.drop(path)
    store.repositories.delete_rows(scope_id)
