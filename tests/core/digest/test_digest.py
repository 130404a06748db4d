"""What the digest says, in what order, and what it leaves out."""

import contextlib
import os
import re
import shutil
from pathlib import Path

import pytest

from dejavu.claude import HOST as CLAUDE
from dejavu.core import Engine, Gates
from dejavu.core._digest import digest as composing
from dejavu.core._digest.model import Line, Rank
from dejavu.core._settings import Settings
from dejavu.core.hosts._host import load_host
from tests.adapters import HOSTS
from tests.hooks import word
from tests.wired import put

PYTHON3 = "Use `python3` instead of `python`."
MISSING = "File does not exist."


def lines(world):
    return [line.removeprefix("- ") for line in world.digest().splitlines()[1:]]


def teach(world, wrong, right, error, code=1, **options):
    for session in "abc":
        world.fail(wrong, session, error=error, code=code, **options)
        world.succeed(right, session, **options)


def teach_python3(world):
    teach(world, "python a.py", "python3 a.py", "bash: python: command not found", 127)


def teach_path(world, wrong, right):
    put(world.project / right, "")
    teach(world, str(world.project / wrong), str(world.project / right), MISSING, None, tool="read")


def use(world, command):
    for session in "ab":
        world.succeed(command, session)


def test_the_example_in_the_manual(world, cli):
    put(world.project / "backend/manage.py", "")
    use(world, "cd backend && DJANGO_SETTINGS_MODULE=shop.settings.test uv run python manage.py test cart")
    use(world, "pnpm check-types")
    teach_python3(world)
    manual = (Path(__file__).parents[3] / "docs/digest.md").read_text("utf-8")
    shown = cli("digest", env={"PATH": str(world.programs)}).stdout
    assert re.findall(r"```text\n(.*?)```", manual, re.DOTALL)[:1] == [shown] == [world.digest() + "\n"]


def test_only_a_session_that_gets_the_digest_is_logged(world, cli):
    assert (cli("digest").stdout, world.digest()) == ("", "")
    use(world, "uv run pytest")
    printed = cli.json("digest", env={"DEJAVU_MODE": "observe"})
    world.settings = Settings(mode="observe")
    assert (world.digest(), printed["delivered"], world.events("briefed")) == ("", False, [])
    world.settings = Settings(invite_notes=False)
    assert world.digest() == printed["text"]
    (event,), (line,) = world.events("briefed"), printed["lines"]
    assert (event["lines"], event["keys"].split(), line["kind"]) == (1, line["keys"], "project")


def test_room_goes_to_the_lines_that_save_most_and_they_are_said_in_order_of_worth(world, monkeypatch):
    offered = [
        Line("machine", "often needed", Rank.MACHINE, 100),
        Line("rule", "laid down", Rank.RULE),
        Line("habit", "a habit", Rank.HABIT, 900),
        Line("other", "another", Rank.HABIT, 800),
    ]
    many = [Line(f"p{turns}", f"{turns:03} {'x' * 90}", Rank.PROJECT, turns) for turns in range(29, 0, -1)]
    monkeypatch.setattr(composing, "SOURCES", (lambda _context: many, lambda _context: offered))
    said = [line.removesuffix(" " + "x" * 90) for line in lines(world)]
    assert said == ["laid down", *(f"{turns:03}" for turns in range(29, 18, -1)), "often needed", "a habit"]
    assert len(world.digest()) <= 1_200


def test_gates_with_nothing_to_say_crowd_out_no_line(world):
    teach(world, "./seed", "true", "error: no rows")
    for number in range(30):
        for session in "abcd":
            world.fail(f"./job {word(number)}", session, error=f"fatal: {word(number)} is frozen")
    (key,) = (gate.key for gate in world.gates() if gate.pattern.text == "./seed")
    Gates(world.project, home=world.sandbox.env["DEJAVU_HOME"]).correct(key, "Pass `--demo`.", author="agent")
    assert lines(world) == ["`./seed`: Pass `--demo`."]


def test_wrong_spellings_with_one_fix_make_one_line(world):
    teach_path(world, "ci.yml", "ci.yaml")
    teach_path(world, "ci.json", "ci.yaml")
    (line,) = lines(world)
    assert re.fullmatch(r"Use `ci.yaml`: there is no `ci.(yml|json)` or `ci.(?!\1)(yml|json)`\.", line)


