"""One host in one scope on this machine, and the command that starts the hook there."""

import os
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from dejavu.core._hook.command import hook_argv
from dejavu.core._program import program_name
from dejavu.core.hosts import Host, Target, Wiring

WINDOWS = sys.platform == "win32"


@dataclass(frozen=True, slots=True)
class HostSetup:
    """A host, and its wiring for the user or for one project."""

    host: Host
    target: Target
    wiring: Wiring

    @classmethod
    def of(cls, host: Host, project: Path | None = None) -> "HostSetup":
        target = make_target(host.name, hook_argv(host.name), project, windows=WINDOWS)
        return cls(host, target, host.wiring(target))

    def is_present(self) -> bool:
        return self.wiring.folder.is_dir() or any(map(shutil.which, self.wiring.programs))

    def command_line(self, verb: str) -> str:
        """What a person types to install or uninstall here."""
        scope = " --project" if self.target.project else ""
        if program_name() == f"dejavu-{self.host.name}":
            return f"{program_name()} {verb}{scope}"
        return f"{program_name()} {verb} {self.host.name}{scope}"


def make_target(host: str, argv: list[str], project: Path | None, *, windows: bool) -> Target:
    """A project's files may be shared, so its command names no path but that of a launcher under `~`."""
    if project is None:
        sh = quote_for_sh(argv, windows=windows)
        operand = " ".join(map(_quote_for_powershell, argv))
        powershell = f"& {operand}"
    else:
        sh = f"/bin/sh ~/{launcher(host, '.sh')}"
        words = f"(Get-Content -Encoding UTF8 -ErrorAction Stop ~/{launcher(host, '.argv')})"
        program, arguments = f"{words}[0]", f"{words}[1..{len(argv) - 1}]"
        operand = f'"$({program})" {arguments}'
        powershell = f"& {program} {arguments}"
    if windows:
        return Target(Path.home(), os.environ, project, argv, sh, powershell, operand)
    return Target(Path.home(), os.environ, project, argv, sh)


def launcher(host: str, suffix: str) -> str:
    """From the home folder. No variable moves it, since the command that names it is the same for everybody."""
    return f".local/share/dejavu/{host}{suffix}"


def quote_for_sh(argv: list[str], *, windows: bool) -> str:
    """On Windows the shell is Git Bash, which wants forward slashes."""
    if windows:
        argv = [PureWindowsPath(word).as_posix() for word in argv]
    return shlex.join(argv)


def _quote_for_powershell(word: str) -> str:
    """PowerShell takes typographic apostrophes for quotes too."""
    escaped = re.sub("['\u2018\u2019\u201a\u201b]", r"\g<0>\g<0>", word)
    return f"'{escaped}'"
