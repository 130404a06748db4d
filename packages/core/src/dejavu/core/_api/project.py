"""One project's gates and the global ones, open in a store transaction."""

import contextlib
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from dejavu.core._api.values import FixInfo, GateInfo
from dejavu.core._edited_files.hand_edits import enter
from dejavu.core._edited_files.program_files import use_catalogue
from dejavu.core._errors import DejavuError
from dejavu.core._fixes import is_safe, kind_of
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.policy import Circumstances, doubt_about, judge, needs_review, status_of
from dejavu.core._matching.standing import why_stale
from dejavu.core._migrations.upgrade import finish_upgrade
from dejavu.core._model.fixes import LearnedFix
from dejavu.core._model.gates import STATUSES, Gate
from dejavu.core._paths import Paths
from dejavu.core._program import program_name
from dejavu.core._project.checkout import Checkout
from dejavu.core._project.workspace import Disk
from dejavu.core._settings import load_settings, usable_settings
from dejavu.core._store import GLOBAL, Scope, Store
from dejavu.core._store.damage import DamagedError
from dejavu.core._store.gates import ScopedGate

_SHORTEST_PREFIX = 2
_MOST_KEYS_NAMED = 8


@dataclass(frozen=True, slots=True)
class ProjectGates:
    """The gates that apply in one project. `open_project` makes one."""

    service: GateService
    paths: Paths
    project: Scope
    worktree: str
    faults: tuple[str, ...] = ()

    def gates(self) -> list[ScopedGate]:
        """Every pattern: those that block first, then those that have failed most."""
        stored = [
            ScopedGate(scope, gate)
            for scope in (self.project.id, GLOBAL)
            for gate in self.service.store.gates.all(scope)
        ]
        if shared := self.service.shared:
            stored = shared.with_any(stored)
        current = (scoped for scoped in stored if not self.service.is_due(scoped))
        return sorted(current, key=_importance, reverse=True)

    def resolve(self, prefix: str) -> ScopedGate:
        """The gate whose key starts with `prefix`: here if there is one, else in any project."""
        if len(prefix) < _SHORTEST_PREFIX:
            raise DejavuError(f"Give at least {_SHORTEST_PREFIX} characters of a key.")
        store = self.service.store
        anywhere = store.gates.starting_with(prefix.lower())
        if shared := self.service.shared:
            anywhere = shared.starting_with(anywhere, prefix.lower())
        here = [each for scope in (self.project.id, GLOBAL) for each in anywhere if each.scope == scope]
        candidates = here or anywhere
        keys = sorted({scoped.gate.key for scoped in candidates})
        if not keys:
            listing = f"`{program_name()} gates --all` lists them."
            raise DejavuError(f"No gate's key starts with {prefix!r}. {listing}")
        if len(keys) > 1:
            named = ", ".join(keys[:_MOST_KEYS_NAMED])
            raise DejavuError(f"{prefix!r} could be any of {named}. Give more of the key.")
        if not here and len(anywhere) > 1:
            raise DejavuError(f"{keys[0]} is a gate in several projects. Run this in the one that you mean.")
        if here:
            return here[0]
        scope_id, gate = candidates[0]
        if scope := store.scopes.get(scope_id):
            # Another project's `gates.json` may have been edited since it was last read.
            enter(self.service, scope)
        return ScopedGate(scope_id, store.gates.get(scope_id, gate.key) or gate)

    def steer(self, scoped: ScopedGate, event: events.Event, by: str = "user") -> ScopedGate:
        """Apply a person's or an agent's decision, and return the gate as it is afterwards."""
        return self.service.apply(scoped, event, by=by)[0]

    def info(self, scoped: ScopedGate) -> GateInfo:
        """The public form of a gate."""
        gate, is_global = scoped.gate, scoped.scope == GLOBAL
        evidence, record = gate.evidence, gate.record
        project = None if is_global else self.service.store.scopes.get(scoped.scope)
        checkout = Checkout(
            self.service.workspace, self.worktree if not project or project.id == self.project.id else project.root
        )
        failed_premise = why_stale(checkout, gate)
        lapse = self._lapse(gate, project or self.project, failed_premise)
        return GateInfo(
            key=gate.key,
            scope="global" if is_global else "project",
            project=project.root if project else None,
            kind=gate.pattern.kind,
            tool=gate.pattern.tool,
            pattern=gate.pattern.text,
            title=gate.pattern.title,
            status="reminding" if lapse else status_of(gate),
            phase=gate.phase,
            listed=gate.listed,
            trusted=gate.trusted,
            doubt=doubt_about(gate) or lapse,
            failed_premise=failed_premise,
            review=needs_review(gate),
            correction=gate.correction.text,
            author="repository" if gate.correction.foreign else gate.correction.author,
            error=evidence.fault.error,
            failures=evidence.failures,
            sessions=evidence.sessions,
            first_seen=_time(evidence.first_seen) if evidence.failures else None,
            last_seen=_time(evidence.last_seen) if evidence.failures else None,
            promoted_at=_time(record.promoted_at),
            failures_since_promotion=gate.failures_since_promotion,
            reminders=record.reminders,
            blocks=record.blocks,
            notes=record.notes,
            overrides=record.overrides,
            rewrites=record.rewrites,
            fix=_fix_info(gate.fix) if gate.fix else None,
        )

    def _lapse(self, gate: Gate, project: Scope, failed_premise: str | None) -> str | None:
        """Why a blocking gate stops nothing just now, though it may again after its next failure."""
        if status_of(gate) != "blocking":
            return None
        outlasts_installs = bool(gate.fix and is_safe(gate.fix.fix) and kind_of(gate.fix.fix).lasts)
        circumstances = Circumstances(
            failed_premise=failed_premise,
            installed_at=0 if outlasts_installs else self.service.store.scopes.enter(project).installed_at,
        )
        judgement = judge(gate, circumstances, None, self.service.now)
        return judgement.reason if judgement.action == "run" else None


