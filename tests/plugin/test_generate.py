import json
import sys

import pytest

pytest.importorskip("fcntl", reason="the plugins are for POSIX systems")

from installers.bootstrap import CLONE, default_folder
from installers.plugin.generate import generated_files

FILES = generated_files()


@pytest.mark.parametrize("path", FILES, ids=str)
def test_the_committed_file_is_current(path):
    assert (CLONE / path).read_text(encoding="utf-8") == FILES[path], "Run `python -m installers.plugin.generate`."


def test_the_repository_has_no_default_hook_file():
    """Claude Code would load it on top of the file that its manifest names."""
    assert not (CLONE / "hooks" / "hooks.json").exists()


def commands(value):
    if isinstance(value, list):
        for item in value:
            yield from commands(item)
    elif isinstance(value, dict):
        yield from (value[key] for key in ("command", "bash") if key in value)
        yield from commands(list(value.values()))


def hook_commands(path):
    return {command for command in commands(json.loads(FILES[path])) if "hook.py" in command}


@pytest.fixture(params=[path for path in FILES if path.name == "hooks.json"], ids=lambda path: path.parts[1])
def hook_file(request):
    return request.param


def test_hooks_are_silent_until_the_environment_is_there(sandbox, hook_file):
    answers = {(done.stdout, done.stderr) for done in (sandbox.run("sh", "-c", c) for c in hook_commands(hook_file))}

    assert answers in ({("", "")}, {("{}\n", "")})
    assert not list(sandbox.home.iterdir())


@pytest.mark.parametrize("data", ["", "zoë o'k $data"])
def test_hooks_run_the_environment_that_the_bootstrap_builds(sandbox, hook_file, data, monkeypatch):
    env = {"HOME": str(sandbox.home), "XDG_DATA_HOME": data and str(sandbox.root / data)}
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    python, client = default_folder() / "bin/python", default_folder() / "share/dejavu/hook.py"
    for path in (python, client):
        path.parent.mkdir(parents=True)
    python.symlink_to(sys.executable)
    client.write_text("import sys; print(sys.flags.isolated, sys.argv[1], sys.stdin.read())")

    answers = {sandbox.run("sh", "-c", command, env=env, stdin="{}").stdout for command in hook_commands(hook_file)}

    assert answers == {f"1 {hook_file.parts[1]} {{}}\n"}
