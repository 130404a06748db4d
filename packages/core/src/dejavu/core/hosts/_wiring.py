"""An installation, described. Core's config editor carries it out."""

import re
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from dejavu.core._model.calls import Call

_VERSION_SECONDS = 20


@dataclass(frozen=True, slots=True)
class Target:
    """Where to install, and how the hook is started from there."""

    home: Path
    env: Mapping[str, str]
    project: Path | None
    """The project's root, or None to install for the user."""
    argv: Sequence[str]
    """The hook's command as words, for a host that starts it without a shell."""
    sh: str
    """The hook's command in POSIX shell, unguarded."""
    powershell: str | None = None
    """The same in PowerShell, where the hook has to run on Windows."""
    powershell_operand: str | None = None
    """The same without its leading `&`, and beginning with a quote."""

    _versions: dict[str, tuple[int, ...]] = field(default_factory=dict, init=False, compare=False, repr=False)

    def version(self, programs: Sequence[str]) -> tuple[int, ...]:
        """The highest version among those of the programs that are on PATH, or () if none tells. Each is run once."""
        for program in set(programs) - self._versions.keys():
            path = shutil.which(program, path=self.env.get("PATH"))
            self._versions[program] = _version_of(path, self.env) if path else ()
        return max((self._versions[program] for program in programs), default=())

    def folder(self, variable: str, default: Path) -> Path:
        """The folder that an environment variable names. Empty means unset."""
        return Path(self.env.get(variable) or default).expanduser().absolute()

    def command(self, *args: str, neutral: str = "") -> str:
        """The hook for a POSIX shell. Hosts take a failing hook for a denial, so this one cannot fail.

        It prints `neutral` when the hook prints nothing. The braces give stdin to the hook even when the host appends
        a here-document.
        """
        hook = " ".join((self.sh, *args))
        never_silent = f"""a=$({hook}); test "$a" || a='{neutral}'; printf '%s\\n' "$a\""""
        run = never_silent if neutral else f"{hook} || true"
        return f'{{ test "$DEJAVU_DEBUG" || exec 2>/dev/null; {run}; }}'

    def windows_command(self, *args: str, neutral: str = "", call_operator: bool = True) -> str | None:
        """The same for PowerShell, or None off Windows. Leave out the `call_operator` for a host that adds its own."""
        hook = self.powershell if call_operator else self.powershell_operand
        if not hook:
            return None
        fallback = f" | Tee-Object -Variable a; if (!$a) {{ '{neutral}' }}" if neutral else ""
        # A trap covers its whole scope. Unlike `try`, it lets the host pipe into the line.
        return f"{' '.join((hook, *args))}{fallback}; exit 0; trap {{ continue }}"

    def setting(self, path: Path, *keys: str) -> Any:
        """The value at `keys` in one of the host's JSON or TOML files, or None if there is none to be read."""
        # Host packages are imported on the hook's path, which must not pay for a parser.
        from dejavu.core._config_files import read_setting

        return read_setting(path, keys)

    def names(self, path: Path, *keys: str) -> list[str]:
        """The strings in the list at `keys`, or the keys of the table there that are not set to false."""
        value = self.setting(path, *keys)
        if isinstance(value, dict):
            return [name for name, switch in value.items() if switch is not False]
        return [name for name in value if isinstance(name, str)] if isinstance(value, list) else []


@dataclass(frozen=True, slots=True)
class HookFile:
    """dejavu's entries under `"hooks"` in a JSON file, which may hold other people's too."""

    path: Path
    entries: Mapping[str, Mapping[str, Any]]
    """One entry for each event, in the host's own shape and units."""
    gate: str
    """The event that comes before a shell call."""
    required: Mapping[str, Any] = field(default_factory=dict)
    """Top-level keys without which the host rejects the file."""
    comments: bool = False
    """Whether the host can read the file if it has comments."""
    adds_call_operator: bool = False
    """Whether the host may put `&` before a PowerShell command."""
    has_own_shell: bool = False
    """Whether the host has a POSIX shell built in, so that on Windows it needs no Git Bash and finds no `/bin/sh`."""

    def manifest(self) -> dict[str, Any]:
        """A whole file with these entries and no others."""
        return {**self.required, "hooks": {event: [entry] for event, entry in self.entries.items()}}


@dataclass(frozen=True, slots=True)
class Bridge:
    """A JavaScript file that the host loads, and that starts `Target.argv` with the word `--stdio` added."""

    path: Path
    source: str


@dataclass(frozen=True, slots=True)
class Problem:
    """Why dejavu does not work in a host as it should, and what a person can do about it."""

    kind: Literal["missing", "disabled", "unapproved", "doubled", "dead", "outdated"]
    detail: str
    remedy: str


@dataclass(frozen=True, slots=True)
class Wiring:
    """What installing into one host consists of."""

    folder: Path
    """The user's config folder. If it exists, or one of `programs` is on PATH, the host is on this machine."""
    programs: Sequence[str]
    hooks: HookFile | Bridge
    skills: Path
    """The folder that the host loads skills from."""
    command: Path | None
    """The `.md` or `.toml` file for `/dejavu`. With None it becomes a skill."""
    probe: Callable[[Call], Mapping[str, Any]]
    """The payload that the host sends before this shell call, with which the hook is put to the test."""
    audit: Callable[[], Iterable[Problem]] = tuple
    """What in the host's own settings keeps the hooks from running."""
    plugin: Callable[[], str | None] = lambda: None
    """If dejavu is also installed as one of the host's plugins: how to remove that."""
    advice: Sequence[str] = ()
    """What the user must do after installing, and that `audit` cannot see."""
    sees_prompts: bool = True
    """Without a prompt hook, the skill tells the agent to scan for memories itself."""
    lowest_version: tuple[int, ...] = ()
    """The first version of the host in which dejavu works, as one of `programs` prints it for `--version`."""


def _version_of(program: str, env: Mapping[str, str]) -> tuple[int, ...]:
    # Host packages are imported on the hook's path, which starts no process.
    import subprocess

    try:
        done = subprocess.run(
            [program, "--version"], stdin=subprocess.DEVNULL, capture_output=True, env=env, timeout=_VERSION_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return ()
    found = re.search(rb"(?m)^(?:[A-Za-z][\w-]* ){0,3}v?(\d{1,4})\.(\d{1,4})\.(\d{1,10})", done.stdout)
    version = tuple(map(int, found.groups())) if found and done.returncode == 0 else ()
    # A build from source calls itself 0.0.0.
    return version if any(version) else ()
