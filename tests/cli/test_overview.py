"""`dejavu` alone, `review`, the help, and one row for each mistake."""

import re
import shlex

import pytest
import typer

from dejavu.cli._app import app
from dejavu.cli._help import GROUPS
from tests.terminal import COLUMNS, HOSTILE, LINES, in_terminal, needs_terminal
from tests.wired import put

PROMPT = "[q]uit"


def teach(world, wrong="python", right="python3"):
    for session in "ab":
        world.fail(f"{wrong} {session}.py", session, error=f"bash: {wrong}: command not found", code=127)
        world.succeed(f"{right} {session}.py", session)


@pytest.fixture
def busy(world):
    """A recipe, a fix and a mistake with no fix."""
    put(world.project / "api" / "tests" / "test_cart.py", "")
    for session in "ab":
        world.succeed("cd api && uv run pytest", session)
    teach(world)
    world.promote("ship prod")
    return world


@needs_terminal
def test_an_empty_store(world):
    shown = in_terminal(world.sandbox)
    assert "Nothing is known here yet" in shown
    assert re.search(r"^Next +dejavu install", shown, re.MULTILINE)
    assert in_terminal(world.sandbox, "review") == "Nothing is new since your last review.\n"
    assert not world.paths.database.exists()


@needs_terminal
def test_the_overview_has_a_row_for_each_lesson(busy, cli):
    cli("rule", "add", "npm install", "--use", "pnpm add")
    busy.attempt("python c.py", "c")
    rows = dict(re.findall(r"^(\w+)  +(.*?)(?:  +\w{6})?$", in_terminal(busy.sandbox), re.MULTILINE))
    assert rows.pop("Lately").endswith("ago: stopped a call (missing program: python)")
    assert rows == {
        "Test": "(cd api && uv run pytest)",
        "Fixes": "Use `python3` instead of `python`.",
        "Rules": "Use `pnpm add`, not `npm install`.",
        "Unsolved": "`ship prod`",
        "Next": "dejavu install  connects dejavu to your agents",
    }


@needs_terminal
def test_a_full_project_fits_one_screen_and_its_text_stays_text(busy, cli):
    for name in ("north", "south", "east", "west", "upper", "lower", "inner", "outer"):
        busy.correct(busy.promote(f"sail {name}", error=f"no wind in the {name}"), f"{HOSTILE} {'漢字 ' * 200}")
        busy.promote(f"row {name}", error=f"no oar in the {name}")
        cli("rule", "add", f"sink {name}", "--say", "Long " * 30)
    cli("pause")
    lines = in_terminal(busy.sandbox).splitlines()
    assert len(lines) < LINES
    assert max(len(line) + line.count("漢") + line.count("字") for line in lines) == COLUMNS
    assert "[bold]x[/] :smile:" in "".join(lines)
    assert sum(" more: dejavu " in line for line in lines) == 3


def test_the_next_step_follows_what_the_person_does(busy, cli):
    def next_step():
        return cli.json()["next"]["command"]

    assert next_step() == "install"
    cli("install", "claude")
    put(busy.project / ".dejavu" / "rules.toml", '[[rule]]\nwhen = "npm install"\n')
    put(busy.sandbox.home / ".claude" / "projects" / "p" / "s.jsonl", "{}\n")
    cli("pause")
    for step in (["resume"], ["trust", "--yes"], ["learn"]):
        assert next_step() == step[0]
        cli(*step)
    assert next_step() == "review"


def test_without_a_terminal_review_lists_and_changes_nothing(busy, cli):
    assert "2 of 3. A fix, from 2 sessions" in cli("review").stdout
    assert sorted(lesson["kind"] for lesson in cli.json("review")) == ["fix", "mistake", "recipe"]


