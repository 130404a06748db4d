"""The service behind `learn`, `import` and `replay`, which take in what was recorded elsewhere."""

import contextlib
import os
import time
from collections.abc import Callable, Sequence

from dejavu.core._api.project import open_project
from dejavu.core._learn import Learner, Mistake, Source, Tally, find_sources, most_repeated
from dejavu.core._paths import Paths
from dejavu.core._predecessor.convert import Imported, import_store
from dejavu.core._predecessor.stores import OldStore, find_stores
from dejavu.core._replay import Summary, read_trace, replay
from dejavu.core._services.digest import Digest, digest_from
from dejavu.core._settings import load_settings
from dejavu.core._store import Store

__all__ = [
    "Imported",
    "Mistake",
    "Summary",
    "Tally",
    "find_sources",
    "find_stores",
    "import_old_store",
    "learn_from",
    "read_trace",
    "replay",
]

HISTORY_READ = "history was read"
"""A mark in the notebook, after which the overview stops suggesting `learn`."""
_MARK_SECONDS = 10 * 365 * 86_400


def learn_from(
    sources: Sequence[Source], *, since: float, dry_run: bool, on_progress: Callable[[Tally], object]
) -> tuple[Tally, list[Mistake], Digest]:
    """Learn from transcripts. Returns what was read, the most repeated mistakes, and the digest for this folder."""
    paths = Paths.locate()
    settings = load_settings(paths, os.environ)
    writes = sources and not dry_run
    store = Store.open(paths, repairs=False) if writes else Store.snapshot(paths)
    with contextlib.closing(store):
        learner = Learner(store, settings, os.environ.get("PATH"), since)
        tally = learner.learn(sources, on_progress)
        store.notebook(time.time).mark(HISTORY_READ, _MARK_SECONDS)
        return tally, most_repeated(store), digest_from(store, settings, time.time())


def import_old_store(old_store: OldStore, *, dry_run: bool) -> Imported:
    """Bring over one store of the predecessor."""
    with open_project(write=not dry_run) as project:
        return import_store(project.service, old_store)
