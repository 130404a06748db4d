"""The real Claude Code, with its hook shell set to PowerShell."""

from tests.live.hosts import CLAUDE
from tests.live.machine import Machine
from tests.live.model import Model
from tests.live.story import RELEASE, break_project, fail_three_times
from tests.powershell.windows_install import WindowsInstall
from tests.wired import USER_FILES, handlers_in


def test_a_gate_is_learned_and_fires(tmp_path, with_powershell):
    root = tmp_path / "zoë k"
    root.mkdir()
    with Model() as model:
        machine = with_powershell(Machine(root, model, root / "cache", template=None))
        machine.add_host(CLAUDE)
        dejavu = WindowsInstall(machine)
        dejavu("install", "claude")
        handlers = handlers_in(machine.home / USER_FILES["claude"]).values()
        assert {handler["shell"] for (handler,) in handlers} == {"powershell"}
        break_project(machine)
        try:
            fail_three_times(machine, CLAUDE, RELEASE)
            opening, reminded = machine.session(CLAUDE, RELEASE)
        finally:
            dejavu("engine", "stop")
    assert (reminded.ran, reminded.messages) == (False, ["REMINDER"])
    assert "hook.py" not in opening.heard + reminded.heard
