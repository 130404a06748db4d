"""Feeds past calls to the engine, each one once."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from dejavu.core._checks.decide import decide
from dejavu.core._checks.model import Question
from dejavu.core._checks.registry import find
from dejavu.core._engine import Pipelines
from dejavu.core._errors import DejavuError
from dejavu.core._gates.service import GateService
from dejavu.core._learn.tally import Tally
from dejavu.core._learn.timeline import Entry, Finished, Source, in_time_order
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.calls import Call
from dejavu.core._patterns.keys import file_pattern, script_of
from dejavu.core._project.workspace import Disk, Place
from dejavu.core._settings import Settings
from dejavu.core._shell.script import MAX_CACHED_LENGTH, parse
from dejavu.core._store import Store
from dejavu.core._store.counted_calls import CountedCalls
from dejavu.core._store.effects import Effect
from dejavu.core.hosts import After, Skipped
from dejavu.core.hosts._host import load_host

# Hooks wait while a batch is stored, and have their turn while the next is read.
_BATCH_ENTRIES = 80
_BATCH_CHARACTERS = 2 << 20
_TURN_SECONDS = 0.05
# A host records a result only when all its hooks have answered.
_RECORDING_SECONDS = 30
_BOOKMARK_SECONDS = 90 * DAY


class _CachedDisk(Disk):
    """The file system, with each folder's project looked up only once."""

    def __init__(self, search_path: str | None) -> None:
        super().__init__(search_path)
        self._places: dict[str, Place] = {}

    def locate(self, cwd: str) -> Place:
        if cwd not in self._places:
            self._places[cwd] = super().locate(cwd)
        return self._places[cwd]


class Learner:
    """Runs the calls of transcripts through the `after` pipeline, each at the time when it happened."""

    def __init__(self, store: Store, settings: Settings, search_path: str | None, since: float = 0) -> None:
        self._store = store
        self._since = since
        self._began = self._now = time.time()
        self._oldest_countable = 0.0
        self._tally = Tally()
        self._last_read: dict[Path, float] = {}
        self._bookmarks = store.notebook(lambda: self._began)
        # Nobody heard a note then, so none may be counted as given.
        silent = structs.replace(settings, mode="observe", debug=False)
        self._pipelines = Pipelines(store, silent, _CachedDisk(search_path), lambda: self._now, live=False)
        autofixing = structs.replace(silent, mode="enforce", autofix=True)
        self._with_autofix = replace(self._pipelines, settings=autofixing)

    def learn(self, sources: Sequence[Source], on_progress: Callable[[Tally], object]) -> Tally:
        """Read whatever is new in the sources. If it is stopped, the next run goes on from there."""
        with self._store.transaction() as database:
            self._oldest_countable = CountedCalls(database).prune()
            unread = [source for source in sources if self._is_unread(source)]
        self._tally.unchanged = len(sources) - len(unread)
        self._tally.bytes = _size(sources) - _size(unread)
        for batch in _batches(in_time_order(unread)):
            self._parse_ahead(batch)
            with self._store.transaction() as database:
                counted = CountedCalls(database)
                for source, entry in batch:
                    self._take(source, entry, counted)
            on_progress(self._tally)
        self._expire()
        return self._tally

    def _is_unread(self, source: Source) -> bool:
        """Whether it has changed since it was last read, or was read with a later `--since`."""
        since, _, stamp = (self._bookmarks.get(_bookmark(source)) or "inf").partition(" ")
        if float(since) > self._since:
            return True
        self._last_read[source.transcript.path] = self._bookmarks.number(_bookmark(source, "when"))
        return stamp != source.stamp

    def _parse_ahead(self, batch: Iterable[tuple[Source, Entry]]) -> None:
        """Fill the parser's cache, so that this much is done without the store's lock."""
        for source, entry in batch:
            oldest_new = max(self._since, self._last_read.get(source.transcript.path, 0))
            if not isinstance(entry, After) or (entry.at or 0) < oldest_new:
                continue
            if entry.call.tool == "bash" and len(entry.call.subject) <= MAX_CACHED_LENGTH:
                parse(entry.call.subject)

    def _take(self, source: Source, entry: Entry, counted: CountedCalls) -> None:
        match entry:
            case After() if reason := self._reason_to_leave_out(entry, counted):
                self._tally.left_out[reason] += 1
            case After(call, outcome, at):
                # A clock that ran ahead must not date a gate in the future.
                self._now = min(at or 0, time.time())
                if outcome.status == "failure" and self._autofix_would_rewrite(call, source.host):
                    self._tally.autofixable += 1
                    project = self._pipelines.workspace.locate(call.cwd).project
                    self._store.effects.add(project.id, Effect("fixable"), self._now)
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
                    self._bookmarks.put_number(_bookmark(source, "when"), self._began, _BOOKMARK_SECONDS)

    def _reason_to_leave_out(self, event: After, counted: CountedCalls) -> str | None:
        at = event.at or 0
        if at < max(self._since, self._oldest_countable):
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
        if not counted.enter(event.call, at):
            return "counted before"
        return None

    def _autofix_would_rewrite(self, call: Call, host: str) -> bool:
        """Whether the fixes known by then would have corrected the call. Nothing is recorded."""
        abilities = load_host(host).abilities
        if call.tool != "bash" or not abilities.rewrites or len(call.subject) > MAX_CACHED_LENGTH:
            return False
        question = Question.about(self._with_autofix.context(call), script_of(call), abilities)
        return decide(question, find(question), find).action == "rewrite"

    def _success_matters(self, call: Call) -> bool:
        """Whether a success is worth storing.

        A third of all calls only look at files, which can only heal a pattern or show where a missed file is.
        """
        if call.tool not in ("read", "glob", "grep"):
            return True
        if any(failure.is_file for failure in self._store.sessions.recent_failures(call.caller)):
            return True
        place = self._pipelines.workspace.locate(call.cwd)
        pattern = file_pattern(replace(call, cwd=place.folder), place.worktree)
        return bool(self._store.gates.everywhere(pattern.key))

    def _expire(self) -> None:
        """Drop what would have expired by today, a batch at a time."""
        service = GateService(self._store, self._pipelines.settings, self._pipelines.workspace, time.time())
        while True:
            with self._store.transaction() as database:
                before = database.total_changes
                service.sweep()
                if database.total_changes == before:
                    return
            time.sleep(_TURN_SECONDS)


def _size(sources: Iterable[Source]) -> int:
    return sum(source.size for source in sources)


def _bookmark(source: Source, what: str = "learned") -> str:
    """The name under which the notebook records that a transcript was read."""
    return f"{what}:{source.transcript.path}"


def _batches(entries: Iterable[tuple[Source, Entry]]) -> Iterator[list[tuple[Source, Entry]]]:
    batch, characters = [], 0
    for source, entry in entries:
        batch.append((source, entry))
        if isinstance(entry, After):
            characters += len(entry.call.subject) + len(entry.outcome.output)
        if len(batch) == _BATCH_ENTRIES or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    yield batch
