"""The manual's examples are run as they are written."""

import os
import re
import shlex
import sys

from dejavu.core.hosts._host import load_host
from tests.hooks import register
from tests.test_docs import PAGES, blocks
from tests.wired import posix_only, put

# The language of each block of a page, in order, and the tests that run them besides those below.
EXAMPLES = {
    "adding-a-host.md": "python toml python",  # core/hosts/test_example_host.py
    "commands.md": "sh",
    "digest.md": "text text",  # core/digest/test_digest.py
    "everyday.md": "sh console json",  # test_docs.py
    "extending.md": "python python python",  # test_docs.py
    "how-it-works.md": "text",
    "install.md": "sh sh",  # packaging
    "library.md": "python python",  # test_docs.py
    "programs.md": "toml",  # core/catalogue/test_additions.py
    "recall.md": "console text",  # cli/test_recall.py
    "rules.md": "sh text toml sh",  # rules/test_rules.py
    "settings.md": "toml json",  # test_docs.py
    "teams.md": "sh sh sh sh",  # sharing/test_teams_page.py
}
# The README is in test_docs.py. The others show how a figure was measured, which takes too long for a test.
NOT_LISTED = ("README.md", "accuracy.md", "performance.md")


def run_each(cli, block):
    return [cli(*shlex.split(line, comments=True)[1:]).stdout for line in block.splitlines()]


def test_a_new_example_is_given_a_test():
    fences = {path.name: re.findall(r"(?m)^ *```(.*)", text) for path, text in PAGES.items()}
    assert {name: " ".join(each[::2]) for name, each in fences.items() if each and name not in NOT_LISTED} == EXAMPLES


def test_the_everyday_commands(world, cli):
    for session in "ab":
        world.succeed("uv run pytest", session)
    (block,) = blocks("docs/everyday.md", "sh")
    printed = run_each(cli, block)
    assert all(printed)
    assert ["uv run pytest" in each for each in printed[1:4]] == [True] * 3
    assert [event["type"] for event in world.events()][-2:] == ["paused", "resumed"]


def test_the_guard(world):
    put(world.project / "package.json", '{"scripts": {"dev": "vite"}}')
    decision = world.keeper.before(world.call("npm run dev"), load_host("claude").abilities)
    assert blocks("docs/how-it-works.md", "text") == [decision.message + "\n"]


def test_the_note(world):
    line = blocks("docs/digest.md", "text")[1].strip()
    world.succeed(line)
    assert line.partition("dejavu:note ")[2] in world.digest()


def test_the_rule_about_files(world, cli):
    run_each(cli, blocks("docs/rules.md", "sh")[1])
    generated, written = (world.attempt(f"src/{name}/api.py", tool="edit") for name in ("generated", "written"))
    assert (generated.action, written.action) == ("deny", "none")
    assert "make generate" in generated.message


def test_the_export(world, cli):
    cli("rule", "add", "npm install", "--use", "pnpm add")
    run_each(cli, blocks("docs/teams.md", "sh")[3])
    assert "pnpm add" in (world.project / "AGENTS.md").read_text("utf-8")


@posix_only
def test_the_rules_for_ci(world):
    world.promote("git psuh", error="git: 'psuh' is not a git command. See 'git --help'.")
    put(world.project / "ci.sh", "git psuh origin\n")
    (line,) = blocks("docs/commands.md", "sh")
    path = os.pathsep.join((str(world.sandbox.scripts), os.defpath))
    done = world.sandbox.run("sh", "-c", line, env={"PATH": path}, check=False)
    assert (done.returncode, "ci.sh:1" in done.stdout) == (1, True)


@posix_only
def test_the_installer_and_the_hook_command(sandbox):
    bootstrap, hook = blocks("docs/install.md", "sh")
    assert bootstrap.strip() in "".join(blocks("README.md", "sh"))
    assert hook.strip().replace("ENV", sys.prefix) == register(sandbox)
