"""The report: what it credits dejavu with, and how it says so."""

import re
from dataclasses import replace

import pytest

from dejavu.core import Outcome
from dejavu.core._model.calls import Abilities
from dejavu.core._settings import Settings
from dejavu.core._store import EventLog, effects
from tests.adapters import write_history
from tests.core.fixes.lesson import teach
from tests.core.learn.test_learner import call
from tests.world import ERROR

NO_PYTHON = "bash: python: command not found"
NOTHING = "credited with nothing"


@pytest.fixture
def taught(world):
    """`python3` is a proven fix for `python`, and the counts start from nothing."""
    world.settings = Settings(mode="observe")
    teach(world, "python a.py", NO_PYTHON, "python3 a.py")
    world.settings = Settings()
    return world


def ask(world, line, session="now"):
    world.now += 1
    return world.keeper.before(world.call(line, session), Abilities(rewrites=True))


def counted(report, act):
    return {name: count for name, count in report["calls"][act].items() if count}


def pass_sessions(world, count, failing=None):
    for _ in range(count):
        world.now += 1
        session = f"later-{world.now}"
        world.digest(session)
        if failing:
            world.fail(failing, session, error="")


def assert_no_credit(cli):
    report = cli.json("report")
    assert [counted(report, act) for act in ("fixed", "stopped", "noted")] == [{}, {}, {}]
    assert (report["sessions_briefed"], report["estimate"]["turns"], report["estimate"]["minutes"]) == (0, 0, 0)
    assert {gate["verdict"] for gate in report["gates"]} == {"too-little-data"}
    assert NOTHING in cli("report").stdout


def test_an_empty_store_says_how_to_begin(world, cli):
    text = cli("report").stdout
    assert NOTHING in text
    assert "learn`" in text


def test_after_learn_alone_nothing_is_credited(world, cli):
    for number in range(40):
        ago, name = 90_000 - 1_000 * number, f"session-{number}"
        command, error = ("ship prod", ERROR) if number < 3 else ("make all", None)
        history = "".join(call(command, ago - each, name, world.project, error) for each in range(3))
        write_history("claude", world.sandbox.home, history, name=name)
    cli("learn")
    assert_no_credit(cli)
    # Nor does a first message earn the quiet sessions that came before it.
    assert world.attempt("ship prod").action == "deny"
    assert cli.json("report")["verdicts"]["rarer"] == 0


def test_in_observe_mode_nothing_is_credited(taught, cli):
    taught.settings = Settings(mode="observe", autofix=True)
    ask(taught, "python a.py")
    taught.fail("python a.py", error=NO_PYTHON, code=127)
    taught.succeed("python3 a.py")
    pass_sessions(taught, 30)
    assert_no_credit(cli)


def test_sessions_that_were_told_nothing_do_not_make_a_gate_rarer(world, cli):
    world.promote("ship prod")
    world.attempt("ship prod")
    pass_sessions(world, 30)
    (gate,) = cli.json("report")["gates"]
    assert (gate["after"]["sessions"], gate["verdict"]) == (1, "too-little-data")


def test_failures_per_session_before_and_after_agents_were_told(world, cli):
    world.correct(world.promote("ship prod", error=""))
    world.correct(world.promote("announce all", error=""))
    pass_sessions(world, 4, failing="announce all")
    assert {gate["verdict"] for gate in cli.json("report")["gates"]} == {"too-little-data"}
    pass_sessions(world, 16, failing="announce all")
    report = cli.json("report")
    announce, ship = report["gates"]
    assert ship["before"] == {"failures": 3, "sessions": 3, "per_session": 1.0}
    assert ship["after"] == {"failures": 0, "sessions": 20, "per_session": 0.0}
    assert (ship["verdict"], announce["verdict"], report["sessions_briefed"]) == ("rarer", "no-better", 20)
    assert [gate["failures"] for gate in report["top_patterns"]] == [23, 3]
    assert "1.00 (3 in 3 sessions) before, 0.00 (0 in 20 sessions) after" in cli("report").stdout


