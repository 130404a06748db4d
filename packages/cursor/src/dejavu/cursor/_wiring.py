"""Installing into Cursor."""

from collections.abc import Iterator
from pathlib import Path

from dejavu.core import Call
from dejavu.core.hosts import HookFile, Payload, Problem, Target, Wiring

_TOOLS = "^(Shell|Read|Write|Grep|Fetch|MCP:.+)$"
_MATCHERS = {
    "sessionStart": None,
    "subagentStart": None,
    "beforeSubmitPrompt": None,
    "preToolUse": "^(Shell|Write)$",
    "afterMCPExecution": None,
    "postToolUse": _TOOLS,
    "postToolUseFailure": _TOOLS,
    "preCompact": None,
    "sessionEnd": None,
}


def wiring(target: Target) -> Wiring:
    user = target.home / ".cursor"
    root = target.project / ".cursor" if target.project else user
    plugin = user / "plugins" / "local" / "dejavu"
    # One of Cursor's ways to start a hook always puts `&` first, and the others do before a quote.
    windows_command = target.windows_command(neutral="{}", call_operator=False)
    # In some setups Cursor blocks a call whose hook printed nothing.
    handler = {"command": windows_command or target.command(neutral="{}"), "timeout": 10}
    entries = {event: {"matcher": matcher, **handler} if matcher else handler for event, matcher in _MATCHERS.items()}
    return Wiring(
        folder=user,
        programs=["cursor", "cursor-agent"],
        hooks=HookFile(
            root / "hooks.json",
            entries,
            gate="preToolUse",
            required={"version": 1},
            comments=True,
            adds_call_operator=True,
        ),
        skills=root / "skills",
        command=root / "commands" / "dejavu.md",
        probe=_probe,
        # Earlier ones have no `preToolUse`.
        lowest_version=(2, 4),
        audit=lambda: _audit(target, root / "hooks.json") if target.project else [],
        plugin=lambda: f"Delete {plugin}" if plugin.exists() else None,
        advice=["Trust this workspace in Cursor, or it skips these hooks."] if target.project else [],
    )


def _probe(call: Call) -> Payload:
    return {
        "hook_event_name": "preToolUse",
        "cursor_version": "3.20.17",
        "conversation_id": call.session,
        "session_id": call.session,
        "workspace_roots": [call.cwd],
        "tool_name": "Shell",
        "tool_input": {"command": call.subject},
        "tool_use_id": call.id,
    }


def _audit(target: Target, path: Path) -> Iterator[Problem]:
    has_our_hooks = "dejavu" in str(target.setting(path, "hooks"))
    if has_our_hooks and (path.is_symlink() or path.parent.is_symlink()):
        yield Problem("disabled", f"Cursor refuses {path}, which is reached through a link.", "Make it a real file.")
