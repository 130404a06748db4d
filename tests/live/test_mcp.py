import sys
from pathlib import Path

from tests.adapters import read_history

SERVER = [sys.executable, str(Path(__file__).with_name("mcp_server.py"))]
VALUES = ("quarterly-roadmap", "second-draft", "price-list", "old-prices")


def test_a_wrong_argument_becomes_a_lesson_and_no_value_is_stored(new_machine, host):
    machine = new_machine(host)
    host.add_mcp_server(machine, "note-book", SERVER)

    for page, text in (VALUES[:2], VALUES[2:]):
        _, refused, worked, repeated = machine.session(
            host,
            host.mcp("note-book", "amend_page", {"page": page, "old_text": text}),
            host.mcp("note-book", "amend_page", {"page": page, "match_text": text}),
            host.mcp("note-book", "amend_page", {"page": f"lost-{page}", "match_text": text}),
        )
        assert "match_text" in refused.heard
        assert "The page was amended." in worked.heard
        assert f"There is no page lost-{page}" in repeated.heard
    (opening,) = machine.session(host)

    digest = opening.line("- With the tool")
    assert all(word in digest for word in ("note-book", "amend_page", "old_text", "match_text"))
    past = [each for each in read_history(host.name, machine.home) if each.call.tool == "mcp"]
    assert {each.call.subject for each in past} == {"note-book/amend_page"}
    assert [each.outcome.status for each in past] == ["failure", "success", "failure"] * 2
    machine.stop_engine()
    folders = (machine.home / ".local/state/dejavu", machine.home / ".config/dejavu", machine.project / ".dejavu")
    stored = b"".join(path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file())
    assert b"match_text" in stored
    assert [value for value in VALUES if value.encode() in stored] == []
