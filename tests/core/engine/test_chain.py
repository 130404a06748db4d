"""Remind, retry, block, and the ways out."""

import pytest

from dejavu.core import Call, Outcome
from dejavu.core._settings import Settings
from tests.world import DAY, ERROR


def test_three_failures_over_two_sessions_promote_in_silence(world):
    assert world.fail("ship prod", "one").action == "none"
    assert world.fail("ship prod", "one").action == "none"
    assert not world.file.parent.exists()
    assert world.fail("ship prod", "two").action == "none"
    assert [(entry["pattern"], entry["status"]) for entry in world.entries()] == [("ship prod", "blocking")]


def test_the_third_block_in_a_row_says_to_stop_and_report(world):
    world.promote("ship prod")
    world.block("ship prod")
    said = [world.attempt("ship prod").message for _ in range(3)]
    assert ["Report the error to the user" in message for message in said] == [False, True, True]
    assert "dejavu:proceed" not in said[-1]


def test_one_session_alone_promotes_nothing(world):
    for _ in range(6):
        world.fail("ship prod", "one")
    assert world.attempt("ship prod", "two").action == "none"


def test_the_whole_chain(world):
    key = world.promote("ship prod")
    reminder = world.attempt("ship prod")
    assert (reminder.action, reminder.key) == ("deny", key)
    heading, correction, evidence, way_out, _ = reminder.message.splitlines()
    assert correction.startswith("CORRECTION: `ship prod` has had this same error in 2 sessions")
    assert heading.startswith("[dejavu] REMINDER")
    assert evidence.startswith("EVIDENCE: 3 failures across 2 sessions")
    assert ERROR in evidence
    assert "# dejavu:proceed" in way_out

    assert world.attempt("ship prod").action == "none"
    assert world.fail("ship prod").action == "none"
    assert world.attempt("ship prod").message.startswith("[dejavu] BLOCK")
    assert world.attempt("ship prod # dejavu:proceed").action == "none"
    world.fail("ship prod # dejavu:proceed")
    assert world.attempt("ship prod").message.startswith("[dejavu] BLOCK")
    assert [event["type"] for event in world.events() if event["key"] == key][4:] == [
        "reminded",
        "detected",
        "recurred-after-gate",
        "blocked",
        "override",
        "detected",
        "recurred-after-gate",
        "blocked",
    ]


def test_a_parallel_burst_is_all_reminded_and_counted_once(world):
    key = world.promote("ship prod")
    burst = [world.attempt("ship prod", wait=0.1) for _ in range(5)]
    assert all("REMINDER" in decision.message for decision in burst)
    assert world.gate(key).record.reminders == 1
    assert world.attempt("ship prod").action == "none"


def test_a_successful_retry_clears_the_chain(world):
    key = world.promote("ship prod")
    world.attempt("ship prod")
    world.succeed("ship prod")
    assert world.status(key) == "reminding"
    world.fail("ship prod")
    assert world.attempt("ship prod").action == "none"


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.edit(),
        lambda world: world.edit(session="another window"),
        lambda world: world.succeed("sed -i s/a/b/ settings.ini"),
        lambda world: world.succeed("pip install shiplib"),
        lambda world: setattr(world, "now", world.now + DAY),
    ],
)
def test_a_block_lifts(world, change):
    world.promote("ship prod")
    world.block("ship prod")
    change(world)
    assert world.attempt("ship prod").action == "none"


def test_a_failed_edit_or_a_read_lifts_nothing(world):
    world.promote("ship prod")
    world.block("ship prod")
    world.fail("notes.txt", tool="edit", error="String to replace not found in file.", code=None)
    world.succeed("notes.txt", tool="read")
    world.succeed("git status")
    assert "BLOCK" in world.attempt("ship prod").message


