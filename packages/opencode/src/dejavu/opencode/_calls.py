"""OpenCode's tools and their results, which its hooks, its events and its database word alike."""

import re
from collections.abc import Iterable

from dejavu.core import Call, Outcome
from dejavu.core.hosts import Payload, Tools, exited, json_object, text_of

_VERSION_1 = Tools(
    {
        "bash": ("bash", "command"),
        "read": ("read", "filePath"),
        "edit": ("edit", "filePath"),
        "multiedit": ("edit", "filePath"),
        "apply_patch": ("edit", "patchText"),
        "write": ("write", "filePath"),
        "glob": ("glob", "pattern"),
        "grep": ("grep", "pattern"),
        "webfetch": ("fetch", "url"),
    },
    workdir="workdir",
    timeout="timeout",
)
_VERSION_2 = Tools(
    {
        "shell": ("bash", "command"),
        "read": ("read", "path"),
        "edit": ("edit", "path"),
        "patch": ("edit", "patchText"),
        "write": ("write", "path"),
    },
    workdir="workdir",
    background={"background": True},
    timeout="timeout",
)

_REFUSED_TYPES = ("permission.rejected", "aborted")
_REFUSED = re.compile(r"The user (?:rejected|has specified|dismissed)|Tool execution aborted")
_INVALID = re.compile(r"The \w+ tool was called with|Invalid arguments for tool")
_NEVER_RAN = re.compile(r"\[dejavu\]|No tool named|Tool is not available")
_JOB_FOOTER = re.compile(r"(?:\n\nExited with code -?\d+)?\n</shell>\Z")


def calls_of(
    name: str, arguments: object, session: str, cwd: str, id: str | None, servers: Iterable[str], agent: str
) -> list[Call]:
    """The calls in one use of a tool of either version. `servers` are the names of the MCP servers."""
    if name in _VERSION_2.names and (calls := _VERSION_2.calls(name, arguments, session, cwd, id, agent=agent)):
        return calls
    return _VERSION_1.calls(name, arguments, session, cwd, id, mcp=_mcp_subject(name, servers), agent=agent)


def agent_of(session: str, root: str) -> str:
    """A subagent has a session of its own, below the one that a person started."""
    return "" if session == root else session


def _mcp_subject(name: str, servers: Iterable[str]) -> str:
    """An MCP tool is named `server_tool`, and either part may have underscores of its own."""
    prefixes = (re.sub(r"[^A-Za-z0-9_-]", "_", server) for server in servers)
    server = max((prefix for prefix in prefixes if name.startswith(f"{prefix}_")), key=len, default="")
    return server and f"{server}/{name[len(server) + 1 :]}"


def completed(tool: str, output: str, metadata: Payload) -> Outcome:
    """The outcome of a call that returned."""
    if tool != "bash":
        return Outcome("success")
    # Version 1 says in the output why a command has no exit code, and version 2 in the metadata.
    remark = output.rpartition("<shell_metadata>")[2]
    if metadata.get("timeout") is True:
        return Outcome("failure", output, timed_out=True)
    if isinstance(code := metadata.get("exit"), int):
        return exited(code, output)
    if signal := text_of(metadata.get("signal")):
        return Outcome("failure", f"{output}\nKilled by {signal}")
    if "terminated command after exceeding timeout" in remark:
        return Outcome("failure", output, timed_out=True)
    return Outcome("aborted" if "User aborted the command" in remark else "unknown")


def errored(tool: str, message: str, type: str = "") -> Outcome:
    """The outcome of a call that threw. Only version 2 gives an error a `type`."""
    if type in _REFUSED_TYPES or _REFUSED.match(message):
        return Outcome("aborted")
    if _INVALID.match(message):
        # Version 2 checks an MCP call against its schema in the server's place, and repeats the values.
        problems = message.partition("\n\nArguments provided:")[0]
        return Outcome("failure", problems) if tool == "mcp" else Outcome("unknown")
    # A shell that threw either never started or, in version 1, was killed by a signal.
    never_ran = _NEVER_RAN.match(message) or (tool == "bash" and "ChildProcess.kill" not in message)
    return Outcome("unknown") if never_ran else Outcome("failure", message)


def started_job(metadata: Payload) -> str:
    """The id of the job, if the result with this metadata says that a command is in the background."""
    return text_of(metadata.get("shellID")) if metadata.get("status") == "running" else ""


def ended_job(notice: Payload) -> tuple[str, Outcome]:
    """The id and the outcome in version 2's notice that a command in the background has ended."""
    metadata = json_object(notice.get("metadata"))
    job = text_of(metadata.get("shellID"))
    if metadata.get("state") != "completed":
        return job, Outcome("unknown")
    header_end = f'command="{text_of(notice.get("description"))}">\n'
    output = text_of(notice.get("text")).partition(header_end)[2]
    return job, completed("bash", _JOB_FOOTER.sub("", output), metadata)
