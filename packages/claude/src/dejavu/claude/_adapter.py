"""Claude Code's hook payloads and answers."""

import ntpath
from collections.abc import Sequence

from dejavu.claude._calls import ERROR_TAG, NOTIFICATION_TAG, REFUSED, TOOLS, as_job, failed, finished_jobs, returned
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
    starting,
    text_of,
)

# Other agents load Claude Code's settings and plugins, and send payloads much like its own.
_FOREIGN_FIELDS = ("timestamp", "turn_id", "cursor_version")
_HOST_MADE_PROMPTS = ("<system-reminder>", "<teammate-message", "<local-command-", "<bash-")


class _ToolUse(Shape):
    tool_name: str = ""
    tool_input: object = None
    tool_use_id: str | None = None
    tool_response: object = None


class _Hook(_ToolUse):
    hook_event_name: str
    session_id: str
    cwd: str
    agent_id: str | None = None
    source: str = "startup"
    prompt: str = ""
    error: str = ""
    is_interrupt: bool | None = None
    tool_calls: Sequence[_ToolUse] = ()

    def calls(self, use: _ToolUse) -> list[Call]:
        agent = self.agent_id or ""
        return TOOLS.calls(use.tool_name, use.tool_input, self.session_id, self.cwd, use.tool_use_id, agent=agent)


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if not _is_ours(payload):
        return []
    hook = _Hook.model_validate(payload)
    continuity = Continuity(context.notebook, hook.session_id)
    match hook.hook_event_name, hook.calls(hook):
        case "SessionStart", _:
            return [SessionStarted(hook.session_id, hook.cwd, hook.source)]
        case "SubagentStart", _:
            return [SessionStarted(hook.session_id, hook.cwd, f"subagent {hook.agent_id}")]
        case "UserPromptSubmit", _:
            return _prompted(hook, continuity)
        case "PreToolUse", calls:
            return starting(calls)
        case "PostToolUse", [call]:
            return _returned(call, json_object(hook.tool_response), continuity)
        case "PostToolUseFailure", [call]:
            return [After(call, Outcome("aborted") if hook.is_interrupt else failed(call.tool, hook.error))]
        case "PostToolBatch", _:
            return [event for use in hook.tool_calls for event in _unreported(hook, use)]
        case "SessionEnd", _:
            return [SessionEnded(hook.session_id)]
    return []


def answer(payload: Payload, context: HookContext, decision: Decision) -> Payload:
    return hook_specific_output(payload["hook_event_name"], decision, payload.get("tool_input"))


def _is_ours(payload: Payload) -> bool:
    transcript = ntpath.basename(text_of(payload.get("transcript_path")))
    foreign = any(field in payload for field in _FOREIGN_FIELDS) or transcript.startswith("rollout-")
    return "hook_event_name" in payload and payload.get("transcript_path", "") is not None and not foreign


def _prompted(hook: _Hook, continuity: Continuity) -> Sequence[Event]:
    prompt = hook.prompt.lstrip()
    if prompt.startswith(NOTIFICATION_TAG):
        return [event for job, outcome in finished_jobs(prompt) for event in ended(continuity.job_ended(job), outcome)]
    if hook.agent_id or prompt.startswith(_HOST_MADE_PROMPTS):
        return []
    return [Prompted(hook.session_id, hook.cwd, hook.prompt)]


def _returned(call: Call, response: Payload, continuity: Continuity) -> list[After]:
    outcome = returned(call.tool, response)
    if call.tool == "bash" and (job := text_of(response.get("backgroundTaskId"))):
        continuity.job_started(job, as_job(call, outcome))
    return [After(call, outcome)]


def _unreported(batch: _Hook, use: _ToolUse) -> list[After]:
    """A refused command fires no other event, nor does a tool that fails its own checks of a call."""
    result = text_of(use.tool_response)
    match batch.calls(use):
        case [Call("bash") as call] if REFUSED.match(result):
            return [After(call, Outcome("aborted"))]
        case [call] if call.tool != "bash" and result.startswith(ERROR_TAG):
            return [After(call, failed(call.tool, result))]
    return []
