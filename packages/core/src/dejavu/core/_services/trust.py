"""The service behind `trust`: what the repository brought that has not been accepted yet."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from dejavu.core._api.project import ProjectGates, open_rules
from dejavu.core._edited_files import rule_files
from dejavu.core._edited_files.program_files import project_files
from dejavu.core._edited_files.shared_recipes import recipe_entries, recipe_item
from dejavu.core._errors import DejavuError
from dejavu.core._gates.shared_entries import trust_item
from dejavu.core._model.gates import Gate
from dejavu.core._services.trust_wording import about_gate, about_programs, about_recipe, about_rule
from dejavu.core._store.gate_file import Entry
from dejavu.core._store.git_visibility import show_programs
from dejavu.core._store.listings import entry_of
from dejavu.core._trust import TrustItem, accept

__all__ = ["Sentences", "accept_items", "untrusted_items"]

Sentences = tuple[str, ...]
"""An entry as a person reads it, starting with a heading."""
_Worded = tuple[TrustItem, Sentences]


def _rules(project: ProjectGates) -> Iterator[_Worded]:
    place = project.service.workspace.locate(os.getcwd())
    for file in rule_files.rule_files(project.service, place):
        if file.is_global:
            continue
        if file.mistake:
            raise DejavuError(file.mistake)
        for rule in project.service.store.rules.all(file.path):
            yield rule_files.trust_item(rule), about_rule(rule)


def _programs(project: ProjectGates) -> Iterator[_Worded]:
    place = project.service.workspace.locate(os.getcwd())
    items = (file.trust_item for file in project_files(project.service, place) if not file.mistake)
    return ((item, about_programs(item.title, item.details)) for item in items)


def _shared_gates(project: ProjectGates) -> Iterator[_Worded]:
    # Of a damaged file, the index holds an older version.
    if (shared := project.service.shared) and not shared.file.mistake:
        yield from map(_gate_item, project.service.store.shared_files.entries(shared.file))


def _shared_recipes(project: ProjectGates) -> Iterator[_Worded]:
    return ((recipe_item(entry), about_recipe(entry)) for entry, _ in recipe_entries(project.service))


def _gate_item(entry: Entry) -> _Worded:
    return trust_item(entry), about_gate(entry)


SOURCES: tuple[Callable[[ProjectGates], Iterable[_Worded]], ...] = (
    _rules,
    _programs,
    _shared_gates,
    _shared_recipes,
)
"""Each gives all the entries that one of the checkout's files holds now, trusted or not."""


def untrusted_items() -> tuple[dict[TrustItem, Sentences], tuple[str, ...]]:
    """What is waiting to be trusted, and the faults that may hide more."""
    with open_rules() as project:
        accepted, scope = project.service.store.trusted_content, project.project.id
        items = [each for source in SOURCES for each in source(project) if not accepted.has(scope, each[0].digest)]
        items += [_gate_item(entry_of(gate)) for gate in _copied_gates(project)]
        return dict(items), project.faults


def accept_items(items: Collection[TrustItem]) -> None:
    """Trust exactly these. Whatever has changed since they were shown is not trusted."""
    with open_rules(write=True) as project:
        service, scope = project.service, project.project.id
        accept(service.store, scope, items)
        # Indexed now, these are the last good rules even if the file breaks before the next call.
        rule_files.rule_files(service, place := service.workspace.locate(os.getcwd()))
        if any(item.kind == "programs" for item in items):
            show_programs(Path(place.worktree, ".dejavu"))
        for gate in _copied_gates(project):
            if trust_item(entry_of(gate)) in items:
                correction = replace(gate.correction, foreign=False)
                service.store.gates.put(scope, replace(gate, correction=correction, trusted=True))
        if shared := service.shared:
            service.store.shared_files.put_state(replace(shared.file, read_at=service.now))
        service.store.log("trusted", service.now, scope=scope, entries=len(items))


def _copied_gates(project: ProjectGates) -> list[Gate]:
    """Gates that turned up in a private file, where a clone or a lost store left them."""
    if not project.service.store.listings.is_private(project.project):
        return []
    gates = project.service.store.gates.listed(project.project.id)
    return [gate for gate in gates if gate.correction.foreign or not gate.trusted]
