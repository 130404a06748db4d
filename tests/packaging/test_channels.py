"""Each way to install, followed as a user would, on a machine that has not seen this checkout."""

import json
import os
import shutil
import sys
import venv

import pytest

from tests.wired import USER_FILES, call_hook, gate_command, posix_only, put, tree

pytestmark = posix_only
PYTHON = os.path.realpath(sys.executable)


def pip_install(machine, *words):
    """Install into a new environment, and return its bin folder."""
    programs = machine.root / "env" / "bin"
    venv.create(programs.parent, symlinks=True)
    machine.run(sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-compile", *words)
    return programs


def wheels(dist, *names):
    return [wheel for name in names for wheel in dist.glob(f"dejavu_{name}-*.whl")]


def assert_demo_works(machine, program):
    said = machine.run(program, "demo").stdout
    assert said.index("[dejavu] DIGEST") < said.index("RUN: uv add requests")


def answer_of(machine, host):
    return call_hook(machine, host, gate_command(machine.home / USER_FILES[host])).stdout


@pytest.mark.parametrize("names", [["all"], ["install", "core", *USER_FILES]], ids=["all", "separate"])
def test_built_wheels(machine, dist, names):
    programs = pip_install(machine, *wheels(dist, *names))
    assert_demo_works(machine, programs / "dejavu")
    assert machine.run(programs / "dejavu-install", *USER_FILES).stdout.count("The hook answers") == len(USER_FILES)


def test_a_git_url(machine, clone):
    programs = pip_install(machine, f"git+{clone.as_uri()}")
    shutil.rmtree(clone)
    assert_demo_works(machine, programs / "dejavu")


def test_two_hosts_from_pipx_share_a_store(machine, dist):
    programs = machine.home / ".local/bin"
    for host in ("claude", "gemini"):
        machine.run(sys.executable, "-m", "pipx", "install", f"dejavu-{host}", f"--pip-args=--find-links={dist}")
        assert f"`dejavu-{host} learn`" in machine.run(programs / f"dejavu-{host}", "install").stdout
    assert sorted(path.name for path in programs.iterdir()) == ["dejavu-claude", "dejavu-gemini"]
    assert_demo_works(machine, programs / "dejavu-claude")
    failure = {
        "hook_event_name": "PostToolUseFailure",
        "cwd": str(machine.project),
        "prompt_id": "prompt",
        "tool_name": "Bash",
        "tool_input": {"command": "deploy now"},
        "error": "Exit code 3\nfatal: no",
    }
    for session in "abc":
        payload = json.dumps(failure | {"session_id": session, "tool_use_id": session})
        machine.run("sh", "-c", gate_command(machine.home / USER_FILES["claude"]), stdin=payload)
    machine.run(sys.executable, "-m", "pipx", "uninstall", "dejavu-claude")
    assert answer_of(machine, "claude") == ""
    assert "[dejavu] REMINDER" in answer_of(machine, "gemini")


def bootstrap(machine, clone, *words, **options):
    return machine.run(PYTHON, clone / "installers/bootstrap.py", *words, **options)


def test_the_bootstrap_installs_upgrades_and_uninstalls(machine, clone):
    settings = put(machine.home / ".claude/settings.json", '{"model": "x"}')
    theirs = put(machine.home / ".local/bin/deja-vu-scan-memory", "another program")
    before = tree(machine.home)
    said = bootstrap(machine, clone).stdout
    assert "Installed. The hook answers." in said
    assert "  Fetching typer\n" in said
    dejavu, wired = machine.home / ".local/bin/dejavu", settings.read_bytes()
    assert_demo_works(machine, dejavu)

    skill = clone / "packages/core/src/dejavu/core/_install/text/skill.md"
    put(skill, skill.read_text() + "Newer advice.\n")
    bootstrap(machine, clone)
    assert "Newer advice." in (machine.home / ".claude/skills/dejavu-reminders/SKILL.md").read_text()
    assert settings.read_bytes() == wired

    assert bootstrap(machine, clone, "--uninstall", "--purge", stdin="n\n", check=False).returncode == 1
    assert settings.read_bytes() == wired
    bootstrap(machine, clone, "--uninstall", "--purge", stdin="y\n")
    assert list(machine.home.rglob("*dejavu*")) == []
    assert tree(machine.home) == before
    assert list(dejavu.parent.iterdir()) == [theirs]
    assert not (machine.home / ".local/share/dejavu/venv").exists()


def test_the_bootstrap_needs_no_ensurepip_and_mends_a_dead_environment(machine, clone):
    dead = machine.home / ".local/share/dejavu/venv/bin/python"
    dead.parent.mkdir(parents=True)
    dead.symlink_to("/gone/python3.11")
    # As on Debian without python3-venv, the new environment's `-m ensurepip` fails.
    driver = (
        "import runpy, subprocess, sys; run = subprocess.run\n"
        "subprocess.run = lambda words, **options: run(['false'] if 'ensurepip' in words else words, **options)\n"
        "runpy.run_path(sys.argv.pop(), run_name='__main__')"
    )
    said = machine.run(PYTHON, "-c", driver, clone / "installers/bootstrap.py").stdout
    assert "The hook answers" in said