@needs_terminal
def test_review_keeps_edits_and_drops(busy, cli):
    new = cli.json("review")
    answers = {"recipe": [(PROMPT, "K")], "fix": [(PROMPT, "d")], "mistake": [(PROMPT, "e"), ("told?", "Wait.\n")]}
    shown = in_terminal(busy.sandbox, "review", typing=[each for lesson in new for each in answers[lesson["kind"]]])
    assert shown.endswith("That was all.\n")
    assert busy.attempt("python c.py", "c").action == "none"
    assert "CORRECTION: Wait." in busy.attempt("ship prod", "c").message
    assert cli.json("review") == []
    cli("correct", new[0]["key"], HOSTILE, "--agent")
    assert "[bold]x[/] :smile:" in in_terminal(busy.sandbox, "review", typing=[(PROMPT, "q")])
    assert len(cli.json("review")) == 1


@needs_terminal
def test_review_makes_a_rule_and_survives_a_bad_one(world, cli):
    teach(world)
    typing = [(PROMPT, "r"), ("[python]", "a | b\n"), (PROMPT, "r"), ("[python]", "\n")]
    assert "error:" in in_terminal(world.sandbox, "review", typing=typing)
    assert [(rule["when"], rule["use"]) for rule in cli.json("rule", "list")] == [("python", "python3")]


def test_a_mistake_with_two_gates_is_one_row_everywhere(world, cli):
    world.promote("frob all")
    for gate in cli.json("gates", "--all"):
        cli("enforce", gate["key"])
    assert len(cli.json("gates")) == 2
    (key,) = re.findall(r"^\w{12}", cli("gates").stdout, re.MULTILINE)
    assert [lesson["key"] for lesson in cli.json()["lessons"]] == [key]
    assert [(mistake["key"], mistake["failures"]) for mistake in cli.json("learn")["mistakes"]] == [(key, 3)]
    assert [gate["key"] for gate in cli.json("report")["top_patterns"]] == [key]
    cli("disable", key)
    assert world.attempt("frob all", "d").action == "none"


def test_a_lesson_whose_premise_has_failed_is_left_out_and_show_says_why(world, cli):
    teach(world, "pip", "pip3")
    env = {"PATH": str(world.programs)}
    put(world.programs / "pip3", "").chmod(0o755)
    (lesson,) = cli.json(env=env)["lessons"]
    put(world.programs / "pip", "").chmod(0o755)
    assert cli.json(env=env)["lessons"] == []
    for words in (["show", lesson["key"]], ["explain", "pip c.py"], ["gates"]):
        assert "`pip` is on PATH now" in cli(*words, env=env).stdout


def test_status_and_pause_say_whether_rules_are_in_force(world, cli):
    def rules(**options):
        return re.search(r"^Rules +(.*)", cli("status", **options).stdout, re.MULTILINE)[1]

    assert rules() == "none"
    put(world.project / ".dejavu" / "rules.toml", '[[rule]]\nwhen = "npm install"\n')
    assert rules() == "1 from the repository, not enforced until `dejavu trust`"
    assert "Agents are told: Do not run `npm install`.\n    It stops such a call." in cli("trust", "--yes").stdout
    assert rules() == "1, not in force: no agent has dejavu"
    cli("install", "claude")
    assert rules() == "1, in force"
    assert rules(env={"DEJAVU_MODE": "notes"}) == "1, not enforced, only added as notes"
    assert "your rules are not enforced" in cli("pause").stdout
    assert rules() == "1, not in force"


def test_the_help_has_every_command_once_and_whole(cli):
    listed = re.findall(r"^  ([a-z]+)  +(.*)", cli("--help").stdout, re.MULTILINE)
    assert sorted(name for name, _ in listed) == sorted(typer.main.get_command(app).commands)
    assert [name for name, summary in listed if summary.endswith("...")] == []


def test_every_example_in_the_help_runs(world, cli):
    put(world.project / "trace.jsonl", "")
    teach(world)
    world.succeed("uv run pytest")
    cli("recall", "init")
    for examples in GROUPS.values():
        for name, example in examples.items():
            assert f"Example: dejavu {example}" in cli(name, "--help").stdout
            # The demo has its own test, and these report by their exit code what they find.
            if name != "demo":
                assert cli(*shlex.split(example), code=None).returncode <= (name in ("doctor", "engine", "import")), (
                    name
                )
