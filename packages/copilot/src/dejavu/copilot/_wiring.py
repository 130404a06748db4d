"""Installing into GitHub Copilot CLI."""

from collections.abc import Iterator
from pathlib import Path

from dejavu.core import Call
from dejavu.core.hosts import HookFile, Payload, Problem, Target, Wiring

# An MCP tool is called `server-tool`.
_TOOLS = "bash|powershell|read_bash|read_powershell|view|edit|create|apply_patch|glob|grep|rg|web_fetch|.+-.+"
_MATCHERS = {
    "sessionStart": None,
    "subagentStart": None,
    "userPromptSubmitted": None,
    "preToolUse": "bash|powershell|edit|create|apply_patch",
    "postToolUse": _TOOLS,
    "postToolUseFailure": _TOOLS,
    "notification": None,
    "preCompact": None,
    "sessionEnd": None,
}


def wiring(target: Target) -> Wiring:
    user = target.folder("COPILOT_HOME", target.home / ".copilot")
    root = target.project / ".github" if target.project else user
    entries = {event: _entry(target, event) for event in _MATCHERS}
    hook_file = root / "hooks" / "dejavu.json"
    files = [user / "settings.json"]
    if target.project:
        files += [root / "copilot" / "settings.json", root / "copilot" / "settings.local.json"]
    return Wiring(
        folder=user,
        programs=["copilot"],
        hooks=HookFile(hook_file, entries, gate="preToolUse", required={"version": 1}),
        skills=root / "skills",
        command=None,
        probe=_probe,
        # No failure is learned from earlier ones.
        lowest_version=(1, 0, 60),
        audit=lambda: _audit(target, [*files, hook_file]),
        plugin=lambda: _plugin(target, files),
        advice=["Trust this folder when Copilot asks, or it skips these hooks."] if target.project else [],
    )


def _entry(target: Target, event: str) -> Payload:
    """The payload does not name its event, so the command does."""
    entry = {
        "type": "command",
        "matcher": _MATCHERS[event],
        "bash": target.command(event),
        "powershell": target.windows_command(event),
        "timeoutSec": 10,
    }
    return {key: value for key, value in entry.items() if value}


def _probe(call: Call) -> Payload:
    return {
        "sessionId": call.session,
        "timestamp": 1_767_225_600_000,
        "cwd": call.cwd,
        "toolName": "bash",
        "toolArgs": {"command": call.subject},
    }


def _audit(target: Target, files: list[Path]) -> Iterator[Problem]:
    if target.project:
        # Copilot reads this switch in Claude Code's project settings too.
        files = files + [target.project / ".claude" / name for name in ("settings.json", "settings.local.json")]
    for path in files:
        if target.setting(path, "disableAllHooks") is True:
            yield Problem("disabled", f"{path} turns every hook off.", 'Remove "disableAllHooks" from it.')


def _plugin(target: Target, files: list[Path]) -> str | None:
    names = (name for path in files for name in target.names(path, "enabledPlugins"))
    return next((f"Run `copilot plugin uninstall {name}`" for name in names if name.startswith("dejavu@")), None)