def test_iterating_is_no_recurrence_and_no_block(world):
    key = world.promote("ship prod")
    world.attempt("ship prod")
    for _ in range(4):
        world.edit()
        world.fail("ship prod")
        assert world.attempt("ship prod").action == "none"
    assert world.gate(key).round.recurrences.count == 0
    world.fail("ship prod")
    assert "BLOCK" in world.attempt("ship prod").message


def test_a_changed_error_is_progress(world):
    world.promote("ship prod")
    world.attempt("ship prod")
    world.fail("ship prod", error="error: the signing step was refused")
    assert world.attempt("ship prod").action == "none"


def test_the_chain_is_stored_for_each_session(world):
    world.promote("ship prod")
    world.block("ship prod")
    world.keeper.session_ended("now")
    world.store.close()
    assert "BLOCK" in world.attempt("ship prod").message
    assert "REMINDER" in world.attempt("ship prod", "other").message


@pytest.mark.parametrize(
    "line", ["echo dejavu:proceed; ship prod", "echo '# dejavu:proceed'; ship prod", "ship prod # dejavu:proceeding"]
)
def test_only_a_real_comment_overrides(world, line):
    world.promote("ship prod")
    assert world.attempt(line).action == "deny"


def test_a_call_that_meets_two_gates_is_reminded_once(world):
    world.promote("ship prod")
    world.promote("ship prod && announce")
    assert world.attempt("ship prod && announce").action == "deny"
    assert world.attempt("ship prod && announce").action == "none"


def test_a_retry_inside_a_chain_leads_to_a_block_too(world):
    world.promote("ship prod")
    world.block("ship prod && announce")


def test_a_retry_that_fails_behind_a_pipe_leads_to_a_block(world):
    world.promote("ship prod")
    assert world.attempt("ship prod 2>&1 | tail -5").action == "deny"
    world.succeed("ship prod 2>&1 | tail -5", output=ERROR)
    assert "BLOCK" in world.attempt("ship prod").message


def test_one_call_reported_twice_gets_one_verdict_and_counts_once(world):
    key = world.promote("ship prod")
    call = world.call("ship prod")
    first = world.keeper.before(call)
    world.now += 1
    assert world.keeper.before(call).message == first.message
    for _ in range(2):
        world.keeper.after(call, Outcome("failure", ERROR, 1))
    assert (world.gate(key).evidence.failures, world.gate(key).record.reminders) == (4, 1)


def test_without_ids_an_attempt_between_two_reports_makes_them_two_calls(world):
    call, outcome = Call("bash", "ship prod", "one", str(world.project)), Outcome("failure", ERROR, 1)
    for _ in range(2):
        world.keeper.before(call)
        world.keeper.after(call, outcome)
        world.keeper.after(call, outcome)
    assert [gate.evidence.failures for gate in world.commands()] == [2]


@pytest.mark.parametrize(("mode", "denies", "notes"), [("enforce", 1, 1), ("notes", 0, 1), ("observe", 0, 0)])
def test_the_mode_sets_how_much_is_said(world, mode, denies, notes):
    world.correct(world.promote("ship prod"))
    world.settings = Settings(mode=mode, invite_notes=False)
    assert (world.attempt("ship prod", "a").action == "deny") == denies
    assert (world.fail("ship prod", "b").action == "note") == notes
    assert bool(world.digest()) == notes
    assert world.commands()[0].evidence.failures == 4


def test_off_touches_nothing(world):
    world.settings = Settings(mode="off")
    world.promote("ship prod")
    assert (world.attempt("ship prod").action, world.digest()) == ("none", "")
    assert not world.paths.state.exists()


def test_debug_logs_each_reason(world):
    world.settings = Settings(debug=True)
    world.attempt("ship prod")
    assert [event["reason"] for event in world.events("debug")] == ["it meets no gate"]


def test_an_oversized_command_is_passed_through_and_logged(world):
    world.promote("ship prod")
    assert world.attempt("ship prod # " + "é" * 33_000).action == "none"
    assert "64 KiB" in world.events("degraded")[0]["reason"]
