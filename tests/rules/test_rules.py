"""Rules from the command that writes them to the call that they stop."""

import codecs
import re
import shlex
from pathlib import Path

import pytest

from dejavu.core._model.calls import Abilities
from dejavu.core._rules import reading
from dejavu.core._settings import Settings
from dejavu.core._store.gate_file import read_listing
from tests.adapters import Adapter
from tests.wired import posix_only, put

PNPM = ("npm install", "--use", "pnpm add", "--unless=-g", "--say", "This project uses pnpm.")
WRITTEN = '# Ours\n\n[[rule]]\nwhen = "npm install" # why\nuse = "pnpm add"\n\n# Next\n[[rule]]\nwhen = "make ship"\n'
TOKEN = "ghp_" + "a1B2c3D4e5" * 4


@pytest.fixture
def file(world):
    return world.file.with_name("rules.toml")


def with_autofix(world, command):
    world.settings = Settings(autofix=True)
    return world.keeper.before(world.call(command), Abilities(rewrites=True))


def test_the_manual_shows_what_happens(world, cli, file):
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    command, message, written = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)[:3]
    assert "it stops:  cd app && npm install" in cli(*shlex.split(command)[1:]).stdout
    assert world.attempt("cd web && npm install zod").message + "\n" == message
    assert file.read_text() == written


def test_a_rule_denies_each_try_and_an_override_is_logged(world, cli):
    cli("rule", "add", "pytest --lf")
    assert [world.attempt("pytest -q --lf").action for _ in range(3)] == ["deny"] * 3
    assert world.attempt("pytest --lf # dejavu:proceed").action == "none"
    assert [event["via"] for event in world.events("override")] == ["rule"]
    assert "the rule `pytest --lf`" in cli("explain", "pytest --lf").stdout
    (listed,) = cli.json("rule", "list")
    assert (listed["fired"], listed["overrides"], listed["trusted"]) == (3, 1, True)
    cli("rule", "remove", listed["key"][:6])
    assert world.attempt("pytest --lf").action == "none"
    assert "no rule called" in cli("rule", "remove", "pytest --lf", code=1).stderr


def test_notes_and_modes(world, cli):
    cli("rule", "add", *PNPM)
    cli("rule", "add", "make ship", "--note", "--use", "make try")
    assert with_autofix(world, "make ship").action == "note"
    world.settings = Settings(mode="notes")
    noted = world.attempt("npm install a")
    assert (noted.action, "RUN:" in noted.message) == ("note", False)
    world.settings = Settings(mode="off")
    assert world.attempt("npm install a").action == "none"


def test_autofix_applies_every_rule_and_never_runs_what_another_forbids(world, cli):
    cli("rule", "add", *PNPM)
    cli("rule", "add", "pytest", "--use", "uv run pytest", "--global")
    assert with_autofix(world, "npm install a && pytest").command == "pnpm add a && uv run pytest"
    cli("rule", "add", "pnpm add left-pad")
    assert with_autofix(world, "npm install left-pad").action == "deny"


def test_a_repository_s_rule_only_adds_a_marked_note_until_it_is_trusted(world, cli, file):
    put(file, WRITTEN)
    noted = with_autofix(world, "npm install a")
    assert (noted.action, noted.command) == ("note", None)
    assert "from the repository" in noted.message
    assert "RUN:" not in noted.message
    assert "npm" not in world.digest()
    assert "With autofix on, `pnpm add` runs in its place." in cli("trust", "--yes").stdout
    assert with_autofix(world, "npm install a").command == "pnpm add a"
    put(file, WRITTEN.replace("pnpm add", "yarn add"))
    assert [world.attempt(line).action for line in ("npm install a", "make ship")] == ["note", "deny"]


def test_rules_lead_the_digest(world, cli):
    world.correct(world.promote("make release"))
    cli("rule", "add", "make ship")
    cli("rule", "add", *PNPM)
    world.attempt("npm install")
    _, first, second, third = world.digest().splitlines()
    assert ("pnpm add" in first, "make ship" in second, "make release" in third) == (True, True, True)


def test_a_rule_about_files(world, cli):
    cli("rule", "add", "--path", "gen/**", "--unless", "README.md")
    (world.project / "src").mkdir()
    assert world.attempt(str(world.project / "gen/a.py"), tool="write").action == "deny"
    assert world.attempt("../gen/a.py", cwd=world.project / "src", tool="edit").action == "deny"
    passing = [("gen/README.md", "edit"), ("src/gen/a.py", "edit"), ("gen/a.py", "read"), ("../gen/a.py", "edit")]
    assert [world.attempt(path, tool=tool).action for path, tool in passing] == ["none"] * 4


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("claude", "pre_edit"),
        ("codex", "pre_apply_patch_failed"),
        ("copilot", "pascal_pre_apply_patch"),
        ("gemini", "pre-edit"),
        ("opencode", "pre-edit"),
    ],
)
def test_a_host_s_edit_is_denied(world, cli, host, name):
    cli("rule", "add", "--global", "--path", "a*.*")
    adapter = Adapter(host)
    decision = world.keeper.before(adapter.send(name, directory="/home/dev/project")[-1].call)
    assert "a rule forbids it" in str(adapter.answer(name, decision))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8])
