import gzip
import json

import pytest

from dejavu.core import DejavuError
from dejavu.core._replay import read_trace, replay, trace


def call(session, command="ship now", *, day=1, **fields):
    return {
        "ts": f"2026-03-{day:02}T12:00:00.000Z",
        "session": session,
        "project": "shop",
        "cwd": "/home/ana/shop",
        "tool": "bash",
        "command": command,
        "exit": 1,
        "failed": True,
        "aborted": False,
        "output": "error: the release channel is frozen",
    } | fields


WORKED = {"exit": 0, "failed": False, "output": ""}
PROMOTION = [call("one"), call("one"), call("two")]


def write(path, calls):
    path.write_text("".join(json.dumps(each) + "\n" for each in calls), "utf-8")
    return path


@pytest.fixture
def said(tmp_path):
    def play(calls):
        decisions = replay(read_trace(write(tmp_path / "trace.jsonl", calls)))
        return [played.decision.message.partition(":")[0].removeprefix("[dejavu] ") for played in decisions]

    return play


def test_decisions_and_summary_from_the_command(sandbox):
    marker = sandbox.root / "ran"
    calls = [*PROMOTION, call("three"), call("three", **WORKED), call("three", f"touch {marker}", **WORKED)]
    plain = write(sandbox.root / "trace.jsonl", calls)
    packed = sandbox.root / "trace.jsonl.gz"
    packed.write_bytes(gzip.compress(plain.read_bytes()))

    decisions = [json.loads(line) for line in sandbox.dejavu("replay", "--decisions", packed).stdout.splitlines()]
    assert [(each["line"], each["action"]) for each in decisions] == [(4, "deny"), (5, "deny")]
    assert decisions[0]["message"].startswith("[dejavu] REMINDER")
    assert sandbox.dejavu_json("replay", plain, env={"DEJAVU_MODE": "off"}) == {
        "sessions": 3,
        "calls": 6,
        "shell_calls": 6,
        "failures": 4,
        "denials": 2,
        "denials_of_successes": 1,
        "notes": 0,
        "rewrites": 0,
        "rewrites_of_successes": 0,
    }
    assert "2  denials\n" in sandbox.dejavu("replay", plain).stdout
    assert not marker.exists()
    assert list(sandbox.home.iterdir()) == []


def test_a_bad_line_is_reported_with_its_number(sandbox):
    path = write(sandbox.root / "trace.jsonl", [call("one"), call("one", ts="yesterday")])
    done = sandbox.dejavu("replay", path, check=False)
    assert done.returncode == 1
    assert "line 2: ts: " in done.stderr
    assert "Traceback" not in done.stderr


def test_a_denial_does_not_know_the_outcome(said):
    assert said([*PROMOTION, call("three", **WORKED)])[-1] == "REMINDER"


def test_a_recorded_failure_after_a_denial_does_not_count_against_the_gate(said):
    sessions = [f"later {number}" for number in range(4)]
    retries = [call(session) for session in sessions for _ in range(3)]
    assert set(said([*PROMOTION, *retries])[3::3]) == {"REMINDER"}
    assert "BLOCK" not in said([*PROMOTION, *retries])


def test_rewrites_and_digests_are_printed_when_asked_for(sandbox):
    missing = {"exit": 127, "output": "bash: pytest: command not found"}
    lesson = [each for s in "ab" for each in (call(s, "pytest", **missing), call(s, "uv run pytest", **WORKED))]
    trace = write(
        sandbox.root / "trace.jsonl", [*lesson, call("c", "pytest x", **missing), call("c", "pytest", **missing)]
    )
    printed = sandbox.dejavu("replay", "--decisions", "--autofix", "--digests", trace).stdout.splitlines()
    last = [(each["line"], each["action"], each.get("command")) for each in map(json.loads, printed)][-3:]
    assert last == [(5, "digest", None), (5, "rewrite", "uv run pytest x"), (6, "rewrite", "uv run pytest")]


def test_the_traces_clock_expires_a_gate(said):
    dates = [f"2026-{month:02}-{day:02}T00:00:00Z" for month in (6, 7, 8) for day in range(1, 30, 5)]
    work = [call(date, "make", ts=date, **WORKED) for date in dates]
    assert said([*PROMOTION, call("three", ts=dates[-1])])[-1] == "REMINDER"
    assert said([*PROMOTION, *work, call("three", ts=dates[-1])])[-1] == ""


def test_aborted_calls_and_background_jobs_are_no_evidence(said):
    assert said([call(session, aborted=True) for session in "abcd"]) == [""] * 4
    started = call("two", exit=None, failed=False, output="Command running in background with ID: a")
    assert said([*PROMOTION[:2], started, call("two"), call("three")])[-1] == "REMINDER"


def test_this_machines_programs_are_not_consulted(said):
    calls = [call(session, "sh a", output="bash: sh: command not found") for session in "abcd"]
    assert said(calls)[-1] == "REMINDER"


def test_projects_go_by_name_and_not_by_folder(said):
    calls = [call(session, "./ship", cwd=f"/worktrees/{session}") for session in "abcd"]
    assert said([*calls, call("e", "./ship", project="other")])[3:] == ["REMINDER", ""]


def test_a_bom_crlf_and_blank_lines_keep_the_numbers(tmp_path):
    path = tmp_path / "trace.jsonl"
    line = json.dumps(call("one", cwd=None, output="cut \ud83d"))
    path.write_bytes(f"\ufeff{line}\r\n\r\n{line}".encode())
    assert [played.line for played in replay(read_trace(path))] == [1, 3]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('{"ts": ', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "dictionary"),
        (json.dumps(call("one", None)), "needs a command"),
        (json.dumps(call("one", tool="web")), "tool"),
        ("x" * 200_001, "longer than"),
    ],
    ids=lambda value: value[:15],
)
def test_each_kind_of_bad_line(tmp_path, monkeypatch, line, problem):
    monkeypatch.setattr(trace, "MAX_LINE_BYTES", 200_000)
    path = tmp_path / "trace.jsonl"
    path.write_text(f"{json.dumps(call('one'))}\n{line}\n")
    with pytest.raises(DejavuError, match=f"line 2: .*{problem}"):
        list(read_trace(path))


def test_bytes_that_are_not_utf8_are_reported_with_their_line(tmp_path):
    path = tmp_path / "trace.jsonl"
    path.write_bytes(json.dumps(call("one")).encode() + b'\n{"session": "\xff"}\n')
    with pytest.raises(DejavuError, match="line 2: "):
        list(read_trace(path))


def test_a_cut_off_archive(tmp_path):
    path = tmp_path / "trace.jsonl.gz"
    path.write_bytes(gzip.compress(json.dumps(call("one")).encode())[:-9])
    with pytest.raises(DejavuError, match="cannot be read past line 0"):
        list(read_trace(path))
