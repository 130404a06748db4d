from dejavu.core.hosts import After
from tests.adapters import read_history
from tests.live.hosts import CLAUDE, GEMINI
from tests.live.model import SUBAGENT_TASK
from tests.live.story import CORRECTION, RELEASE, break_project, fail_three_times


def test_a_subagent_is_given_the_digest_and_a_reminder_of_its_own(new_machine, host):
    machine = new_machine(*{CLAUDE, host})
    break_project(machine)
    # It starts fastest.
    fail_three_times(machine, CLAUDE, RELEASE, corrected=True)

    def wait_for_the_subagent():
        machine.model.script.subagent.ended.wait(60)

    steps = (RELEASE, "echo parent", host.subagent(SUBAGENT_TASK), wait_for_the_subagent)
    opening, reminded, *_ = machine.session(host, *steps, subagent=[RELEASE, "echo child"])

    its_opening, its_try, _ = machine.model.script.subagent.turns
    for turn in (opening, its_opening):
        assert turn.messages == ["DIGEST"]
        assert CORRECTION in turn.heard
    assert reminded.messages == ["REMINDER"]
    # Its hooks do not say which agent makes a call.
    if host is not GEMINI:
        assert (its_try.ran, its_try.messages) == (False, ["REMINDER"])
    past = {each.call.subject: each.call for each in read_history(host.name, machine.home) if isinstance(each, After)}
    assert past["echo child"].session == past["echo parent"].session
    assert (bool(past["echo child"].agent), bool(past["echo parent"].agent)) == (True, False)