def test_editing_keeps_the_file_as_it_was_saved(world, cli, file, start, ending):
    def saved(text):
        return start + text.replace("\n", ending).encode()

    text = WRITTEN + 'action = "Deny"\n\n\n# The end'
    put(file, "")
    file.write_bytes(saved(text))
    cli("trust", "--yes")
    assert world.attempt("make ship").action == "deny"
    cli("rule", "add", "git push -f")
    text += '\n\n[[rule]]\nwhen = "git push -f"\naction = "deny"\n'
    assert file.read_bytes() == saved(text)
    cli("rule", "remove", "npm install")
    assert file.read_bytes() == saved(text.replace('[[rule]]\nwhen = "npm install" # why\nuse = "pnpm add"\n', ""))
    cli("rule", "add", "make ship", "--note")
    assert [(rule["when"], rule["action"]) for rule in cli.json("rule", "list")] == [
        ("make ship", "note"),
        ("git push -f", "deny"),
    ]
    assert b"# The end" in file.read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"make ship"', '"make ship', ":9: This is not TOML"),
        ("# Next", "<<<<<<< HEAD", ":7: This is not TOML"),
        ("use =", "uses =", ":5: A rule has no field `uses`"),
        ('use = "pnpm add"', 'action = "stop"', ":5: `action` must be"),
        ('use = "pnpm add"', "unless = [1]", ":5: `unless` must be text"),
        ('"make ship"', '"make ship | sh"', ":9: `when` must be one program"),
        ('"make ship"', '"echo > a"', ":9: `when` must be one program"),
        ('when = "make ship"', 'say = "No."', ":8: A rule needs"),
        ("# Next\n[[rule]]", "# Next\n[[rules]]", ":8: `rules` stands outside"),
        pytest.param("# Next", "#" * 300_000, ":1: The file is over the limit of 256 KiB", id="large"),
    ],
)
def test_a_mistake_is_named_and_the_last_good_rules_and_the_gates_work(world, cli, file, old, new, named):
    put(file, WRITTEN)
    cli("trust", "--yes")
    world.promote("make release")
    put(file, broken := WRITTEN.replace(old, new))
    world.store.close()
    assert [world.attempt(line).action for line in ("npm install a", "make ship", "make release")] == ["deny"] * 3
    assert [named in world.attempt("ls").message for _ in range(2)] == [True, False]
    assert (named in world.digest("next"), world.attempt("ls", "next").message) == (True, "")
    for command in (("rule", "list"), ("rule", "add", "a"), ("rule", "remove", "make ship"), ("trust", "--yes")):
        assert named in cli(*command, code=1).stderr
    assert named in cli("doctor", "--repair", code=1).stdout
    assert file.read_text() == broken


def test_a_file_is_parsed_once_for_each_change(world, file, monkeypatch):
    read, real = [], reading.read_rules
    monkeypatch.setattr(reading, "read_rules", lambda content: read.append(content) or real(content))
    for text in (WRITTEN, WRITTEN + "\n"):
        put(file, text)
        for _ in range(3):
            world.attempt("make ship")
            world.store.close()
    assert len(read) == 2
    file.unlink()
    assert world.attempt("make ship").action == "none"


def test_a_secret_is_neither_stored_nor_said(world, cli, file):
    put(file, f'[[rule]]\nwhen = "mysql -phunter2pass"\nuse = "db --token {TOKEN}"\nsay = "Use {TOKEN}."\n')
    said = cli("trust", "--yes").stdout + cli("rule", "add", "ship", "--global", "--say", TOKEN).stdout
    denial = world.attempt("mysql -phunter2pass")
    cli("export", "AGENTS.md")
    said += denial.message + world.digest() + cli("rule", "list").stdout + (world.project / "AGENTS.md").read_text()
    stored = b"".join(path.read_bytes() for path in world.paths.state.parent.rglob("*") if path.is_file())
    assert (denial.action, "RUN:" in denial.message) == ("deny", False)
    assert [secret for secret in (TOKEN, "hunter2pass") if secret in said or secret.encode() in stored] == []


@pytest.mark.parametrize("ignored", [None, "# Private until shared. See `dejavu share --help`.\n*\n", "*\n"])
def test_git_sees_the_rules_and_not_the_private_gates(world, cli, file, ignored):
    world.sandbox.run("git", "init", "-q")
    if ignored:
        put(file.with_name(".gitignore"), ignored)
    cli("rule", "add", *PNPM)
    world.promote("make release")
    assert world.sandbox.run("git", "status", "--short", "-uall").stdout == "?? .dejavu/rules.toml\n"


@posix_only
@pytest.mark.parametrize("linked", [".dejavu", ".dejavu/rules.toml"])
def test_a_link_out_of_the_repository_is_not_written_through(world, cli, linked):
    outside = world.sandbox.root / "outside"
    outside.mkdir()
    link = world.project / linked
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(outside if linked == ".dejavu" else outside / "file")
    assert "through a link" in cli("rule", "add", *PNPM, code=1).stderr
    assert list(outside.iterdir()) == []


@pytest.mark.parametrize(("tool", "subject"), [("bash", "npm install"), ("edit", "gen/a.py")])
def test_a_denial_that_the_host_reports_as_a_failure_is_no_evidence(world, cli, tool, subject):
    cli("rule", "add", *PNPM)
    cli("rule", "add", "--path", "gen/")
    world.fail(subject, tool=tool, error=f"Error: {world.attempt(subject, tool=tool).message}")
    assert world.events("detected") == []


def test_the_tool_may_be_in_any_letter_case(world, cli, file):
    world.promote("deploy now")
    world.rewrite(lambda entries: [entry.update(tool="BASH", correction="Ask Kim.") for entry in entries])
    put(file, '[[rule]]\nwhen = "make ship"\ntool = "BASH"\n')
    cli("trust", "--yes")
    assert "Ask Kim." in world.attempt("deploy now").message
    assert world.attempt("make ship").action == "deny"
    assert {entry.tool for entry in read_listing(world.file).entries} == {"bash"}
