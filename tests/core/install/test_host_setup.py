"""The commands for Windows, run in PowerShell wherever there is one."""

import os
import shutil
from pathlib import Path

import pytest

from dejavu.core._hook.command import hook_argv
from dejavu.core._install.host_setup import launcher, make_target
from dejavu.core._install.probe import answers, through_shell
from dejavu.core.hosts._host import load_host
from tests.wired import put

PWSH = shutil.which("pwsh")
needs_powershell = pytest.mark.skipif(not PWSH, reason="needs PowerShell")


def test_each_windows_shell_gets_its_own_quoting():
    target = make_target("x", [r"C:\Users\Zoë o'K\python.exe", "-I", "x"], None, windows=True)
    assert target.command().endswith("""; 'C:/Users/Zoë o'"'"'K/python.exe' -I x || true; }""")
    assert target.windows_command("pre").startswith(r"& 'C:\Users\Zoë o''K\python.exe' '-I' 'x' pre;")


@needs_powershell
@pytest.mark.parametrize(("project", "neutral"), [(None, ""), (Path("project"), "{}")])
def test_powershell_runs_the_hook_and_is_silent_without_it(inside, monkeypatch, project, neutral):
    monkeypatch.setenv("PATH", os.path.dirname(PWSH) + os.pathsep + inside.env["PATH"])
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
    python, *words = hook_argv("gemini")
    link = inside.root / "zoë o'k\u2019s $x"
    link.symlink_to(Path(python).parent.parent, target_is_directory=True)
    argv = [str(link.joinpath(*Path(python).parts[-2:])), *words]
    words_file = put(inside.home / launcher("gemini", ".argv"), "\n".join([*argv, "# Used by"]))
    target = make_target("gemini", argv, project, windows=True)
    command = through_shell(target.windows_command(neutral=neutral), powershell=True)
    assert answers(load_host("gemini").wiring(target), command)
    for gone in (link, words_file):
        gone.unlink()
        done = inside.run(*command, env=dict(os.environ))
        assert (done.stdout.strip(), done.stderr) == (neutral, "")
