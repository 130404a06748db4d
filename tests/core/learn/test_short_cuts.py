"""What `learn` skips for speed changes no lesson."""

from dejavu.core._engine import Pipelines
from dejavu.core._learn import Learner, find_sources
from dejavu.core._settings import Settings
from dejavu.core._store import Store
from tests.benchmarks.learn import write_history


def lessons(sandbox):
    store = Store.in_memory()
    Learner(store, Settings(noise_ttl_days=99), "").learn(find_sources(["claude"], sandbox.env), lambda tally: None)
    with store.transaction() as database:
        return [sorted(database.execute(f"SELECT scope, key, data FROM {table}")) for table in ("gates", "recipes")]


def test_the_lessons_are_those_of_taking_every_call_in_full(sandbox, monkeypatch):
    write_history(sandbox, 400)
    quick = lessons(sandbox)
    context = Pipelines.context

    def afresh(pipelines, *arguments):
        pipelines.store.until_commit.clear()
        return context(pipelines, *arguments)

    monkeypatch.setattr(Pipelines, "context", afresh)
    monkeypatch.setattr(Learner, "_success_matters", lambda learner, call: True)
    assert all(quick)
    assert quick == lessons(sandbox)
