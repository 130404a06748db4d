"""Refused commands, which Copilot CLI records in a session's transcript and tells no hook of."""

import time
from collections.abc import Iterator, Mapping

from dejavu.copilot._history import sessions_folder
from dejavu.core import Call, Outcome
from dejavu.core.hosts import After, Continuity, Payload, epoch_seconds, text_of

_MARKERS = (b'"permission.requested"', b'"denied"', b'"rejected"')
_DENIED_BY_RULE = "Permission to run this tool was denied due to the following rules: `shell"


def refused_commands(env: Mapping[str, str], continuity: Continuity, cwd: str) -> list[After]:
    """The commands that were refused since the last look."""
    asked: dict[str, str] = {}

    def calls_in(record: Payload) -> Iterator[After]:
        match record["data"]:
            case {"permissionRequest": {"kind": "shell", "toolCallId": str(id), "fullCommandText": str(command)}}:
                asked[id] = command
            case {"toolCallId": str(id), "error": {"code": "denied" | "rejected", "message": str(message)}}:
                at, command = epoch_seconds(record["timestamp"]), asked.get(id, "")
                if not command and message.startswith(_DENIED_BY_RULE):
                    command = _rewrite_before(at, continuity)
                if command:
                    call = Call("bash", command, continuity.session, cwd, id, agent=text_of(record.get("agentId")))
                    yield After(call, Outcome("aborted"), at)

    transcript = sessions_folder(env) / continuity.session / "events.jsonl"
    return continuity.catch_up(transcript, _MARKERS, calls_in)


def remember_rewrite(command: str, continuity: Continuity) -> None:
    """A rule refuses a call without asking, and its record does not say which command it saw."""
    continuity.leave("rewrite", f"{time.time():.3f} {command}")


def forget_rewrite(continuity: Continuity) -> None:
    continuity.take("rewrite")


def _rewrite_before(at: float, continuity: Continuity) -> str:
    """Records reach the file a moment late, so the latest rewrite may be of a call after the refused one."""
    rewrite = continuity.take("rewrite")
    made_at, _, command = rewrite.partition(" ")
    if rewrite and float(made_at) > at:
        continuity.leave("rewrite", rewrite)
        return ""
    return command
