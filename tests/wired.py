"""Looking at an installation as a host would: in its files, and through a shell."""

import contextlib
import json
import os
import shutil
import site
import sys
import sysconfig
import venv
from pathlib import Path
from unittest import mock

import pytest

from dejavu.core import Call, Engine, Outcome
from dejavu.core._install.entries import load_hooks, our_commands
from dejavu.core._install.host_setup import HostSetup
from dejavu.core.hosts._host import load_host

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell, links and file modes")

USER_FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "copilot": ".copilot/hooks/dejavu.json",
    "crush": ".config/crush/crush.json",
    "cursor": ".cursor/hooks.json",
    "gemini": ".gemini/settings.json",
    "opencode": ".config/opencode/plugins/dejavu.js",
}
PROJECT_FILES = {
    "claude": ".claude/settings.local.json",
    "codex": ".codex/hooks.json",
    "copilot": ".github/hooks/dejavu.json",
    "crush": ".crush.json",
    "cursor": ".cursor/hooks.json",
    "gemini": ".gemini/settings.json",
    "opencode": ".opencode/plugins/dejavu.js",
}
STATE_FOLDERS = (".local", "Library", "dejavu")
GATES = ("pretooluse", "beforetool")
SHELL_HOSTS = sorted(USER_FILES.keys() - {"opencode"})


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def hooks_in(path):
    return load_hooks(path, path.read_bytes()).value["hooks"]


def handlers_in(path):
    """Our handlers, by event."""
    return {
        event: [handler for entry in entries for handler in entry.get("hooks", [entry]) if our_commands(handler)]
        for event, entries in hooks_in(path).items()
    }


def gate_command(path):
    (handler,) = next(found for event, found in handlers_in(path).items() if event.lower() in GATES)
    return handler.get("bash") or handler["command"]


def tree(folder):
    """Every file and folder, but for dejavu's own state."""
    paths = (path for path in folder.rglob("*") if path.relative_to(folder).parts[0] not in STATE_FOLDERS)
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in paths}


def teach(sandbox):
    """Make `deploy now` a gate in the sandbox's project."""
    with mock.patch.dict(os.environ, sandbox.env, clear=True), contextlib.closing(Engine()) as engine:
        for session in "abc":
            engine.after(Call("bash", "deploy now", session, str(sandbox.project)), Outcome("failure", "fatal: no", 3))


def call_hook(sandbox, host, command, *, shell="/bin/sh", **options):
    """Run a registered command on the host's payload for `deploy now`, in a session of its own."""
    call = Call("bash", "deploy now", os.urandom(4).hex(), str(sandbox.project), "call")
    payload = HostSetup.of(load_host(host)).wiring.probe(call)
    return sandbox.run(shell, "-c", command, stdin=json.dumps(payload), **options)


def second_environment(folder):
    """An environment that can be deleted: the same packages, under another prefix. Returns its Python."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": str(folder)}))
    for shared in map(Path, site.getsitepackages()):
        for child in shared.iterdir():
            (packages / child.name).symlink_to(child)
    shutil.copytree(Path(sys.prefix, "share/dejavu"), folder / "share/dejavu")
    return folder / "bin" / "python"
