"""A person who moves from OpenCode 1 to OpenCode 2."""

from tests.live.hosts import OPENCODE, OPENCODE2
from tests.live.machine import HOST_PROGRAMS
from tests.live.story import RELEASE, break_project
from tests.opencode.bridge import put_first_bridge


def test_the_first_releases_bridge_works_in_1_and_is_repaired_for_2_whose_history_counts(new_machine):
    machine = new_machine(OPENCODE)
    break_project(machine)
    put_first_bridge(machine.home)
    machine.session(OPENCODE, RELEASE, RELEASE)
    assert {gate["failures"] for gate in machine.dejavu_json("gates", "--all")} == {2}

    (machine.tools / "opencode").symlink_to(HOST_PROGRAMS / OPENCODE2.program)
    in_the_background = OPENCODE2.shell(RELEASE, background=True)
    machine.session(OPENCODE2, in_the_background, "sleep 1")
    assert {gate["failures"] for gate in machine.dejavu_json("gates", "--all")} == {2}
    assert "does not load" in " ".join(machine.dejavu("doctor", check=False).stdout.split())

    machine.dejavu("doctor", "--repair")
    machine.dejavu("learn")
    _, reminded = machine.session(OPENCODE2, RELEASE)

    assert (reminded.ran, reminded.messages) == (False, ["REMINDER"])
    assert "3 failures across 2 sessions" in reminded.heard
