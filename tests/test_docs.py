"""The manual is held against the product."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest
import typer

import dejavu.core
from dejavu.cli._app import app
from dejavu.core._fixes.registry import KINDS
from dejavu.core._settings import Settings, load_settings
from dejavu.core._store.gate_file import Listing
from tests.wired import posix_only, put

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def page(name):
    return PAGES[ROOT / name]


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def commands(group, prefix):
    """Each command, with a pattern for its row in the table."""
    for name, command in group.commands.items():
        yield rf"`{prefix} [^`]*\b{name}\b", command
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")


@pytest.fixture
def no_python(world):
    for session, arguments in zip("aab", ("a.py", "b.py", "-V"), strict=True):
        world.fail(f"python {arguments}", session, error="bash: python: command not found", code=127)
        world.succeed(f"python3 {arguments}", session)
    return world


def test_the_readme_shows_real_output(no_python):
    assert blocks("README.md", "text") == [no_python.attempt("python c.py").message + "\n"]


def test_the_first_steps_in_the_readme(no_python, cli):
    no_python.succeed("uv run pytest")
    (steps,) = (block for block in blocks("README.md", "sh") if block.startswith("dejavu "))
    for line in steps.splitlines():
        assert cli(*shlex.split(line, comments=True)[1:]).stdout


def test_the_status_line_in_the_everyday_page(cli):
    (settings,) = blocks("docs/everyday.md", "json")
    assert cli(*json.loads(settings)["statusLine"]["command"].split()[1:]).stdout == "dejavu: on\n"


def test_the_session_in_the_everyday_page(no_python, cli):
    (session,) = blocks("docs/everyday.md", "console")
    steps = re.findall(r"^\$ dejavu (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE)
    assert len(steps) == 3
    for line, output in steps:
        assert cli(*shlex.split(line)).stdout == output


def test_the_files_in_the_settings_page(no_python):
    (listing,), (settings,) = blocks("docs/settings.md", "json"), blocks("docs/settings.md", "toml")
    assert Listing.of(json.loads(listing)).render() == no_python.file.read_bytes()
    put(no_python.paths.settings, settings)
    assert load_settings(no_python.paths, {}) == Settings(mode="notes", promote_count=4)


@posix_only
def test_the_library_example(sandbox):
    example, steering = blocks("docs/library.md", "python")
    put(sandbox.project / "ship.sh", "echo 'error: frozen'; exit 3")
    printed = sandbox.run(sys.executable, "-c", example + "for s in 'aabc': print(shell('sh ship.sh', s))").stdout
    assert re.findall(r"^error: frozen|^\[dejavu\] \w+", printed, re.MULTILINE) == [
        *["error: frozen"] * 3,
        "[dejavu] REMINDER",
    ]
    assert len([line for line in example.splitlines() if line]) <= 10
    assert "blocking sh ship.sh 3" in sandbox.run(sys.executable, "-c", steering).stdout
    assert "Releases are frozen" in (sandbox.project / ".dejavu" / "gates.json").read_text("utf-8")


def test_every_command_flag_setting_and_public_name_is_documented():
    manual = "\n".join(PAGES.values())
    for row, command in commands(typer.main.get_command(app), "dejavu"):
        assert re.search(row, page("docs/commands.md"))
        assert [flag for each in command.params for flag in each.opts if flag[:2] == "--" and flag not in manual] == []
    assert [
        name for name in Settings.__struct_fields__ if f"`DEJAVU_{name.upper()}`" not in page("docs/settings.md")
    ] == []
    assert [name for name in dejavu.core.__all__ if f"| `{name}" not in page("docs/library.md")] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    assert [path for path in PAGES if path.name != "README.md" and f"(docs/{path.name})" not in page("README.md")] == []
    for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        text = path.read_text("utf-8")
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            linked = (path.parent / target).resolve() if target else path
            assert linked.exists(), f"{path.name} links to {target}"
            headings = re.findall(r"^#+ (.*)", PAGES.get(linked, ""), re.MULTILINE)
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_examples_of_extending_are_real_code():
    core = "".join(path.read_text("utf-8") for path in Path(dejavu.core.__file__).parent.rglob("*.py"))
    examples = blocks("docs/extending.md", "python")
    assert [example in core for example in examples] == [True] * 3


def test_every_kind_of_fix_is_documented():
    assert [kind.name for kind in KINDS if f"`{kind.name}`" not in page("docs/fixes.md")] == []
