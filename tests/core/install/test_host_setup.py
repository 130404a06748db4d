"""The commands that are written on Windows. tests/powershell and tests/wine run them."""

import json

import pytest

from dejavu.core._install import host_setup, project
from dejavu.core._install.host_setup import HostSetup, launcher, make_target
from dejavu.core._install.inspect import inspect
from dejavu.core.hosts._host import load_host
from tests.wired import PROJECT_FILES, USER_FILES, call_hook, gate_command, handlers_in, posix_only, put, teach

pytestmark = posix_only


@pytest.fixture
def as_on_windows(inside, monkeypatch):
    for module in (host_setup, project):
        monkeypatch.setattr(module, "WINDOWS", True)
    return inside


def test_each_windows_shell_gets_its_own_quoting():
    target = make_target("x", [r"C:\Users\Zoë o'K\python.exe", "-I", "x"], None, windows=True)
    assert target.command().endswith("""; 'C:/Users/Zoë o'"'"'K/python.exe' -I x || true; }""")
    assert target.windows_command("pre").startswith(r"& 'C:\Users\Zoë o''K\python.exe' '-I' 'x' pre;")
    assert target.windows_command(call_operator=False).startswith(r"'C:\Users")


@pytest.mark.parametrize("scope", [[], ["--project"]], ids=["user", "project"])
def test_claudes_posix_command_is_replaced_on_windows(inside, cli, monkeypatch, scope):
    root = inside.project if scope else None
    settings = inside.project / PROJECT_FILES["claude"] if scope else inside.home / USER_FILES["claude"]
    cli("install", "claude", *scope)
    for module in (host_setup, project):
        monkeypatch.setattr(module, "WINDOWS", True)
    (problem,) = inspect(load_host("claude"), root)
    assert (problem.kind, "may not suit the shell" in problem.detail) == ("dead", True)
    cli("doctor", "--repair", code=None)
    for (handler,) in handlers_in(settings).values():
        assert (handler["shell"], handler["command"][:2]) == ("powershell", "& ")


def test_crush_needs_no_bin_sh_for_a_project(as_on_windows, cli):
    inside, settings = as_on_windows, as_on_windows.project / PROJECT_FILES["crush"]
    old = HostSetup.of(load_host("crush"), inside.project).target.command()
    put(settings, json.dumps({"hooks": {"PreToolUse": [{"command": old}]}}))
    assert "dead" in [problem.kind for problem in inspect(load_host("crush"), inside.project)]
    cli("doctor", "--repair", code=None)
    assert inspect(load_host("crush"), inside.project) == []

    command = gate_command(settings)
    assert "/bin/sh" not in command
    teach(inside)
    assert "REMINDER" in call_hook(inside, "crush", command).stdout
    (inside.home / launcher("crush", ".sh")).unlink()
    assert call_hook(inside, "crush", command).stdout == ""
    assert [problem.kind for problem in inspect(load_host("crush"), inside.project)] == ["dead"]
