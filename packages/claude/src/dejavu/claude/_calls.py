"""Claude Code's tools and their results, which its hooks and its transcripts word alike."""

import re
from collections.abc import Iterator

from dejavu.core import Outcome
from dejavu.core.hosts import Payload, Tools, exited, read_tail, text_of

TOOLS = Tools(
    {
        "Bash": ("bash", "command"),
        "PowerShell": ("powershell", "command"),
        "Read": ("read", "file_path"),
        "Edit": ("edit", "file_path"),
        "MultiEdit": ("edit", "file_path"),
        "NotebookEdit": ("edit", "notebook_path"),
        "Write": ("write", "file_path"),
        "Glob": ("glob", "pattern"),
        "Grep": ("grep", "pattern"),
        "WebFetch": ("fetch", "url"),
    },
    background={"run_in_background": True},
    timeout="timeout",
    mcp=r"mcp__(?P<server>.+?)__(?P<tool>.+)",
)
ERROR_TAG = "<tool_use_error>"
NOTIFICATION_TAG = "<task-notification>"

_EXIT_CODE = re.compile(r"Exit code (-?\d{1,10})(?:\n|$)")
_NEVER_RAN = re.compile(
    r"InputValidationError|PreToolUse:|Cancelled|Sibling tool call|\[Request interrupted|The user doesn't want"
    r"|Permission to use|Claude requested permissions|File is .{0,40} your permission settings"
)
_NOTIFICATION_FIELD = re.compile(r"^<(task-id|output-file|status)>(.*)</\1>$", re.MULTILINE)
_JOB_EXIT_CODE = re.compile(r"exit code (\d{1,10})\)?$")
_JOB_OUTPUT_BYTES = 16 << 10


def returned(tool: str, response: Payload) -> Outcome:
    """The outcome of a call that Claude Code does not hold to have failed."""
    if tool != "bash":
        return Outcome("success")
    if response.get("interrupted"):
        return Outcome("aborted")
    output = "\n".join(filter(None, (text_of(response.get("stdout")), text_of(response.get("stderr")))))
    # These fields stand for the exit 1 of grep, diff, test and find.
    return exited(1 if response.get("exitMeaning") or response.get("returnCodeInterpretation") else 0, output)


def failed(tool: str, error: str) -> Outcome:
    error = error.removeprefix(ERROR_TAG).removesuffix("</tool_use_error>")
    if tool != "bash":
        return Outcome("aborted") if _NEVER_RAN.match(error) else Outcome("failure", error)
    code = _EXIT_CODE.match(error)
    output = error[code.end() :] if code else error
    timed_out = output.startswith("Command timed out")
    if _NEVER_RAN.match(output) or not (code or timed_out):
        return Outcome("aborted")
    return Outcome("failure", output, int(code[1]) if code else None, timed_out)


def finished_jobs(prompt: str) -> Iterator[tuple[str, Outcome]]:
    """The background jobs that a task notification reports, by task id."""
    for notification in prompt.split(NOTIFICATION_TAG)[1:]:
        fields = dict(_NOTIFICATION_FIELD.findall(notification))
        code = _JOB_EXIT_CODE.search(notification.partition("</summary>")[0])
        if code and fields.get("status") in ("completed", "failed"):
            output = read_tail(fields.get("output-file", ""), _JOB_OUTPUT_BYTES).decode(errors="replace")
            yield fields.get("task-id", ""), exited(int(code[1]), output.rsplit("\n[exited with code ", 1)[0])
