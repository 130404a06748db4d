"""Installing into Gemini CLI."""

import sys
from collections.abc import Iterator
from pathlib import Path

from dejavu.core import Call
from dejavu.core.hosts import HookFile, Payload, Problem, Target, Wiring
from dejavu.gemini._calls import TOOLS

_MATCHERS = {
    "SessionStart": None,
    "BeforeAgent": None,
    "BeforeTool": "^(run_shell_command|replace|write_file|invoke_agent)$",
    "AfterTool": f"^({'|'.join(TOOLS.names)}|mcp_.+)$",
    "SessionEnd": None,
}
_TIMEOUT_MILLISECONDS = 10_000
_SYSTEM_FOLDER = Path(
    {"darwin": "/Library/Application Support/GeminiCli", "win32": r"C:\ProgramData\gemini-cli"}.get(
        sys.platform, "/etc/gemini-cli"
    )
)


def wiring(target: Target) -> Wiring:
    user = target.folder("GEMINI_CLI_HOME", target.home) / ".gemini"
    root = target.project / ".gemini" if target.project else user
    extension = user / "extensions" / "dejavu"
    command = target.windows_command() or target.command()
    handlers = [{"type": "command", "name": "dejavu", "command": command, "timeout": _TIMEOUT_MILLISECONDS}]
    entries = {
        event: {"matcher": matcher, "hooks": handlers} if matcher else {"hooks": handlers}
        for event, matcher in _MATCHERS.items()
    }
    return Wiring(
        folder=user,
        programs=["gemini"],
        hooks=HookFile(root / "settings.json", entries, gate="BeforeTool", comments=True),
        skills=root / "skills",
        command=root / "commands" / "dejavu.toml",
        probe=_probe,
        # Earlier ones run no hooks by default.
        lowest_version=(0, 26),
        audit=lambda: _audit(target, user, root),
        plugin=lambda: "Run `gemini extensions uninstall dejavu`" if extension.exists() else None,
        advice=["Trust a folder when Gemini CLI asks, or it skips these hooks there."],
    )


def _probe(call: Call) -> Payload:
    return {
        "hook_event_name": "BeforeTool",
        "session_id": call.session,
        "timestamp": "2026-01-01T00:00:00.000Z",
        "transcript_path": "",
        "cwd": call.cwd,
        "tool_name": "run_shell_command",
        "tool_input": {"command": call.subject},
    }


def _audit(target: Target, user: Path, root: Path) -> Iterator[Problem]:
    system = target.folder("GEMINI_CLI_SYSTEM_SETTINGS_PATH", _SYSTEM_FOLDER / "settings.json")
    defaults = target.folder("GEMINI_CLI_SYSTEM_DEFAULTS_PATH", system.with_name("system-defaults.json"))
    strongest_first = list(dict.fromkeys([system, root / "settings.json", user / "settings.json", defaults]))
    for path in strongest_first:
        enabled = target.setting(path, "hooksConfig", "enabled")
        if enabled is False:
            yield Problem("disabled", f"{path} turns every hook off.", 'Set "hooksConfig.enabled" to true.')
        if enabled is not None:
            break
    for path in strongest_first:
        if "dejavu" in target.names(path, "hooksConfig", "disabled"):
            yield Problem("disabled", f"{path} turns dejavu's hooks off.", "Run `/hooks enable dejavu` in Gemini CLI.")