@contextlib.contextmanager
def open_project(
    folder: str | None = None, paths: Paths | None = None, *, write: bool = False
) -> Iterator[ProjectGates]:
    """Open the gates of the project that holds `folder`, by default the current one.

    Without `write`, the store is a private copy. A damaged file is reported and left where it is.
    """
    paths = paths or Paths.locate()
    disk = Disk(os.environ.get("PATH"))
    settings = load_settings(paths, os.environ)
    store = Store.open(paths, repairs=False) if write else Store.snapshot(paths)
    with contextlib.closing(store), store.transaction():
        service = GateService(store, settings, disk, time.time())
        place = disk.locate(folder or os.getcwd())
        finish_upgrade(service)
        enter(service, store.global_scope)
        enter(service, place.project)
        use_catalogue(service, place)
        yield ProjectGates(service, paths, place.project, place.worktree)


@contextlib.contextmanager
def open_rules(*, write: bool = False) -> Iterator[ProjectGates]:
    """As `open_project`, for work on rules, which goes on whatever else is broken. That is listed in `faults`."""
    paths, disk = Paths.locate(), Disk(os.environ.get("PATH"))
    settings, mistake = usable_settings(paths, os.environ)
    faults = [str(mistake)] if mistake else []
    store = Store.open(paths, repairs=False) if write else Store.snapshot(paths)
    try:
        with store.transaction():
            pass
    except DejavuError as fault:
        if write and not isinstance(fault, DamagedError):
            raise
        faults.append(str(fault))
        store.set_database_aside(str(fault))
        store = store if write else Store.empty(paths)
    with contextlib.closing(store), store.transaction():
        service = GateService(store, settings, disk, time.time())
        place = disk.locate(os.getcwd())
        finish_upgrade(service)
        for scope in (store.global_scope, place.project):
            try:
                enter(service, scope)
            except (DejavuError, OSError) as fault:
                faults.append(str(fault))
        if (shared := store.shared_files.in_use) and shared.mistake:
            faults.append(shared.mistake)
        yield ProjectGates(service, paths, place.project, place.worktree, tuple(faults))


def _fix_info(learned: LearnedFix) -> FixInfo:
    fix = learned.fix
    is_automatic = is_safe(fix) and kind_of(fix).is_automatic(fix) and not learned.advice_only
    return FixInfo(
        kind=fix.kind,
        target=fix.target,
        old=fix.old,
        new=fix.new,
        sessions=len(learned.sessions),
        proven=learned.proven,
        autofix=learned.proven and is_automatic,
    )


def _importance(scoped: ScopedGate) -> tuple[int, int]:
    return STATUSES.index(status_of(scoped.gate)), scoped.gate.evidence.failures


def _time(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)