def test_of_two_ways_round_one_command_the_more_needed_is_said(world, monkeypatch):
    ways = [Line(way, way, Rank.PROJECT, len(way), command=way, replaces="jest") for way in ("npx jest", "yarn jest")]
    monkeypatch.setattr(composing, "SOURCES", (lambda _context: ways,))
    assert lines(world) == ["yarn jest"]


def test_a_fix_goes_with_the_file_that_it_leads_to(world):
    teach_path(world, "ci.yml", "ci.yaml")
    assert lines(world) == ["Use `ci.yaml`: there is no `ci.yml`."]
    (world.project / "ci.yaml").unlink()
    assert lines(world) == []


def test_a_fix_goes_with_the_folder_that_it_leads_to(world):
    put(world.project / "svc/go.mod", "")
    teach(world, "go vet ./...", "cd svc && go vet ./...", "go: go.mod file not found in current directory")
    assert lines(world) == ["To lint: `(cd svc && go vet ./...)`"]
    shutil.rmtree(world.project / "svc")
    assert lines(world) == []


@pytest.mark.parametrize(
    ("text", "is_said"),
    [
        ("Always use **python3**.", True),
        ("There is no `python` here, only `python3`.", True),
        (f"<!-- exported -->\n- {PYTHON3}\n<!-- end -->", True),
        (f"<!-- {PYTHON3} -->", False),
        ("Start it with `python3 app.py`.", False),
        ("Use python3-venv.", False),
    ],
)
def test_a_fix_that_an_instruction_file_gives_is_left_out(world, text, is_said):
    teach_python3(world)
    put(world.project / "AGENTS.md", text)
    assert lines(world) == ([] if is_said else [PYTHON3])


def test_imports_may_go_round_and_may_not_leave_the_project(world):
    use(world, "uv run pytest")
    put(world.project.parent / "outside.md", "uv run pytest")
    put(world.project / "CLAUDE.md", "@a.md @../outside.md @missing.md")
    put(world.project / "a.md", "@CLAUDE.md @a.md")
    assert "uv run pytest" in world.keeper.session_started("new", str(world.project), CLAUDE.abilities).message


@pytest.mark.parametrize(
    ("files", "silenced"),
    [
        ({"AGENTS.md": PYTHON3}, {"codex", "copilot", "crush", "cursor", "opencode"}),
        ({"AGENTS.md": PYTHON3, "AGENTS.override.md": "Be brief."}, {"copilot", "crush", "cursor", "opencode"}),
        ({"CLAUDE.md": PYTHON3}, {"claude", "copilot", "crush"}),
        ({"GEMINI.md": "@a.md", "a.md": PYTHON3}, {"gemini"}),
        ({"AGENTS.md": "@a.md", "CLAUDE.md": "@AGENTS.md", "a.md": PYTHON3}, {"claude", "copilot"}),
    ],
)
def test_a_file_silences_a_line_only_for_the_hosts_that_read_it(world, files, silenced):
    teach_python3(world)
    for name, text in files.items():
        put(world.project / name, text)
    told = {host: world.keeper.session_started(host, str(world.project), load_host(host).abilities) for host in HOSTS}
    assert {host for host, digest in told.items() if PYTHON3 not in digest.message} == silenced


def test_the_library_and_the_command_go_by_the_files_of_their_own_agents(world, cli, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    teach_python3(world)
    put(world.project / "CLAUDE.md", PYTHON3)
    assert PYTHON3 in cli("digest").stdout
    world.sandbox.dejavu("install", "claude")
    assert PYTHON3 not in cli("digest").stdout
    world.sandbox.dejavu("install", "codex")
    assert PYTHON3 in cli("digest").stdout
    with contextlib.closing(Engine(world.sandbox.env["DEJAVU_HOME"])) as engine:
        assert PYTHON3 in engine.session_started("one", str(world.project)).message
        assert PYTHON3 not in engine.session_started("two", str(world.project), instructions=["CLAUDE.md"]).message


def test_an_export_gets_the_projects_lines_whatever_is_written_down(world):
    use(world, "uv run pytest")
    teach_python3(world)
    put(world.project / "AGENTS.md", "uv run pytest")
    with world.store.transaction():
        exported = composing.project_lines(world.keeper.context(world.call("")), lambda line: line.rank >= Rank.PROJECT)
    assert ([line.text for line in exported], lines(world)) == (["To test: `uv run pytest`"], [PYTHON3])


def test_advice_that_only_helps_after_the_error_is_no_line(world):
    error = "git@example.com: Permission denied (publickey)."
    notes = [world.fail("git fetch", session, error=error, code=128).message for session in "abcd"]
    assert "Ask the user" in notes[-1]
    assert lines(world) == []
