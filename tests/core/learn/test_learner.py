import itertools
import json
import os
import shutil
import time
from datetime import UTC, datetime

import pytest

from dejavu.core import Call, Outcome
from dejavu.core._hook.client import pack
from dejavu.core._hook.dispatch import Dispatcher
from dejavu.core._learn import Learner, find_sources, most_repeated
from dejavu.core._learn.timeline import in_time_order
from dejavu.core._store import counted_calls
from dejavu.core.hosts import After
from tests.adapters import json_lines, payload, write_history
from tests.world import DAY, ERROR

_ids = itertools.count()


def call(command, ago, session, cwd, error=ERROR):
    """The two records of one call. With no `error` it succeeds."""
    stamp = datetime.fromtimestamp(time.time() - ago, UTC).isoformat()
    common, id = {"sessionId": session, "cwd": str(cwd), "timestamp": stamp}, f"toolu_{next(_ids)}"
    use = {"type": "tool_use", "id": id, "name": "Bash", "input": {"command": command}}
    result = {"type": "tool_result", "tool_use_id": id, "is_error": bool(error)}
    result["content"] = f"Exit code 3\n{error}" if error else ""
    return json_lines(
        {"type": "assistant", "message": {"content": [use]}, **common},
        {"type": "user", "message": {"content": [result]}, **common},
    )


def session(world, name, *ages, command="./ship", cwd=None, **options):
    text = "".join(call(command, ago, name, cwd or world.project, **options) for ago in ages)
    return write_history("claude", world.sandbox.home, text, name=name)


def sources(world):
    return find_sources([], world.sandbox.env)


def learn(world, since=0, on_progress=id):
    return Learner(world.store, world.settings, str(world.programs), since).learn(sources(world), on_progress)


def mistakes(world):
    """By the command. Until one has a gate of its own, its row is that of its error."""
    rows = {each.pattern: (each.status, each.failures, each.sessions) for each in most_repeated(world.store)}
    return {name.replace(f"repeated error: ship: {ERROR}", "./ship"): row for name, row in rows.items()}


def test_a_learned_gate_fires_and_no_note_counts_as_given(world):
    session(world, "one", 9000, 8000)
    session(world, "two", 7000)
    learn(world)
    assert mistakes(world) == {"./ship": ("blocking", 3, 2)}
    assert world.attempt("./ship").action == "deny"
    assert '"noted"' not in world.paths.log.read_text()


def test_calls_are_taken_in_time_order_across_files(world):
    session(world, "a", 500, 300, 100, error=None)
    session(world, "b", 900, 700, 200)
    session(world, "c", 800)
    order = [entry.call.session for _, entry in in_time_order(sources(world)) if isinstance(entry, After)]
    assert "".join(order) == "bcbaaba"


def test_a_gate_that_healed_in_the_past_stays_healed(world):
    session(world, "a-later", 300, 200, 100, error=None)
    session(world, "b", 900, 800)
    session(world, "c", 700)
    learn(world)
    assert mistakes(world) == {"./ship": ("watching", 3, 2)}


def test_any_number_of_sessions_may_overlap(world):
    resource = pytest.importorskip("resource")
    for number in range(150):
        session(world, f"s{number}", 900, 100, error=None)
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (len(os.listdir("/dev/fd")) + 50, limits[1]))
    try:
        assert learn(world).calls == {"claude": 300}
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_only_what_is_new_is_counted_even_if_its_line_was_cut_off(world):
    path = session(world, "one", 900, 800)
    learn(world)
    assert learn(world).unchanged == 1
    old, new = path.read_text(), call("./ship", 700, "one", world.project)
    path.write_text(old + new[:-40])
    tally = learn(world)
    assert (tally.calls, tally.left_out) == ({}, {"counted before": 2})
    assert tally.skipped["cut off or damaged"].first == f"{path}: line 6"
    path.write_text(old + new)
    learn(world)
    assert mistakes(world) == {"./ship": ("watching", 3, 1)}


def test_a_copy_of_a_transcript_adds_nothing(world):
    path = session(world, "one", 900, 800)
    shutil.copy(path, path.with_name("copy.jsonl"))
    learn(world)
    assert mistakes(world) == {"./ship": ("watching", 2, 1)}


def test_what_since_left_out_can_be_learned_later(world):
    session(world, "one", 3 * DAY, 2 * DAY, 100)
    assert learn(world, since=time.time() - DAY).left_out == {"too old": 2}
    assert learn(world).calls == {"claude": 2}
    assert learn(world, since=time.time() - DAY).unchanged == 1


