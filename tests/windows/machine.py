"""A throwaway Windows user, and Claude Code's hook as a process of theirs."""

import contextlib
import os
import sys
from pathlib import Path

import psutil

from dejavu.core._hook.command import hook_argv
from dejavu.core._install.shells import in_powershell
from tests.hooks import Hooks
from tests.sandbox import Sandbox
from tests.wired import put


class WindowsSandbox(Sandbox):
    def __init__(self, root):
        super().__init__(root)
        self.env |= {
            "LOCALAPPDATA": str(self.home / "AppData/Local"),
            "TEMP": os.environ["TEMP"],
            "POWERSHELL_TELEMETRY_OPTOUT": "1",
            "POWERSHELL_UPDATECHECK": "Off",
            "PYTHONIOENCODING": "utf-8",
        }
        self.env |= {name: value for name, value in os.environ.items() if name.startswith("WINE")}

    def repository(self, name):
        """The least that git takes for a repository, since there may be no git here."""
        path = self.root / f"zoë's {name}"
        put(path / ".git/HEAD", "ref: refs/heads/main\n")
        for folder in ("objects", "refs"):
            (path / ".git" / folder).mkdir()
        return path


class WindowsHooks(Hooks):
    """Starts the hook without a shell, unless it is given a command for PowerShell."""

    def __init__(self, world):
        super().__init__(world, command=None)
        self.folder = world.sandbox.home / "AppData/Local/dejavu/run"

    def argv(self, command):
        return in_powershell(command) if command else hook_argv("claude")

    def engines(self):
        """A virtual environment's python.exe only launches the real one, and is left out."""
        found = []
        for pid in psutil.pids():
            with contextlib.suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                words = process.cmdline()
                is_ours = words[-1:] == ["--engine"] and words[-3].startswith(str(self.folder))
                if is_ours and not Path(words[0]).is_relative_to(sys.prefix):
                    found.append(process)
        return found

    def kill(self, engine):
        engine.kill()
        self.await_exit(engine)
