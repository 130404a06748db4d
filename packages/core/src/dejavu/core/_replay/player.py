"""Plays calls to an engine with an empty store, on the trace's clock."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from dejavu.core._engine import Pipelines
from dejavu.core._model.calls import Abilities, Decision
from dejavu.core._model.gates import fingerprint
from dejavu.core._project.workspace import Place
from dejavu.core._replay.trace import Record
from dejavu.core._settings import Settings
from dejavu.core._store import Scope, Store

_TICK_SECONDS = 1e-4


@dataclass(slots=True)
class Summary:
    sessions: set[str] = field(default_factory=set)
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, record: Record, decision: Decision) -> None:
        self.sessions.add(record.session)
        denied = decision.action == "deny"
        self.counts.update(
            calls=1,
            shell_calls=int(record.tool == "bash"),
            failures=int(record.failed and not record.aborted),
            denials=int(denied),
            denials_of_successes=int(denied and not record.failed),
            notes=int(decision.action == "note"),
            rewrites=int(decision.action == "rewrite"),
            rewrites_of_successes=int(decision.action == "rewrite" and not record.failed),
        )

    def figures(self) -> dict[str, int]:
        names: tuple[str, ...] = ("calls", "shell_calls", "failures", "denials", "denials_of_successes", "notes")
        names += ("rewrites", "rewrites_of_successes")
        return {"sessions": len(self.sessions), **{name: self.counts[name] for name in names}}


class _RecordedWorkspace:
    """The time and the workspace, as far as the trace tells them. No path or program is ever known to exist."""

    knows_files = False

    def __init__(self) -> None:
        self._now = 0.0
        self._project = ""
        self._checkouts: defaultdict[str, set[str]] = defaultdict(set)

    def enter(self, record: Record) -> None:
        # Calls with one timestamp still happened in order: an edit after a block has to lift it.
        self._now = max(record.time, self._now + _TICK_SECONDS)
        self._project = record.project

    def now(self) -> float:
        return self._now

    def locate(self, cwd: str) -> Place:
        """The checkout is taken to be the outermost folder that the project has been worked in."""
        folder, checkouts = cwd.replace("\\", "/").rstrip("/"), self._checkouts[self._project]
        checkouts.add(folder)
        parts = folder.split("/")
        # A linked worktree is often kept inside the main one.
        least = max((depth for depth, part in enumerate(parts, 2) if part.endswith("worktrees")), default=1)
        outer = ("/".join(parts[:depth]) for depth in range(least, len(parts) + 1))
        checkout = next((top for top in outer if top and top in checkouts), folder)
        name = fingerprint(self._project)
        return Place(Scope(name, name, None), checkout, folder)

    def has_path(self, path: str) -> bool:
        return False

    def read_text(self, path: str) -> str:
        return ""

    def names_in(self, folder: str) -> list[str]:
        return []

    def has_program(self, name: str) -> bool:
        return False

    def files_named(self, root: str, name: str) -> list[str]:
        return []

    def has_revision(self, root: str, name: str) -> bool:
        return False

    def is_ignored(self, root: str, path: str) -> bool:
        return False

    def hooks_folder(self, root: str) -> str:
        return ""

    def has_project(self, project: Scope) -> bool:
        return True


class Played(NamedTuple):
    """One call of a trace, and what dejavu said."""

    line: int
    record: Record
    decision: Decision
    digest: str
    """What the session was told as it started, if this is its first call."""


def replay(records: Iterable[tuple[int, Record]], *, autofix: bool = False, digests: bool = False) -> Iterator[Played]:
    """The recorded agent saw no message, so every recorded outcome counts as that of the call as it was."""
    workspace = _RecordedWorkspace()
    sessions: set[str] = set()
    with closing(Store.in_memory()) as store, store.transaction():
        pipelines = Pipelines(store, Settings(autofix=autofix), workspace, workspace.now, heard=False)
        for number, record in records:
            workspace.enter(record)
            call, digest = record.call(str(number)), ""
            if digests and call.session not in sessions:
                sessions.add(call.session)
                digest = pipelines.session_started(call.session, call.cwd).message
            before = pipelines.before(call, Abilities(rewrites=True))
            after = pipelines.after(call, record.outcome())
            yield Played(number, record, after if before.action == "none" else before, digest)
