"""Installing into Claude Code."""

import sys
from collections.abc import Iterator
from pathlib import Path

from dejavu.core import Call
from dejavu.core.hosts import HookFile, Payload, Problem, Target, Wiring

_TOOLS = "^(Bash|PowerShell|Read|Edit|MultiEdit|NotebookEdit|Write|Glob|Grep|WebFetch|mcp__.*)$"
_MATCHERS = {
    "SessionStart": None,
    "SubagentStart": None,
    "UserPromptSubmit": None,
    "PreToolUse": "Bash|PowerShell|Edit|MultiEdit|NotebookEdit|Write",
    "PostToolUse": _TOOLS,
    "PostToolUseFailure": _TOOLS,
    "PostToolBatch": None,
    "SessionEnd": None,
}
_MANAGED_FOLDER = Path(
    {"darwin": "/Library/Application Support/ClaudeCode", "win32": r"C:\Program Files\ClaudeCode"}.get(
        sys.platform, "/etc/claude-code"
    )
)
# What --bare and --safe-mode set.
_NO_HOOKS_VARIABLES = ("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE")


def wiring(target: Target) -> Wiring:
    user = target.folder("CLAUDE_CONFIG_DIR", target.home / ".claude")
    root = target.project / ".claude" if target.project else user
    handlers = [_handler(target)]
    entries = {
        event: {"matcher": matcher, "hooks": handlers} if matcher else {"hooks": handlers}
        for event, matcher in _MATCHERS.items()
    }
    # The local file is personal, and the only one that Claude Code finds when started in a subfolder.
    path = root / ("settings.local.json" if target.project else "settings.json")
    files = [user / "settings.json", root / "settings.json", path]
    return Wiring(
        folder=user,
        programs=["claude"],
        hooks=HookFile(path, entries, gate="PreToolUse"),
        skills=root / "skills",
        command=root / "commands" / "dejavu.md",
        probe=_probe,
        # Earlier ones run none of these hooks.
        lowest_version=(2, 1, 101),
        audit=lambda: _audit(target, files),
        plugin=lambda: _plugin(target, files),
    )


def _handler(target: Target) -> Payload:
    # Every Windows has PowerShell. Cursor and Copilot also read these settings, and use no other shell there.
    if command := target.windows_command():
        return {"type": "command", "shell": "powershell", "command": command, "timeout": 10}
    return {"type": "command", "command": target.command(), "timeout": 10}


def _probe(call: Call) -> Payload:
    return {
        "hook_event_name": "PreToolUse",
        "session_id": call.session,
        "prompt_id": call.id,
        "cwd": call.cwd,
        "tool_name": "Bash",
        "tool_input": {"command": call.subject},
        "tool_use_id": call.id,
    }


def _audit(target: Target, files: list[Path]) -> Iterator[Problem]:
    managed = [_MANAGED_FOLDER / "managed-settings.json", *sorted(_MANAGED_FOLDER.glob("managed-settings.d/*.json"))]
    if path := _turned_on_by(target, [*files, *managed], "disableAllHooks"):
        yield Problem("disabled", f"{path} turns every hook off.", 'Remove "disableAllHooks" from it.')
    if path := _turned_on_by(target, managed, "allowManagedHooksOnly"):
        remedy = "Ask your administrator to add dejavu's hooks there."
        yield Problem("disabled", f"{path} allows only the administrator's hooks.", remedy)
    for name in _NO_HOOKS_VARIABLES:
        if target.env.get(name, "").lower() in ("1", "true", "yes", "on"):
            yield Problem("disabled", f"{name} is set, which turns every hook off.", "Unset it.")


def _turned_on_by(target: Target, files: list[Path], key: str) -> Path | None:
    """The file that sets a switch to true, unless a later one sets it back."""
    for path in reversed(files):
        if isinstance(value := target.setting(path, key), bool):
            return path if value else None
    return None


def _plugin(target: Target, files: list[Path]) -> str | None:
    names = (name for path in files for name in target.names(path, "enabledPlugins"))
    return next((f"Run `claude plugin uninstall {name}`" for name in names if name.startswith("dejavu@")), None)
