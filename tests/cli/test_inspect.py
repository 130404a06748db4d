"""status, gates, show, log and explain."""

import pytest

READERS = [["status"], ["gates", "--all"], ["log"], ["explain", "ship prod"], ["report"], ["propose"], ["doctor"]]
READERS += [[], ["review"], ["report", "--all"], ["statusline"]]


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("words", READERS)
def test_reading_commands_write_nothing(world, cli, words):
    before = snapshot(world.sandbox.root)
    cli(*words)
    assert snapshot(world.sandbox.root) == before
    world.promote("ship prod")
    world.store.close()
    world.rewrite(lambda gates: gates[0].update(correction="Edited."))
    before = snapshot(world.sandbox.root)
    cli(*words)
    assert snapshot(world.sandbox.root) == before


def test_status_as_an_installed_command(world):
    key = world.promote("ship prod")
    status = world.sandbox.dejavu_json("status")
    assert (status["mode"], status["hosts"], status["patterns"]["blocking"]) == ("enforce", [], 1)
    assert [(gate["key"], gate["failures"], gate["sessions"]) for gate in status["gates"]] == [(key, 3, 2)]


def test_status_names_the_wired_hosts(cli):
    cli("install", "claude")
    assert "Claude Code" in cli("status").stdout


def test_gates_lists_watched_patterns_only_on_request(world, cli):
    world.promote("ship prod", error="")
    world.fail("announce all", error="")
    assert [gate["pattern"] for gate in cli.json("gates")] == ["ship prod"]
    assert [gate["pattern"] for gate in cli.json("gates", "--all")] == ["ship prod", "announce all"]
    assert "adds 1 watched pattern" in cli("gates").stdout


def test_show_takes_a_prefix_and_sees_a_hand_edit_at_once(world, cli):
    key = world.promote("ship prod")
    world.rewrite(lambda gates: gates[0].update(correction="Use [bold]the job[/bold] :smile:"))
    assert "Use [bold]the job[/bold] :smile:" in cli("show", key[:6]).stdout
    assert cli.json("show", key[:6].upper())["author"] == "user"


def test_show_finds_a_gate_of_another_project(world, cli):
    other = world.sandbox.repository("other")
    key = world.promote("./ship.sh", cwd=other)
    assert cli.json("show", key)["project"] == str(other.resolve())


def test_a_key_that_is_unknown_or_ambiguous_says_what_to_do(world, cli):
    world.promote("ship prod")
    world.rewrite(lambda gates: gates.extend(gates[0] | {"key": key} for key in ("zz1", "zz2")))
    assert "gates --all" in cli("show", "yy", code=1).stderr
    assert "zz1, zz2" in cli("show", "zz", code=1).stderr
    assert "at least" in cli("forget", "", code=1).stderr


def test_a_typo_is_reported_with_file_and_line_and_left_in_place(world, cli):
    key = world.promote("ship prod")
    typo = world.file.read_text().replace('"blocking"', '"blockng"')
    world.file.write_text(typo)
    for words in (["status"], ["disable", key]):
        assert f"{world.file}:9: status:" in cli(*words, code=1).stderr
    assert world.file.read_text() == typo


def test_log_filters(world, cli):
    key = world.promote("ship prod")
    world.block("ship prod")
    assert [event["type"] for event in cli.json("log", key[:5], "-n", 2)] == ["recurred-after-gate", "blocked"]
    (line,) = cli("log", "--type", "reminded").stdout.splitlines()
    assert line.split()[2:] == ["reminded", key, "ship", "prod", "via=command"]


def test_explain_gives_the_parse_the_verdict_and_the_reason(world, cli):
    key = world.promote("ship prod")
    facts = cli.json("explain", "cd . && ship prod | tail")
    assert [command["role"] for command in facts["commands"]] == ["setup", "main", "filter"]
    assert (facts["pattern"], facts["key"], facts["action"]) == ("ship prod", key, "deny")
    assert facts["message"].startswith("[dejavu] REMINDER")
    assert "It runs: the line allows for its failure" in cli("explain", "ship prod || true").stdout
    assert "It runs: it meets no gate" in cli("explain", "ls").stdout


def test_explain_can_answer_for_a_session(world, cli):
    world.promote("ship prod")
    world.block("ship prod", "mine")
    assert "[dejavu] BLOCK" in cli("explain", "ship prod", "--session", "mine").stdout


def test_output_survives_a_narrow_code_page_and_no_color(world):
    world.promote("ship ビルド ✓")
    env = {"PYTHONIOENCODING": "cp1252", "FORCE_COLOR": "1", "NO_COLOR": "1"}
    text = world.sandbox.dejavu("gates", env=env).stdout
    assert "ship ???" in text
    assert "\x1b[31m" not in text


def test_demo_shows_a_hint_a_prerequisite_a_note_and_a_rule_and_leaves_nothing(sandbox):
    before = snapshot(sandbox.root)
    text = sandbox.dejavu("demo").stdout
    first, second, third = text.split("\nSession ")[1:]
    assert "The shell is already in `tests`" in first
    assert "`python tools/generate.py`" in second
    assert "An earlier agent's note" in third
    assert "RUN: uv add requests" in third
    assert snapshot(sandbox.root) == before
