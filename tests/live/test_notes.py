"""A note goes from one session to the next one's context, and takes no line past the host's own rules."""

from tests.live import dialects
from tests.live.hosts import CODEX

TEXT = "Run `survey one`; the others don't work."


def test_a_note_reaches_the_next_session(new_machine, host, monkeypatch):
    machine = new_machine(host)
    del machine.env["DEJAVU_INVITE_NOTES"]
    for name in ("survey", "acmectl"):
        machine.add_program(name, "true")
    flags = host.restrict(machine, allowed="survey", denied="acmectl", asked="bundle")
    if host is CODEX:
        monkeypatch.setattr(dialects, "FAREWELL", f"Done.\n\ndejavu:note {TEXT}\ndejavu:note Run `acmectl sync`.")
    noted = "survey one" if host is CODEX else f"survey one # dejavu:note {TEXT}"

    start, denied, allowed = machine.session(host, "acmectl sync # dejavu:note Run `acmectl sync`.", noted, flags=flags)
    [following] = machine.session(host, flags=flags)

    assert "dejavu:note TEXT" in start.heard
    assert ("# dejavu:note" in start.heard) == (host is not CODEX)
    assert (denied.ran, allowed.ran) == (False, True)
    assert following.line("- An earlier agent's note").endswith("work.")
    assert [note["text"] for note in machine.dejavu_json("notes", "--all")] == [TEXT]