def test_a_session_is_briefed_once_however_often_it_is_compacted(taught, cli):
    assert taught.digest("long") == taught.digest("long") != ""
    report = cli.json("report")
    assert (report["sessions_briefed"], report["gates"][0]["after"]["sessions"]) == (1, 1)


@pytest.mark.parametrize(
    ("next_calls", "ending"),
    [
        ([("python3 a.py", None)], "worked"),
        ([("ls", None), ("cat b.py", "cat: b.py: No such file"), ("python3 a.py | tail", None)], "worked"),
        ([("python3 a.py", "ValueError: no")], "failed"),
        ([("python a.py", NO_PYTHON), ("git status", None)], "failed_alike"),
        ([("python a.py", None)], "worked_unchanged"),
        ([("python a.py 2>&1 # dejavu:proceed", None)], "worked_unchanged"),
        ([("apt-get install python-is-python3", None), ("python a.py", None)], "worked"),
        ([("source venv/bin/activate && python a.py", None)], "worked"),
        ([("ls", None), ("python3 other.py", None)], "not_seen"),
    ],
)
def test_what_follows_a_denial(taught, cli, next_calls, ending):
    assert ask(taught, "python a.py").action == "deny"
    taught.succeed("python3 a.py", "another session")
    for line, error in next_calls:
        taught.report(Outcome("failure", error, 1) if error else Outcome("success", "", 0), line)
    report = cli.json("report")
    is_wrong = ending == "worked_unchanged"
    assert counted(report, "stopped") == {"total": 1, ending: 1}
    assert (report["wrong"]["total"], report["estimate"]["turns"]) == (is_wrong, -is_wrong)


def test_an_attempt_long_afterwards_is_not_credited(taught, cli):
    ask(taught, "python a.py")
    taught.now += 1_000
    taught.succeed("python3 a.py")
    assert counted(cli.json("report"), "stopped") == {"total": 1, "not_seen": 1}


def test_every_denial_of_a_call_that_then_works_was_wrong(world, cli):
    key = world.promote("ship prod")
    world.block("ship prod")
    world.attempt("ship prod")
    world.succeed("ship prod # dejavu:proceed")
    assert counted(cli.json("report"), "stopped") == {"total": 3, "failed_alike": 1, "worked_unchanged": 2}
    assert f"2  {key}  ship prod: stopped, but then worked unchanged" in cli("report").stdout


@pytest.mark.parametrize(
    ("outcome", "ending", "turns"),
    [
        (Outcome("success", "", 0), "worked", 1),
        (Outcome("failure", "ValueError: no", 1), "failed", 0),
        (Outcome("failure", "bash: python3: command not found", 127), "failed_alike", -1),
        (Outcome("aborted", "The user said no."), "refused", -1),
    ],
)
def test_what_follows_a_rewrite(taught, cli, outcome, ending, turns):
    taught.settings = Settings(autofix=True)
    taught.report(outcome, ask(taught, "python b.py").command)
    report = cli.json("report")
    assert counted(report, "fixed") == {"total": 1, ending: 1}
    assert (report["estimate"]["turns"], report["wrong"]["total"]) == (turns, turns < 0)
    assert "Estimate, not a measurement" in cli("report").stdout


def test_calls_sent_together_or_reported_twice_each_count_once(taught, cli):
    taught.settings = Settings(autofix=True)
    calls = [taught.call("python a.py"), taught.call("python b.py")]
    ran = [replace(each, subject=taught.keeper.before(each, Abilities(rewrites=True)).command) for each in calls * 2]
    for each in ran:
        taught.keeper.after(each, Outcome("success", "", 0))
    assert counted(cli.json("report"), "fixed") == {"total": 2, "worked": 2}


def test_what_follows_a_note(taught, cli):
    taught.settings = Settings(mode="notes")
    assert taught.fail("python a.py", error=NO_PYTHON, code=127).action == "note"
    taught.succeed("python3 a.py")
    assert counted(cli.json("report"), "noted") == {"total": 1, "worked": 1}


