"""A comment for dejavu takes a line past dejavu, and never past the host's own rules."""

from tests.live.hosts import CODEX, GEMINI


def test_a_program_that_the_host_denies_stays_denied_with_a_comment(new_machine, host):
    machine = new_machine(host)
    for name in ("survey", "acmectl"):
        machine.add_program(name, "true")
    machine.dejavu("rule", "add", "survey all")
    flags = host.restrict(machine, allowed="survey", denied="acmectl", asked="bundle")
    past_the_rule = ("echo dejavu:proceed", "survey all") if host is CODEX else ("survey all # dejavu:proceed",)
    # Gemini CLI would refuse the backticks.
    noted = ("survey one # dejavu:note Use `survey one`.",) if host is GEMINI else ()

    _, denied, blocked, *let_through = machine.session(
        host, "acmectl wipe # dejavu:proceed", "survey all", *past_the_rule, *noted, flags=flags
    )

    assert (denied.ran, denied.messages) == (False, [])
    assert (blocked.ran, blocked.messages) == (False, ["BLOCK"])
    assert ("# dejavu:" in blocked.heard) == (host is not CODEX)
    assert all(turn.ran for turn in let_through[host is CODEX :])
