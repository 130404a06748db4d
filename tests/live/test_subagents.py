from tests.live.hosts import CLAUDE
from tests.live.model import SUBAGENT_TASK
from tests.live.story import CORRECTION, RELEASE, break_project, fail_three_times


def test_a_subagent_is_given_the_digest(new_machine, host):
    machine = new_machine(*{CLAUDE, host})
    break_project(machine)
    # It starts fastest.
    fail_three_times(machine, CLAUDE, RELEASE, corrected=True)

    def wait_for_the_subagent():
        machine.model.script.subagent.ended.wait(60)

    opening, *_ = machine.session(host, host.subagent(SUBAGENT_TASK), wait_for_the_subagent)

    for turn in (opening, machine.model.script.subagent.turns[0]):
        assert turn.messages == ["DIGEST"]
        assert CORRECTION in turn.heard