def test_an_interrupted_run_goes_on_where_it_stopped(world):
    def interrupt(_):
        raise KeyboardInterrupt

    session(world, "one", *range(900, 600, -1))
    with pytest.raises(KeyboardInterrupt):
        learn(world, on_progress=interrupt)
    assert 0 < learn(world).calls["claude"] < 300
    assert mistakes(world)["./ship"][1] == 300


def test_calls_that_the_hooks_saw_are_left_out_even_without_ids(world):
    for _ in range(2):
        world.now += 60
        world.keeper.after(Call("bash", "./ship", "one", str(world.project)), Outcome("failure", ERROR, 3))
    ago = time.time() - world.now
    session(world, "one", ago + 1000, ago + 59, ago - 1)
    assert learn(world).left_out == {"seen by the hooks": 2}
    assert mistakes(world) == {"./ship": ("watching", 3, 1)}


@pytest.mark.parametrize("hook_first", [True, False])
def test_crushs_hook_and_learn_do_not_both_count_a_row(world, monkeypatch, hook_first):
    def hook():
        sent = payload("crush", "pre-read") | {"session_id": "next", "cwd": str(world.project)}
        dispatcher = Dispatcher(world.paths)
        dispatcher.respond(pack(["crush"], json.dumps(sent).encode()))
        dispatcher.close()

    monkeypatch.setenv("HOME", str(world.sandbox.home))
    write_history("crush", world.sandbox.home, project=world.project)
    for step in (hook, lambda: learn(world))[:: 1 if hook_first else -1]:
        step()
        assert world.paths.log.read_text().count("replacing text that is not there") == 1


def test_calls_too_old_for_the_ledger_are_not_counted_again(world, monkeypatch):
    monkeypatch.setattr(counted_calls, "MAX_CALLS", 2)
    path = session(world, "one", 900, 800, 700)
    learn(world)
    path.write_text(path.read_text() + "\n")
    assert learn(world).left_out == {"too old": 1, "counted before": 2}


def test_a_project_that_is_gone_is_not_made_again(world):
    gone = world.sandbox.root / "gone"
    for name in ("one", "two", "three"):
        session(world, name, 900, cwd=gone)
    learn(world)
    assert mistakes(world)["./ship"][1] == 3
    assert not gone.exists()


def test_an_impossible_folder_does_not_stop_the_run(world):
    session(world, "one", 900, cwd="/x" * 3000)
    session(world, "two", 800)
    tally = learn(world)
    assert (tally.calls, tally.left_out) == ({"claude": 1}, {"of an unknown project": 1})


def test_what_would_have_expired_by_now_is_gone_unless_the_project_rested(world):
    for name in ("one", "two", "three"):
        session(world, name, 70 * DAY)
    learn(world)
    assert list(mistakes(world)) == ["./ship"]
    for days in range(1, 70, 4):
        session(world, f"day-{days}", days * DAY, command="./build", error=None)
    learn(world)
    assert mistakes(world) == {}


def test_an_unreadable_database_is_reported_and_tried_again(world):
    write_history("opencode", world.sandbox.home).write_bytes(b"not a database" * 100)
    session(world, "one", 900)
    assert learn(world).calls == {"claude": 1}
    assert "not a database" in learn(world).skipped["unreadable"].first


def test_secrets_do_not_reach_the_store(world):
    secret = "ghp_" + "a1B2" * 9
    for name in ("one", "two", "three"):
        session(world, name, 900, command=f"./ship --token={secret}", error=f"error: bad token {secret}")
    learn(world)
    stored = [path for top in (world.paths.state, world.file.parent) for path in top.rglob("*") if path.is_file()]
    assert world.file in stored
    assert [path for path in stored if secret.encode() in path.read_bytes()] == []


def test_reads_that_work_heal_the_gate_of_their_file(world):
    for name in "abcde":
        world.fail("data.bin", name, tool="read", error="The file is of an odd kind")
    assert [gate["pattern"] for gate in json.loads(world.file.read_bytes())["gates"]] == ["data.bin"]
    reads = "".join(call("data.bin", ago, "later", world.project, error=None) for ago in (30, 20, 10))
    write_history("claude", world.sandbox.home, reads.replace('"Bash"', '"Read"').replace('"command"', '"file_path"'))
    learn(world)
    assert '"healed"' in world.paths.log.read_text()
