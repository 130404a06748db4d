"""MCP calls and web fetches, in every host."""

import pytest

SECRET = "walrus-carpenter"
ERROR = (
    "2 validation errors\nmatch_text\n  Field required\n"
    f"old_text\n  Unexpected keyword argument [input_value='{SECRET}']"
)


def stored(agent):
    folders = (agent.machine.home / ".local/state/dejavu", agent.folder / ".dejavu")
    return b"".join(path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file())


def test_a_renamed_argument_is_a_lesson_without_its_value(agent):
    for page in ("roadmap", "prices"):
        agent.new_session()
        agent.call_mcp("notebook", "amend_page", {"page": page, "old_text": SECRET}, ERROR)
        agent.call_mcp("notebook", "amend_page", {"page": page, "match_text": SECRET})

    digest = agent.new_session()
    note = agent.call_mcp("notebook", "amend_page", {"page": "team", "old_text": SECRET}, ERROR)

    assert all(word in digest for word in ("notebook", "amend_page", "old_text", "match_text"))
    assert note.startswith("[dejavu] NOTE")
    assert "match_text" in note.partition("CORRECTION:")[2].splitlines()[0]
    assert b"match_text" in stored(agent)
    assert SECRET.encode() not in stored(agent)


def test_a_fetch_that_keeps_failing_is_a_lesson_without_its_query(host, agent):
    if host == "codex":
        pytest.skip("Codex has no tool of its own that fetches")
    for page in ("a", "b", "c"):
        agent.new_session()
        agent.fetch(f"https://wiki.example.com/private/{page}?key={SECRET}", 403)

    assert "wiki.example.com" in agent.new_session()
    assert b"wiki.example.com" in stored(agent)
    assert SECRET.encode() not in stored(agent)
