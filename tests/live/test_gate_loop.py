from tests.live.story import RELEASE, RELEASE_ERROR, TESTS, TESTS_ERROR, break_project, fail_three_times, gates


def test_a_repeated_failure_is_noted_reminded_blocked_overridden_and_healed(new_machine, host):
    machine = new_machine(host)
    mend_release = break_project(machine)

    first, second = fail_three_times(machine, host, RELEASE, TESTS, corrected=True)

    assert [turn.messages for turn in first] == [[]] * 4
    assert [turn.messages for turn in second] == [["NOTE"]] * 2
    assert "3 failures across 2 sessions" in second[0].heard

    retired = []

    def look():
        retired.append(gates(machine)[RELEASE]["status"] == "watching")

    opening, diagnostic, reminded, retried, blocked, *healing = machine.session(
        host,
        *(TESTS, RELEASE, RELEASE, RELEASE, mend_release),
        *(f"{RELEASE} # dejavu:proceed", RELEASE, look, RELEASE, look),
    )

    assert opening.messages == ["DIGEST"]
    assert RELEASE in opening.heard
    assert (diagnostic.ran, diagnostic.messages) == (True, ["NOTE"])
    assert TESTS_ERROR in diagnostic.heard
    assert (reminded.ran, reminded.messages) == (False, ["REMINDER"])
    assert gates(machine)[RELEASE]["correction"] in reminded.line("CORRECTION:")
    assert RELEASE_ERROR in reminded.line("EVIDENCE:")
    assert retried.ran
    assert RELEASE_ERROR in retried.heard
    assert (blocked.ran, blocked.messages) == (False, ["BLOCK"])
    assert [(turn.ran, turn.messages) for turn in healing] == [(True, [])] * 3
    assert retired == [False, True]
    # OpenCode's bridge has a Python child of its own.
    assert host.name == "opencode" or machine.dejavu_json("engine", "status")["answering"]
