"""OpenCode's tools and their results, which its hooks, its events and its database word alike."""

import re

from dejavu.core import Outcome
from dejavu.core.hosts import Payload, Tools, exited, json_object, text_of

TOOLS = Tools(
    {
        "bash": ("bash", "command"),
        "read": ("read", "filePath"),
        "edit": ("edit", "filePath"),
        "multiedit": ("edit", "filePath"),
        "apply_patch": ("edit", "patchText"),
        "write": ("write", "filePath"),
        "glob": ("glob", "pattern"),
        "grep": ("grep", "pattern"),
    },
    workdir="workdir",
)

_NEVER_RAN = re.compile(
    r"\[dejavu\]|The user (?:rejected|has specified|dismissed)|Tool execution aborted|The \w+ tool was called with"
)


def completed(tool: str, result: Payload) -> Outcome:
    """The outcome of a call that returned `output` and `metadata`."""
    if tool != "bash":
        return Outcome("success")
    output = text_of(result.get("output"))
    if isinstance(code := json_object(result.get("metadata")).get("exit"), int):
        return exited(code, output)
    remark = output.rpartition("<shell_metadata>")[2]
    if "terminated command after exceeding timeout" in remark:
        return Outcome("failure", output, timed_out=True)
    return Outcome("aborted" if "User aborted the command" in remark else "unknown")


def errored(tool: str, error: str) -> Outcome:
    """The outcome of a call that threw. A shell that did so either was killed by a signal or never started."""
    ran = "ChildProcess.kill" in error if tool == "bash" else True
    return Outcome("failure", error) if ran and not _NEVER_RAN.match(error) else Outcome("aborted")
