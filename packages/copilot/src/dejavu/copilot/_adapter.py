"""Copilot CLI's hook payloads and answers, in both of its dialects."""

from collections.abc import Sequence

from dejavu.copilot._calls import (
    MCP_SERVER,
    POLLS,
    TOOLS,
    ShellReport,
    failed,
    mcp_subject,
    notified_report,
    shell_report,
)
from dejavu.copilot._refusals import forget_rewrite, refused_commands, remember_rewrite
from dejavu.core import Call, Decision, Outcome
from dejavu.core.hosts import (
    After,
    Continuity,
    Event,
    HookContext,
    Notebook,
    Payload,
    Prompted,
    SessionEnded,
    SessionStarted,
    Shape,
    ended,
    json_object,
    starting,
)

_HOST_MADE_PROMPTS = ("<system_notification>", "<system_reminder>")
_SERVER_SECONDS = 90 * 86_400

_SPELLINGS = {
    "session": ("sessionId", "session_id"),
    "parent": ("parentAgentId", "parent_agent_id"),
    "agent": ("agentId", "agent_id"),
    "tool": ("toolName", "tool_name"),
    "arguments": ("toolArgs", "tool_input"),
    "result": ("textResultForLlm", "text_result_for_llm"),
    "status": ("resultType", "result_type"),
}


class _Hook(Shape):
    session: str
    cwd: str
    parent: str | None = None
    agent: str = ""
    source: str = "new"
    prompt: str = ""
    message: str = ""
    tool: str = ""
    arguments: object = ""
    result: str = ""
    status: str = ""
    error: str = ""


def _hook_in(payload: Payload) -> _Hook:
    given = {**json_object(payload.get("toolResult") or payload.get("tool_result")), **payload}
    fields = {name: value for name, value in payload.items() if name not in _SPELLINGS}
    fields |= {name: given[key] for name, keys in _SPELLINGS.items() for key in reversed(keys) if key in given}
    return _Hook.model_validate(fields)


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if not _is_ours(payload):
        return []
    hook = _hook_in(payload)
    continuity = _continuity(hook, context)
    session = continuity.session
    mcp = mcp_subject(hook.tool, _mcp_server(hook, context.notebook))
    agent = (hook.agent or hook.session) if hook.parent else ""
    calls = TOOLS.calls(hook.tool, hook.arguments, session, hook.cwd, mcp=mcp, agent=agent)
    match _event(payload, context):
        case "sessionstart":
            return [SessionStarted(session, hook.cwd, hook.source)]
        case "subagentstart":
            return [SessionStarted(session, hook.cwd, f"subagent {hook.agent}")]
        case "userpromptsubmitted" | "userpromptsubmit" if not hook.parent:
            if not hook.prompt.lstrip().startswith(_HOST_MADE_PROMPTS):
                return [*continuity.restarted(hook.cwd), Prompted(session, hook.cwd, hook.prompt)]
        case "pretooluse" if starts := starting(calls):
            return [*refused_commands(context.env, continuity, hook.cwd), *starts]
        case "posttooluse":
            return [*_returned(hook, calls, continuity), *([] if hook.parent else continuity.restarted(hook.cwd))]
        case "posttoolusefailure" if calls:
            return ended(calls, failed(calls[0].tool, hook.error))
        case "notification":
            return _job_ended(notified_report(hook.message), continuity)
        case "precompact" if not hook.parent:
            continuity.compacting()
        case "sessionend" if not hook.parent:
            return [*refused_commands(context.env, continuity, hook.cwd), SessionEnded(session)]
    return []


def answer(payload: Payload, context: HookContext, decision: Decision) -> Payload:
    if decision.action == "deny":
        return {"permissionDecision": "deny", "permissionDecisionReason": decision.message}
    hook = _hook_in(payload)
    if decision.action == "rewrite" and decision.command:
        remember_rewrite(decision.command, _continuity(hook, context))
        arguments = {**json_object(hook.arguments), "command": decision.command}
        return {"modifiedArgs": arguments, "additionalContext": decision.message}
    ran_a_command = hook.tool.lower() in ("bash", "powershell", *POLLS)
    if ran_a_command and (outcome := shell_report(hook.result).outcome) and outcome.exit_code:
        # Copilot introduces the note by saying that the tool succeeded.
        return {"additionalContext": f"{decision.message}\nThe command failed with exit code {outcome.exit_code}."}
    return {"additionalContext": decision.message}


def show(aside: str, answer: Payload) -> list[Payload]:
    """It does not show a `systemMessage`."""
    return [{"type": "progress", "message": aside}, answer]


def _is_ours(payload: Payload) -> bool:
    # Gemini CLI sends a timestamp too, always with a transcript path.
    like_gemini = "transcript_path" in payload and payload.get("hook_event_name") != "PreCompact"
    return "timestamp" in payload and not like_gemini


def _event(payload: Payload, context: HookContext) -> str:
    return str(payload.get("hook_event_name") or next(iter(context.args), "")).lower()


def _continuity(hook: _Hook, context: HookContext) -> Continuity:
    """That of the person's session. A subagent's start comes with its parent's id, and its calls with its own."""
    if not hook.parent:
        return Continuity(context.notebook, hook.session)
    subagent = Continuity(context.notebook, hook.agent or hook.session)
    return Continuity(context.notebook, subagent.root(hook.parent))


def _mcp_server(hook: _Hook, notebook: Notebook) -> str:
    """Only an error names a tool's server, so the name is kept for the calls that work."""
    if "-" not in hook.tool:
        return ""
    topic = f"copilot server:{hook.tool}"
    if named := MCP_SERVER.match(hook.error):
        notebook.put(topic, named[1], _SERVER_SECONDS)
        return named[1]
    return notebook.get(topic) or ""


def _returned(hook: _Hook, calls: list[Call], continuity: Continuity) -> list[After]:
    if hook.tool in POLLS:
        return _job_ended(shell_report(hook.result), continuity)
    if not calls:
        return []
    if hook.status != "success":
        return ended(calls, failed(calls[0].tool, hook.result) if hook.status == "failure" else Outcome("aborted"))
    if calls[0].tool != "bash":
        return ended(calls, Outcome("success"))
    forget_rewrite(continuity)
    report = shell_report(hook.result)
    if report.outcome:
        return ended(calls, report.outcome)
    continuity.job_started(report.shell, calls[0])
    return ended(calls, Outcome("unknown"))


def _job_ended(report: ShellReport, continuity: Continuity) -> list[After]:
    return ended(continuity.job_ended(report.shell), report.outcome) if report.outcome else []
