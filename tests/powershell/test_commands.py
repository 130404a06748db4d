"""Every command that is written for PowerShell, run in it as its host would."""

import json
import shutil

import pytest

from dejavu.core import Call
from dejavu.core._install.host_setup import HostSetup, launcher
from dejavu.core._install.shells import command_of
from dejavu.core.hosts._host import load_host
from tests.powershell.windows_install import WindowsInstall
from tests.wired import GATES, PROJECT_FILES, USER_FILES, handlers_in, put, teach

scopes = pytest.mark.parametrize("scope", [[], ["--project"]], ids=["user", "project"])


def on_stdin(sandbox, command, payload, **options):
    return sandbox.run("pwsh", "-NoProfile", "-NonInteractive", "-Command", command, stdin=payload, **options)


def called(command):
    """Cursor adds the call operator before a quote."""
    return f"& {command}" if command.startswith(("'", '"')) else command


def cursor_on_stdin(sandbox, command, payload, **options):
    return on_stdin(sandbox, called(command), payload, **options)


def cursor_from_a_file(sandbox, command, payload, **options):
    put(sandbox.project / "payload.json", payload)
    line = f"Get-Content -LiteralPath payload.json -Raw | & {{ $input | {called(command)} }}"
    return on_stdin(sandbox, line, "", **options)


def cursor_from_a_here_string(sandbox, command, payload, **options):
    return on_stdin(sandbox, f"@'\n{payload}\n'@ | & {command}", "", **options)


TRANSPORTS = {host: [on_stdin] for host in ("claude", "codex", "copilot", "gemini")}
TRANSPORTS["cursor"] = [cursor_on_stdin, cursor_from_a_file, cursor_from_a_here_string]


def settings_of(sandbox, host, scope):
    return sandbox.project / PROJECT_FILES[host] if scope else sandbox.home / USER_FILES[host]


def payload_of(sandbox, host, session):
    call = Call("bash", "deploy now", session, str(sandbox.project), "call")
    return json.dumps(HostSetup.of(load_host(host)).wiring.probe(call))


@scopes
@pytest.mark.parametrize("host", TRANSPORTS)
def test_each_command_runs_the_hook_and_is_silent_without_it(sandbox, host, scope):
    dejavu = WindowsInstall(sandbox)
    assert "The hook answers" in dejavu("install", host, *scope).stdout
    handlers = handlers_in(settings_of(sandbox, host, scope))
    commands = {event: command_of(handler) for event, (handler,) in handlers.items()}
    (gate,) = (command for event, command in commands.items() if event.lower() in GATES)
    teach(sandbox)
    for transport in TRANSPORTS[host]:
        done = transport(sandbox, gate, payload_of(sandbox, host, transport.__name__))
        assert "REMINDER" in json.dumps(json.loads(done.stdout))
        assert done.stderr == ""
    for command in set(commands.values()) - {gate}:
        assert on_stdin(sandbox, command, "{}", env={"DEJAVU_DEBUG": "1"}).stderr.startswith("dejavu: none")

    shutil.rmtree(dejavu.folder)
    neutral = "{}" if host == "cursor" else ""
    for _ in range(1 + len(scope)):
        for transport in TRANSPORTS[host]:
            done = transport(sandbox, gate, payload_of(sandbox, host, "later"))
            assert (done.stdout.strip(), done.stderr) == (neutral, "")
        # Then as for a teammate who has never installed dejavu.
        (sandbox.home / launcher(host, ".argv")).unlink(missing_ok=True)


@pytest.mark.parametrize("host", ["cursor", "gemini"])
def test_doctor_replaces_a_command_that_the_hosts_shell_cannot_run(sandbox, host):
    """For Cursor, that of an older release. For Gemini CLI, one that was written on another system."""
    dejavu = WindowsInstall(sandbox)
    dejavu("install", host)
    settings = settings_of(sandbox, host, [])
    good = settings.read_text()
    if host == "cursor":
        settings.write_text(good.replace('"command": "', '"command": "& '))
    else:
        sandbox.dejavu("install", host)
    assert "may not suit the shell" in " ".join(dejavu("doctor", check=False).stdout.split())
    dejavu("doctor", "--repair", check=False)
    assert settings.read_text() == good
