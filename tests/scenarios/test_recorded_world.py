"""A real model's three sessions in a repository with three quirks, run again between the installed hooks."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.hooks import Hooks, register
from tests.wired import posix_only, put

WORLD = json.loads(Path(__file__).with_name("tidegauge.json").read_text("utf-8"))
FRESH = f"git reset -q --hard start && git clean -qfd && {WORLD['reset']}"


def run(hooks, command):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(["bash", "-c", command], cwd=hooks.cwd, env=hooks.env, timeout=60, **options)


@posix_only
@pytest.mark.skipif(not (shutil.which("gcc") and shutil.which("make")), reason="the world is built with gcc and make")
def test_the_next_digest_has_every_quirk(world):
    hooks = Hooks(world, register(world.sandbox))
    home = Path(hooks.env["HOME"])
    for name, text in WORLD["files"].items():
        put(Path(hooks.cwd, name), text)
    for name, text in WORLD["home"].items():
        put(home / name, text)
        (home / name).chmod(0o755)
    put(home / ".gitconfig", f"[user]\nname = Dev\nemail = dev@example.invalid\n[core]\nhooksPath = {home}/.githooks\n")
    assert run(hooks, "git init -q && git add . && git commit -qnm Start && git tag start").returncode == 0

    for session, commands in zip("abc", WORLD["sessions"], strict=True):
        run(hooks, FRESH)
        for command in commands:
            done = run(hooks, command)
            if done.returncode:
                hooks.say(hooks.failure(command, session, done.stdout, done.returncode))
            else:
                hooks.say(hooks.success(command, session, done.stdout))

    run(hooks, FRESH)
    assert hooks.say(hooks.event("SessionStart", "next")).splitlines()[1:] == [
        "- To test: `sh tools/embed.sh && LD_LIBRARY_PATH=build make test`",
        "- A hook here refuses `git commit` until it has what it wants. In its words:"
        """ "commit-msg: the message needs a trailer 'Changelog: added|fixed|changed|other'".""",
    ]
