"""What the bridge forwards from OpenCode: a hook's name, its two arguments and the project's folder.

The hooks of both versions come under version 1's names. Version 2 adds `tool.execute.error` and
`job.ended`.
"""

from collections.abc import Sequence
from dataclasses import replace

from dejavu.core import Call, Decision
from dejavu.core.hosts import (
    Abilities,
    Continuity,
    Event,
    HookContext,
    Payload,
    Prompted,
    SessionEnded,
    SessionStarted,
    Shape,
    ended,
    json_object,
    starting,
    text_of,
)
from dejavu.opencode._calls import agent_of, calls_of, completed, ended_job, errored, started_job

_ABILITIES = {
    1: Abilities(
        rewrites=True,
        background="Add `> /tmp/server.log 2>&1 &` to it. With `&` alone, the call still waits.",
        waits_for_output=True,
    ),
    2: Abilities(rewrites=True, background="Make the same call with `background: true`."),
}


class _Input(Shape):
    sessionID: str = ""
    callID: str | None = None
    tool: str = ""
    args: object = None
    event: object = None
    rewrite: str = ""
    mcpServers: Sequence[str] = ()


class _Hook(Shape):
    hook: str
    input: _Input
    output: object = None
    directory: str = ""
    major: int = 0
    """OpenCode's major version. Without it, nothing is rewritten."""


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if "hook" not in payload:
        return []
    hook = _Hook.model_validate(payload)
    use, output, cwd = hook.input, json_object(hook.output), hook.directory or context.cwd
    if hook.hook == "event":
        return _published(use, cwd, context)
    if not use.sessionID:
        return []
    session = Continuity(context.notebook, use.sessionID).root()
    continuity = Continuity(context.notebook, session)
    arguments = use.args or output.get("args")
    calls = calls_of(use.tool, arguments, session, cwd, use.callID, use.mcpServers, agent_of(use.sessionID, session))
    match hook.hook:
        case "tool.execute.before":
            return [replace(event, abilities=_ABILITIES.get(hook.major)) for event in starting(calls)]
        case "tool.execute.after" if calls:
            return _returned(calls, output, continuity)
        case "tool.execute.error" if calls:
            message, type = text_of(output.get("message")), text_of(output.get("type"))
            return ended(calls, errored(calls[0].tool, message, type))
        case "job.ended":
            job, outcome = ended_job(output)
            return ended(continuity.job_ended(job), outcome)
        case "chat.message" if session == use.sessionID:
            prompt = _written_by_a_person(output.get("parts"))
            return [Prompted(session, cwd, prompt)] if prompt else []
        case "experimental.chat.system.transform":
            return [_started(use.sessionID, cwd, "startup", context)]
    return []


def answer(payload: Payload, context: HookContext, decision: Decision) -> Payload:
    if decision.action == "rewrite":
        return {"rewrite": decision.command}
    return {decision.action: decision.message}


def show(aside: str, answer: Payload) -> list[Payload]:
    return [{**answer, "aside": aside}]


def _returned(calls: Sequence[Call], result: Payload, continuity: Continuity) -> Sequence[Event]:
    metadata = json_object(result.get("metadata"))
    if job := started_job(metadata):
        continuity.job_started(job, calls[0])
    return ended(calls, completed(calls[0].tool, text_of(result.get("output")), metadata))


def _published(use: _Input, cwd: str, context: HookContext) -> Sequence[Event]:
    event = json_object(use.event)
    match event.get("type"), event.get("properties"):
        case "session.created", {"info": {"id": str(session), "parentID": str(parent)}}:
            Continuity(context.notebook, session).root(parent)
        case "session.compacted", {"sessionID": str(session)}:
            return [_started(session, cwd, "compact", context)]
        case "session.deleted", {"info": {"id": str(session)}}:
            return [SessionEnded(session)]
        case "message.part.updated", {
            "part": {
                "tool": str(tool),
                "sessionID": str(session),
                "callID": str(id),
                "state": {"status": "error", "input": arguments, "error": str(error)},
            }
        }:
            root = Continuity(context.notebook, session).root()
            if use.rewrite:
                arguments = {**json_object(arguments), "command": use.rewrite}
            calls = calls_of(tool, arguments, root, cwd, id, use.mcpServers, agent_of(session, root))
            return ended(calls, errored(calls[0].tool, error)) if calls else []
    return []


def _started(session: str, cwd: str, reason: str, context: HookContext) -> SessionStarted:
    """Each subagent has a context of its own, so its start must not pass for an echo of its parent's."""
    root = Continuity(context.notebook, session).root()
    return SessionStarted(root, cwd, reason if root == session else f"{reason} of {session}")


def _written_by_a_person(parts: object) -> str:
    if not isinstance(parts, list):
        return ""
    texts = (text_of(part) for part in parts if not json_object(part).get("synthetic"))
    return "\n".join(filter(None, texts))
