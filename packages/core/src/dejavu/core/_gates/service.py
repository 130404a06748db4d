"""Applies lifecycle events to stored gates, and logs what came of them."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dejavu.core._gates.shared_gates import SharedGates
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.ageing import Usage
from dejavu.core._lifecycle.machine import Transition, advance
from dejavu.core._lifecycle.retention import DAY, PATTERNS_PER_SCOPE, Tier, lifetime, tier_of
from dejavu.core._model.gates import Gate
from dejavu.core._project.workspace import Workspace
from dejavu.core._settings import Settings
from dejavu.core._store import GLOBAL, Scope, Store
from dejavu.core._store.event_log import Field
from dejavu.core._store.gates import ScopedGate
from dejavu.core._store.listings import shown

_SWEEP_BATCH = 500
_ABANDONED = 365 * DAY


@dataclass(frozen=True, slots=True)
class GateService:
    """Finds and changes stored gates, at one moment and inside one transaction of the store."""

    store: Store
    settings: Settings
    workspace: Workspace
    now: float

    @property
    def shared(self) -> SharedGates | None:
        """The shared file of the checkout that was entered, if it has one."""
        file = self.store.shared_files.in_use
        return SharedGates(self.store, self.settings, file, self.now) if file else None

    def apply(self, scoped: ScopedGate, event: events.Event, **details: Field) -> tuple[ScopedGate, tuple[str, ...]]:
        """The gate afterwards and the effects. A gate that is forgotten is returned as it last was."""
        if (shared := self.shared) and (entry := shared.entry_for(scoped)):
            own = ScopedGate(scoped.scope, shared.stored(scoped, entry))
            own, effects = self._save(own, shared.advance(own.gate, entry, event), details)
            return shared.combined(own), effects
        return self._save(scoped, advance(scoped.gate, event, self.now, self.settings), details)

    def _save(
        self, scoped: ScopedGate, transition: Transition, details: dict[str, Field]
    ) -> tuple[ScopedGate, tuple[str, ...]]:
        (scope, before), (gate, effects) = scoped, transition
        if gate is None:
            self.forget(scoped)
        elif gate is not before:
            scoped = ScopedGate(scope, self.store.gates.update(scope, gate))
            if shown(scoped.gate) != shown(before):
                self.store.listings.mark_stale(scope)
        for effect in effects:
            self.log(effect, scoped, **details)
        return scoped, effects

    def log(self, event: str, scoped: ScopedGate, **details: Field) -> None:
        self.store.log(
            event, self.now, key=scoped.gate.key, scope=scoped.scope, pattern=scoped.gate.pattern.title, **details
        )

    def forget(self, scoped: ScopedGate) -> None:
        self.store.gates.delete(scoped.scope, scoped.gate.key)
        self.store.sessions.clear_reminders(scoped.gate.key)
        self.store.shared_files.unsettle(scoped.scope, scoped.gate.key)
        if scoped.gate.listed:
            self.store.listings.mark_stale(scoped.scope)

    def find(self, project: Scope, keys: Iterable[str]) -> dict[str, ScopedGate]:
        """The gate that answers to each key there."""
        found: dict[str, ScopedGate] = {}
        keys = list(keys)
        for key, stored in self.store.gates.find(project.id, keys):
            for scoped in self.current([stored]):
                if key not in found or _precedence(key, scoped) > _precedence(key, found[key]):
                    found[key] = scoped
        if shared := self.shared:
            found |= shared.with_keys(key for key in keys if key not in found)
        return found

    def with_advice(self, project: Scope, limit: int) -> list[ScopedGate]:
        """The project's, the global and the shared gates that have a correction but no fix: at most `limit` of each."""
        own = [scoped for scope in (project.id, GLOBAL) for scoped in self.store.gates.with_advice(scope, limit)]
        return self.shared.with_any(own, limit) if self.shared else own

    def with_fix_for(self, project: Scope, words: Iterable[str], *, active_only: bool) -> list[ScopedGate]:
        """The gates whose fix bears on one of these words, those of a shared file included."""
        words = list(words)
        own = self.store.gates.with_fix_for(project.id, words, active_only=active_only)
        return self.shared.with_fix_for(own, words, active_only=active_only) if self.shared else own

    def with_active_fix(self, project: Scope, limit: int) -> list[ScopedGate]:
        own = self.store.gates.with_active_fix(project.id, limit)
        return self.shared.with_active_fix(own, limit) if self.shared else own

    def current(self, stored: Iterable[ScopedGate]) -> list[ScopedGate]:
        """Those of these stored gates that have not outlived their time, as the shared file adds to them."""
        shared = self.shared
        return [shared.combined(scoped) if shared else scoped for scoped in stored if not self.is_due(scoped)]

    def is_due(self, scoped: ScopedGate) -> bool:
        """Whether a gate has outlived its time. Lookups leave it out until the sweep or `expire` forgets it."""
        seconds = lifetime(tier_of(scoped.gate), self.settings)
        if not self.has_lapsed(scoped.scope, scoped.gate.touched_at, seconds / DAY):
            return False
        # What only a shared file says has no age here.
        return self.store.gates.get(scoped.scope, scoped.gate.key) is not None

    def expire(self, project: Scope, key: str) -> None:
        """Forget what has outlived its time under this key, so that a new gate starts afresh."""
        for _, scoped in self.store.gates.find(project.id, [key]):
            if self.is_due(scoped):
                self.apply(scoped, events.Aged(due=True))

    def has_lapsed(self, scope_id: str, since: float, days: float) -> bool:
        """Whether that many days have passed since then, both by the date and by the scope's use."""
        seconds = days * DAY
        return since < self.now - seconds and since < self._usage(scope_id).time_ago(self.now, seconds)

    def go_global(self, scoped: ScopedGate, project: Scope) -> tuple[ScopedGate, tuple[str, ...]]:
        """Make a pattern the user's habit if it has also failed in another project."""
        twins = self.twins(scoped, project)
        if not twins:
            return scoped, ()
        self.store.gates.delete(scoped.scope, scoped.gate.key)
        self.store.gates.put(GLOBAL, scoped.gate)
        merged, all_effects = ScopedGate(GLOBAL, scoped.gate), list[str]()
        for twin in twins:
            self.store.gates.delete(twin.scope, twin.gate.key)
            merged, effects = self.apply(merged, events.Merged(twin.gate))
            all_effects += effects
        for changed in (scoped, merged, *twins):
            if changed.gate.listed:
                self.store.listings.mark_stale(changed.scope)
        self.make_room(merged)
        return merged, tuple(all_effects)

    def twins(self, scoped: ScopedGate, project: Scope) -> list[ScopedGate]:
        """The records that a project's pattern should be merged with."""
        if scoped.scope == GLOBAL or not _can_move(scoped.gate):
            return []
        if self.shared and self.shared.entry_for(scoped):
            return []
        return [
            other
            for other in self.store.gates.everywhere(scoped.gate.key)
            if other.scope == GLOBAL or (_can_move(other.gate) and self._is_another_project(other.scope, project))
        ]

    def make_room(self, newcomer: ScopedGate, siblings: Iterable[str] = ()) -> None:
        """`siblings` are the keys that the same call counts towards. In a full scope they would push each other out."""
        for scoped in self.store.gates.beyond(newcomer.scope, PATTERNS_PER_SCOPE, [newcomer.gate.key, *siblings]):
            self.forget(scoped)
            self.log("expired", scoped, reason="the scope is full")

    def sweep(self) -> None:
        """Expire gates and recipes, and drop what is no longer needed. It does a bounded amount of work."""
        if self._usage(GLOBAL).confirms(self.now):
            self.store.scopes.drop_future_changes(self.now, self.now + DAY)
            self.store.recipes.drop_future_dates(self.now, self.now + DAY)
            for scoped in self.store.gates.touched_after(self.now + DAY, _SWEEP_BATCH):
                self.apply(scoped, events.Inspected(), reason="its dates were impossible")
        for scoped in itertools.islice(self._due(), _SWEEP_BATCH):
            self.apply(scoped, events.Aged(due=True))
        self.store.recipes.prune(self._recipe_cutoff)
        self.store.notes.prune(self.now, lambda scope_id: self._recipe_cutoff(scope_id, True))
        self.store.sessions.prune(self.now)
        self.store.scopes.prune()
        self.store.effects.prune()
        self.store.worked_commands.prune()
        self.store.resume_compaction()
        self.store.notebook(lambda: self.now).prune()

    def _due(self) -> Iterator[ScopedGate]:
        for tier in Tier:
            seconds = lifetime(tier, self.settings)
            for scope_id in self.store.gates.scopes_touched_before(tier, self.now - seconds):
                cutoff = self._usage(scope_id).time_ago(self.now, seconds)
                yield from self.store.gates.touched_before(scope_id, tier, cutoff, _SWEEP_BATCH)

    def _recipe_cutoff(self, scope_id: str, is_proven: bool) -> float:
        seconds = lifetime(Tier.ACTIVE if is_proven else Tier.SEEN_ONCE, self.settings)
        return self._usage(scope_id).time_ago(self.now, seconds)

    def _usage(self, scope_id: str) -> Usage:
        """The use by which a scope's lessons age. Those of an abandoned project go by that of all the others."""
        usage = self.store.sessions.usage(self.now)
        own, overall = usage.get(scope_id), usage[GLOBAL]
        if own and (own.latest > self.now - _ABANDONED or own.latest >= overall.time_ago(self.now, _ABANDONED)):
            return own
        return overall

    def _is_another_project(self, scope_id: str, project: Scope) -> bool:
        other = self.store.scopes.get(scope_id)
        # One that is gone may be this one under its old name, and plain folders inside each other are one place.
        return bool(
            other and other.id != project.id and self.workspace.has_project(other) and not _nest(other, project)
        )


def _precedence(key: str, scoped: ScopedGate) -> tuple[bool, bool, bool]:
    return scoped.gate.key == key, scoped.gate.trusted, scoped.scope != GLOBAL


def _can_move(gate: Gate) -> bool:
    # Switching a gate off in one project says nothing about the others, and a team's entry stays in the team's file.
    return gate.pattern.portable and gate.phase != "disabled" and gate.trusted and not gate.correction.foreign


def _nest(one: Scope, other: Scope) -> bool:
    outer, inner = sorted((scope.root.replace("\\", "/").rstrip("/") + "/" for scope in (one, other)), key=len)
    return not (one.file or other.file) and inner.startswith(outer)
