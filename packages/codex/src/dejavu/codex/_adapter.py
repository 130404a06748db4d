"""Codex's hook payloads and answers. They never say whether a call failed: that is in the rollout file."""

import contextlib
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from dejavu.codex._rollout import MARKERS, NOTE_MARKER, TOOLS, Rollout, command_outcome
from dejavu.core import Call, Decision, Outcome
from dejavu.core.hosts import (
    After,
    Continuity,
    Event,
    HookContext,
    Payload,
    Prompted,
    SessionEnded,
    SessionStarted,
    Shape,
    ended,
    hook_specific_output,
    json_object,
    read_json_lines,
    read_tail,
    starting,
    text_of,
)

_FOREIGN_FIELDS = ("timestamp", "prompt_id", "cursor_version")
_HOST_MADE_PROMPTS = ("<subagent_notification>", "<hook_prompt", "<turn_aborted>", "<user_shell_command>")
# The record is nearly always the last line. The long look is for large output and busy parallel calls.
_TAIL_SIZES = (64 << 10, 8 << 20)
_CATCH_UP_BYTES = 256 << 10
_ITEM_MARKERS = (b'"McpToolCall"', b'"declined"', b'"failed"', NOTE_MARKER)


class _Hook(Shape):
    hook_event_name: str
    session_id: str
    cwd: str
    transcript_path: str | None = None
    agent_id: str | None = None
    source: str = "startup"
    prompt: str = ""
    tool_name: str = ""
    tool_input: object = None
    tool_use_id: str | None = None
    tool_response: object = None


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if not _is_ours(payload):
        return []
    hook = _Hook.model_validate(payload)
    thread = _thread(hook, context)
    agent = hook.agent_id or ""
    calls = TOOLS.calls(hook.tool_name, hook.tool_input, hook.session_id, hook.cwd, hook.tool_use_id, agent=agent)
    match hook.hook_event_name:
        case "SessionStart":
            return [SessionStarted(hook.session_id, hook.cwd, hook.source)]
        case "SubagentStart":
            return [SessionStarted(hook.session_id, hook.cwd, f"subagent {hook.agent_id}")]
        case "UserPromptSubmit" if not (hook.agent_id or hook.prompt.lstrip().startswith(_HOST_MADE_PROMPTS)):
            return [*_catch_up(hook, thread), Prompted(hook.session_id, hook.cwd, hook.prompt)]
        case "PreToolUse" if calls:
            late = _catch_up(hook, thread)
            if calls[0].tool == "edit":
                # If the patch is rejected, no other event follows.
                thread.leave("behind", "patch")
            return [*late, *starting(calls)]
        case "PostToolUse" if calls and calls[0].tool == "bash":
            return _command_ended(hook, calls[0], thread)
        case "PostToolUse":
            applied = text_of(hook.tool_response).startswith(("Exit code: 0\n", "Success."))
            return ended(calls, Outcome("success" if applied else "unknown"))
        case "SessionEnd":
            return [*_catch_up(hook, thread), SessionEnded(hook.session_id)]
    return []


def answer(payload: Payload, context: HookContext, decision: Decision) -> Payload | None:
    event = payload["hook_event_name"]
    if event == "SessionEnd":
        return None
    output = hook_specific_output(event, decision, payload.get("tool_input"))
    if decision.action == "rewrite":
        # Codex takes no new input without this. It approves nothing: rules, prompts and the sandbox still apply.
        output["hookSpecificOutput"]["permissionDecision"] = "allow"
    if decision.action == "rewrite" and decision.message:
        # If a rule forbids the corrected command, neither an event nor an item follows.
        _thread(_Hook.model_validate(payload), context).leave("behind", "rewrite")
    return output


def _thread(hook: _Hook, context: HookContext) -> Continuity:
    """A subagent has a rollout file of its own."""
    return Continuity(context.notebook, hook.agent_id or hook.session_id)


def _is_ours(payload: Payload) -> bool:
    if "hook_event_name" not in payload or any(field in payload for field in _FOREIGN_FIELDS):
        return False
    transcript = payload.get("transcript_path", "")
    return "turn_id" in payload or transcript is None or PureWindowsPath(text_of(transcript)).match("rollout-*")


def _command_ended(hook: _Hook, call: Call, thread: Continuity) -> list[After]:
    if not (hook.transcript_path and call.id):
        return [After(call, Outcome("unknown", text_of(hook.tool_response)))]
    if item := _item(hook.transcript_path, call.id):
        return [After(call, command_outcome({"aggregated_output": hook.tool_response, **item}))]
    # What looks like a refusal by the sandbox gets its exit code only after this hook.
    thread.leave("behind", "command")
    return []


def _item(transcript: str, id: str) -> Payload | None:
    marker = ascii(id)[1:-1].encode()
    for size in _TAIL_SIZES:
        for line in reversed(read_tail(transcript, size).split(b"\n")):
            if marker in line:
                match json_object(line.decode(errors="replace")):
                    case {"payload": {"type": "item_completed", "item": dict(item)}} if item.get("id") == id:
                        return item
    return None


def _catch_up(hook: _Hook, thread: Continuity) -> list[After]:
    """The outcomes that no hook was told: those of MCP calls and refusals, and any that an earlier hook expected."""
    if not hook.transcript_path:
        return []
    path, rollout = Path(hook.transcript_path), Rollout(hook.session_id, hook.cwd, hook.agent_id or "")
    expected: list[After] = []
    if thread.take("behind"):
        # A call's request comes before its hooks, so this goes further back than the last look.
        with contextlib.suppress(OSError):
            start = max(0, path.stat().st_size - _CATCH_UP_BYTES)
            found = read_json_lines(path, MARKERS, rollout.unreported_in, start)
            expected = [late for late in found if isinstance(late, After)]
    return [*expected, *thread.catch_up(path, _ITEM_MARKERS, rollout.items_without_hook_in)]
