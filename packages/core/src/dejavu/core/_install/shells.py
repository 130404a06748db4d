"""How a host runs a hook's command: in which shell, and with what in front of it."""

import os
import shutil
from pathlib import Path

from dejavu.core._config_files import read_file
from dejavu.core._install.entries import our_commands
from dejavu.core._install.host_setup import launcher, quote_for_sh
from dejavu.core.hosts import HookFile, Target


def command_of(entry: object) -> str:
    """The command that runs here. An entry with one for each shell has PowerShell's last, and only on Windows."""
    *_, command = our_commands(entry).values()
    return command


def as_the_host_runs(command: str, host: str, hooks: HookFile, target: Target) -> list[str] | None:
    """The process that does what the host would do with `command`, or None if it cannot be run so."""
    if not target.powershell:
        return ["/bin/sh", "-c", command]
    own = command_of(hooks.entries[hooks.gate])
    if hooks.has_own_shell:
        # That shell cannot be borrowed, so only this installation's own command can be vouched for.
        is_ours = command == own and (not target.project or _launcher_is_ours(host, target))
        return list(target.argv) if is_ours else None
    # An entry from another system still meets the shell of this one.
    if _is_powershell(own):
        return in_powershell(f"& {command}" if hooks.adds_call_operator else command)
    bash = _git_bash()
    return [bash, "-c", command] if bash else None


def in_powershell(command: str) -> list[str]:
    return [shutil.which("pwsh") or "powershell", "-NoProfile", "-NonInteractive", "-Command", command]


def _is_powershell(command: str) -> bool:
    return command.startswith("& ") or command.endswith("trap { continue }")


def _launcher_is_ours(host: str, target: Target) -> bool:
    script = os.fsdecode(read_file(target.home / launcher(host, ".sh")) or b"")
    return quote_for_sh(list(target.argv), windows=True) in script


def _git_bash() -> str | None:
    """It is found from git, because the `bash` on PATH is often the launcher of WSL."""
    git = shutil.which("git")
    folders = list(Path(git).parents) if git else []
    folders.append(Path(os.environ.get("PROGRAMFILES", r"C:\Program Files"), "Git"))
    return next((str(bash) for folder in folders if (bash := folder / "bin" / "bash.exe").exists()), None)