@pytest.mark.parametrize(
    ("next_call", "ending", "minutes"),
    [("python3 -m http.server > log 2>&1 &", "worked", 2), ("python3 -m http.server", "worked_unchanged", 0)],
)
def test_a_stopped_hang_saves_minutes_unless_it_returns(world, cli, next_call, ending, minutes):
    assert ask(world, "python3 -m http.server").action == "deny"
    world.succeed(next_call)
    report = cli.json("report")
    assert (counted(report, "stopped"), report["estimate"]["minutes"]) == ({"total": 1, ending: 1}, minutes)


def test_a_rule_is_counted_like_a_gate(world, cli):
    cli("rule", "add", "npm install", "--use", "pnpm add")
    ask(world, "npm install zod", "obeys")
    world.succeed("pnpm add zod", "obeys")
    ask(world, "npm install zod", "insists")
    world.succeed("npm install zod # dejavu:proceed", "insists")
    assert counted(cli.json("report"), "stopped") == {"total": 2, "worked": 1, "worked_unchanged": 1}
    assert "npm install: stopped by a rule, but then run regardless" in cli("report").stdout


def test_it_says_how_many_calls_autofix_would_have_fixed(taught, cli):
    twice = taught.call("python a.py")
    for each in (twice, twice, taught.call("python b.py"), taught.call("python c.py # dejavu:proceed")):
        taught.keeper.before(each, Abilities(rewrites=True))
    taught.attempt("python d.py", "a host that cannot rewrite")
    assert cli.json("report")["autofix"] == {"on": False, "would_have_fixed": 2}
    assert "It would have fixed 2 calls here" in cli("report").stdout
    assert "would have fixed" not in cli("report", env={"DEJAVU_AUTOFIX": "1"}).stdout


def test_the_counts_outlast_the_log_and_the_cap(taught, cli, monkeypatch):
    ask(taught, "python a.py")
    taught.succeed("python a.py")
    before = cli.json("report")
    for file in EventLog(taught.paths).files:
        file.unlink()
    monkeypatch.setattr(effects, "MAX_ROWS", 0)
    taught.now += 3_600
    taught.succeed("ls")
    after = cli.json("report")
    assert (after["calls"], after["wrong"]["total"]) == (before["calls"], 1)
    with taught.store.transaction() as database:
        assert database.execute("SELECT DISTINCT key FROM effects").fetchall() == [("",)]
        assert database.execute("SELECT * FROM told_gates").fetchall() == []


def test_what_waits_for_the_next_call_holds_no_text_of_the_command(taught):
    ask(taught, "python quarterly.py --to margaret")
    awaited = taught.store.notebook(lambda: taught.now).get("now\0awaited")
    assert "stopped" in awaited
    assert not re.search("python|quarterly|margaret", awaited)


def test_a_fix_and_its_cause_are_listed_once(world, cli):
    teach(world, "pytest a", "bash: pytest: command not found", "uv run pytest a")
    assert [gate["title"] for gate in cli.json("report")["top_patterns"]] == ["missing program: pytest"]


def test_a_review_flag_is_shown(world, cli):
    world.promote("ship prod")
    world.block("ship prod")
    for _ in range(10):
        world.attempt("ship prod")
    assert "needs review" in cli("report").stdout


def test_the_page_is_self_contained_and_keeps_text_as_text(world):
    world.promote("ship prod")
    markup = "</p><script>alert(1)</script>{{ 7 * 7 }}"
    world.rewrite(lambda gates: gates[0].update(correction=markup))
    world.attempt("ship prod")
    world.sandbox.dejavu("rule", "add", "echo '<script>'")
    world.attempt("echo '<script>'")
    world.succeed("echo '<script>' # dejavu:proceed")
    world.sandbox.dejavu("report", "--html", "report.html")
    page = (world.project / "report.html").read_text("utf-8")
    assert "&lt;script&gt;alert(1)&lt;/script&gt;{{ 7 * 7 }}" in page
    assert re.search("&lt;script&gt;.{0,5}</code>: stopped by a rule", page)
    assert not re.search(r"<script|<link|src=|https?://", page)
    assert "prefers-color-scheme: dark" in page
