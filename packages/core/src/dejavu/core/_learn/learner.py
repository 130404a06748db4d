"""Feeds past calls to the engine, each one once."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from dejavu.core._engine import Pipelines
from dejavu.core._errors import DejavuError
from dejavu.core._gates.patterns import file_pattern
from dejavu.core._gates.service import GateService
from dejavu.core._gates.workspace import Disk, Place
from dejavu.core._learn.tally import Tally
from dejavu.core._learn.timeline import Entry, Finished, Source, in_time_order
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.calls import Call
from dejavu.core._settings import Settings
from dejavu.core._shell.script import MAX_CACHED_LENGTH, parse
from dejavu.core._store import Store
from dejavu.core._store.counted_calls import CountedCalls
from dejavu.core.hosts import After, Skipped

# Hooks wait while a batch is stored, and have their turn while the next is read.
_BATCH_ENTRIES = 50
_BATCH_CHARACTERS = 2 << 20
_TURN_SECONDS = 0.05
# A host records a result only when all its hooks have answered.
_RECORDING_SECONDS = 30
_BOOKMARK_SECONDS = 90 * DAY


class _StillDisk(Disk):
    """Looks each folder up once."""

    def __init__(self, search_path: str | None) -> None:
        super().__init__(search_path)
        self._places: dict[str, Place] = {}

    def locate(self, cwd: str) -> Place:
        if cwd not in self._places:
            self._places[cwd] = super().locate(cwd)
        return self._places[cwd]


class Learner:
    def __init__(self, store: Store, settings: Settings, search_path: str | None, since: float = 0) -> None:
        self._store = store
        self._since = since
        self._began = self._now = time.time()
        self._horizon = 0.0
        self._tally = Tally()
        self._bookmarks = store.notebook(lambda: self._began)
        # Nobody heard a note then, so none may be counted as given.
        silent = settings.model_copy(update={"mode": "observe", "debug": False})
        self._pipelines = Pipelines(store, silent, _StillDisk(search_path), lambda: self._now, live=False)

    def learn(self, sources: Sequence[Source], on_progress: Callable[[Tally], object]) -> Tally:
        """It can be stopped at any moment: the next run goes on from there."""
        with self._store.transaction() as database:
            self._horizon = CountedCalls(database).prune()
            unread = [source for source in sources if self._has_news(source)]
        self._tally.unchanged = len(sources) - len(unread)
        self._tally.bytes = sum(source.size for source in sources) - sum(source.size for source in unread)
        for batch in _batches(in_time_order(unread)):
            self._parse_ahead(batch)
            with self._store.transaction() as database:
                counted = CountedCalls(database)
                for source, entry in batch:
                    self._take(source, entry, counted)
            on_progress(self._tally)
        self._expire()
        return self._tally

    def _has_news(self, source: Source) -> bool:
        since, _, stamp = (self._bookmarks.get(_bookmark(source)) or "inf").partition(" ")
        return stamp != source.stamp or float(since) > self._since

    def _parse_ahead(self, batch: Iterable[tuple[Source, Entry]]) -> None:
        """The parser remembers its latest commands, so this much is done without the lock."""
        calls = (entry.call for _, entry in batch if isinstance(entry, After) and (entry.at or 0) >= self._since)
        for call in calls:
            if call.tool == "bash" and len(call.subject) <= MAX_CACHED_LENGTH:
                parse(call.subject)

    def _take(self, source: Source, entry: Entry, counted: CountedCalls) -> None:
        match entry:
            case After() if reason := self._reason_to_leave_out(entry, counted):
                self._tally.left_out[reason] += 1
            case After(call, outcome, at):
                # A clock that ran ahead must not date a gate in the future.
                self._now = min(at or 0, time.time())
                if outcome.status == "failure" or self._success_matters(call):
                    self._pipelines.after(call, outcome)
                self._tally.calls[source.host] += 1
                self._tally.failures += outcome.status == "failure"
            case Skipped(reason, where):
                self._tally.skip(reason, f"{source.transcript.path}: {where}")
            case Finished(whole):
                self._tally.transcripts += 1
                self._tally.bytes += source.size
                if whole:
                    self._bookmarks.put(_bookmark(source), f"{self._since} {source.stamp}", _BOOKMARK_SECONDS)

    def _reason_to_leave_out(self, event: After, counted: CountedCalls) -> str | None:
        at = event.at or 0
        if at < max(self._since, self._horizon):
            return "too old"
        if event.outcome.status not in ("success", "failure"):
            return "denied, cancelled or unfinished"
        span = self._store.sessions.live_span(event.call.session)
        if span and span[0] <= at <= span[1] + _RECORDING_SECONDS:
            return "seen by the hooks"
        try:
            self._pipelines.workspace.locate(event.call.cwd)
        except (DejavuError, OSError):
            return "of an unknown project"
        return None if counted.enter(event.call, at) else "counted before"

    def _success_matters(self, call: Call) -> bool:
        """A third of all calls only look at files, which can only heal a pattern or show where a missed file is."""
        if call.tool in ("bash", "edit", "write"):
            return True
        if self._store.sessions.recent_failures(call.session):
            return True
        place = self._pipelines.workspace.locate(call.cwd)
        pattern = file_pattern(replace(call, cwd=place.folder), place.worktree)
        return bool(self._store.gates.everywhere(pattern.key))

    def _expire(self) -> None:
        """Let go of what would have expired by today, a batch at a time."""
        service = GateService(self._store, self._pipelines.settings, self._pipelines.workspace, time.time())
        while True:
            with self._store.transaction() as database:
                before = database.total_changes
                service.sweep()
                if database.total_changes == before:
                    return
            time.sleep(_TURN_SECONDS)


def _bookmark(source: Source) -> str:
    return f"learned:{source.transcript.path}"


def _batches(entries: Iterable[tuple[Source, Entry]]) -> Iterator[list[tuple[Source, Entry]]]:
    batch, characters = [], 0
    for source, entry in entries:
        batch.append((source, entry))
        characters += len(entry.call.subject) + len(entry.outcome.output) if isinstance(entry, After) else 0
        if len(batch) == _BATCH_ENTRIES or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    yield batch
