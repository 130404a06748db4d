"""dejavu from install to uninstall, through the commands that it writes."""

import os
import time
import uuid

import pytest

from dejavu.core._lifecycle.policy import SIBLING_SECONDS
from tests.adapters import write_history
from tests.wired import USER_FILES, gate_command, put


def test_install_the_gate_loop_doctor_and_uninstall(hooks):
    sandbox = hooks.world.sandbox
    settings = put(sandbox.home / USER_FILES["claude"], b'{\r\n  "model": "opus"\r\n}\r\n')
    original = settings.read_bytes()
    assert "The hook answers" in sandbox.dejavu("install", "claude").stdout
    hooks.command = gate_command(settings)
    engine = hooks.start_engine()

    answers = [hooks.say(hooks.failure("deploy now", session)) for session in ("one", "one", "two")]
    answers.append(hooks.say(hooks.before("deploy now")))
    time.sleep(SIBLING_SECONDS)
    answers += map(hooks.say, (hooks.before("deploy now"), hooks.failure("deploy now"), hooks.before("deploy now")))
    assert ("REMINDER" in answers[3], answers[4], "BLOCK" in answers[6]) == (True, "", True)
    assert hooks.say(hooks.before("deploy now # dejavu:proceed")) == ""
    assert hooks.world.entries()
    assert (hooks.engines(), hooks.degraded()) == ([engine], [])

    sandbox.dejavu("doctor")
    assert "Stopped the resident engine" in sandbox.dejavu("uninstall", "claude").stdout
    hooks.await_exit(engine)
    assert settings.read_bytes() == original


@pytest.mark.parametrize("scope", [[], ["--project"]], ids=["user", "project"])
def test_every_host_installs_and_uninstalls(sandbox, scope):
    before = sorted(sandbox.project.iterdir())
    assert sandbox.dejavu("install", *USER_FILES, *scope).stdout.count("The hook answers") == len(USER_FILES)
    sandbox.dejavu("uninstall", *scope)
    assert sorted(sandbox.project.iterdir()) == before
    assert not any((sandbox.home / name).exists() for name in USER_FILES.values())


def test_learn_reads_a_history_once(sandbox):
    sandbox.env |= {"DEJAVU_TTL_DAYS": "36500", "DEJAVU_NOISE_TTL_DAYS": "36500"}
    sandbox.env["XDG_DATA_HOME"] = str(sandbox.home / ".local/share")
    # The path goes into the text of JSON and SQL as it is.
    project = sandbox.project.rename(sandbox.root / "my shop")
    hosts = ("claude", "codex", "copilot", "crush", "gemini", "opencode")
    for host in hosts:
        write_history(host, sandbox.home, project=project.as_posix())
    sandbox.project = project
    report = sandbox.dejavu_json("learn")
    assert all(report["hosts"][host] for host in hosts)
    [mistake] = [each for each in report["mistakes"] if each["pattern"] == "missing program: nosuchcmd"]
    assert (mistake["failures"], mistake["project"]) == (3, str(project))
    assert (project / ".dejavu/gates.json").exists()
    assert sandbox.dejavu_json("learn")["calls"] == 0


def test_the_demo(sandbox):
    said = sandbox.dejavu("demo").stdout
    assert said.index("[dejavu] DIGEST") < said.index("RUN: uv add requests")


@pytest.mark.skipif("WINEPREFIX" not in os.environ, reason="needs the share that wine.py makes up")
def test_the_store_may_be_on_a_share(hooks):
    hooks.env["DEJAVU_HOME"] = rf"\\server\share\{uuid.uuid4()}"
    for session in ("one", "one", "two"):
        hooks.say(hooks.failure("deploy now", session))
    assert "REMINDER" in hooks.say(hooks.before("deploy now"))
    assert os.path.exists(hooks.env["DEJAVU_HOME"] + r"\state\state.db")
