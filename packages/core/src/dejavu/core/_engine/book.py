"""Applies lifecycle events to stored gates, and logs what came of them."""

from collections.abc import Iterable
from dataclasses import dataclass

from dejavu.core._engine.workspace import Workspace
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import advance
from dejavu.core._lifecycle.model import Gate
from dejavu.core._lifecycle.retention import DAY, PATTERNS_PER_SCOPE
from dejavu.core._settings import Settings
from dejavu.core._store import GLOBAL, Scope, Store
from dejavu.core._store.event_log import Field
from dejavu.core._store.gates import Held
from dejavu.core._store.listings import shown

_SWEEP_BATCH = 500


@dataclass(frozen=True, slots=True)
class Book:
    """For use inside a store transaction."""

    store: Store
    settings: Settings
    workspace: Workspace
    now: float

    def apply(self, held: Held, event: events.Event, **details: Field) -> tuple[Held, tuple[str, ...]]:
        """The gate afterwards and the effects. A gate that is forgotten is returned as it last was."""
        scope, before = held
        gate, effects = advance(before, event, self.now, self.settings)
        if gate is None:
            self.forget(held)
        elif gate is not before:
            held = Held(scope, self.store.gates.put(scope, gate))
            if shown(held.gate) != shown(before):
                self.store.listings.mark_stale(scope)
        for effect in effects:
            self.log(effect, held, **details)
        return held, effects

    def log(self, event: str, held: Held, **details: Field) -> None:
        self.store.log(event, self.now, key=held.gate.key, scope=held.scope, pattern=held.gate.pattern.title, **details)

    def forget(self, held: Held) -> None:
        self.store.gates.delete(held.scope, held.gate.key)
        self.store.sessions.clear_chains(held.gate.key)
        if held.gate.listed:
            self.store.listings.mark_stale(held.scope)

    def find(self, project: Scope, keys: Iterable[str]) -> dict[str, Held]:
        """The gate that answers to each key there."""
        found: dict[str, Held] = {}
        for key, stored in self.store.gates.find((project.id, GLOBAL), keys):
            if not (held := self.aged(stored)):
                continue
            if key not in found or _precedence(key, held) > _precedence(key, found[key]):
                found[key] = held
        return found

    def aged(self, held: Held) -> Held | None:
        """The gate as time has left it, if at all."""
        held, effects = self.apply(held, events.Aged())
        return None if effects and held.gate.phase != "expired" else held

    def go_global(self, held: Held, project: Scope) -> tuple[Held, tuple[str, ...]]:
        """Make a pattern the user's habit if it has also failed in another project."""
        twins = self.twins(held, project)
        if not twins:
            return held, ()
        self.store.gates.delete(held.scope, held.gate.key)
        self.store.gates.put(GLOBAL, held.gate)
        merged, all_effects = Held(GLOBAL, held.gate), list[str]()
        for twin in twins:
            self.store.gates.delete(twin.scope, twin.gate.key)
            merged, effects = self.apply(merged, events.Merged(twin.gate))
            all_effects += effects
        for changed in (held, merged, *twins):
            if changed.gate.listed:
                self.store.listings.mark_stale(changed.scope)
        self.make_room(merged)
        return merged, tuple(all_effects)

    def twins(self, held: Held, project: Scope) -> list[Held]:
        """The records that a project's pattern should be merged with."""
        if held.scope == GLOBAL or not _can_move(held.gate):
            return []
        return [
            other
            for other in self.store.gates.everywhere(held.gate.key)
            if other.scope == GLOBAL or (_can_move(other.gate) and self._is_another_project(other.scope, project))
        ]

    def make_room(self, newcomer: Held, siblings: Iterable[str] = ()) -> None:
        """`siblings` are the keys that the same call counts towards. In a full scope they would push each other out."""
        for held in self.store.gates.beyond(newcomer.scope, PATTERNS_PER_SCOPE, [newcomer.gate.key, *siblings]):
            self.forget(held)
            self.log("expired", held, reason="the scope is full")

    def sweep(self) -> None:
        noise_before = self.now - self.settings.noise_ttl_days * DAY
        before = self.now - self.settings.ttl_days * DAY
        for held in self.store.gates.due(noise_before, before, self.now + DAY, _SWEEP_BATCH):
            self.apply(self.apply(held, events.Inspected(), reason="its dates were impossible")[0], events.Aged())
        self.store.sessions.prune(self.now)
        self.store.scopes.prune()
        self.store.notebook(lambda: self.now).prune()

    def _is_another_project(self, scope_id: str, project: Scope) -> bool:
        other = self.store.scopes.get(scope_id)
        # One that is gone may be this one under its old name, and plain folders inside each other are one place.
        return bool(
            other and other.id != project.id and self.workspace.has_project(other) and not _nest(other, project)
        )


def _precedence(key: str, held: Held) -> tuple[bool, bool, bool]:
    return held.gate.key == key, held.gate.trusted, held.scope != GLOBAL


def _can_move(gate: Gate) -> bool:
    # Switching a gate off in one project says nothing about the others, and a team's entry stays in the team's file.
    return gate.pattern.portable and gate.phase != "disabled" and gate.trusted and not gate.correction.foreign


def _nest(one: Scope, other: Scope) -> bool:
    outer, inner = sorted((scope.root.replace("\\", "/").rstrip("/") + "/" for scope in (one, other)), key=len)
    return not (one.file or other.file) and inner.startswith(outer)
