"""Claude Code's tools and their results, which its hooks and its transcripts word alike."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dejavu.core import Call, Outcome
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
REFUSED = re.compile(
    r"The user doesn't want|Permission (?:to use|for this)|Claude requested permissions"
    r"|This (?:\w+ )?command (?:requires approval|contains multiple operations)"
)
"""How the result starts when the person, or a rule of theirs, has refused a call."""

_EXIT_CODE = re.compile(r"Exit code (-?\d{1,10})(?:\n|$)")
_NEVER_RAN = re.compile(
    r"InputValidationError|PreToolUse:|Cancelled|Sibling tool call|\[Request interrupted"
    rf"|File is .{{0,40}} your permission settings|Error: No such tool available|{REFUSED.pattern}"
)
_SCHEMA_HINT = "\n\nThis tool's input schema was not in your prompt"
_FIRST_ERROR_STATUS = 400
_NOTIFICATION_FIELD = re.compile(r"^<(task-id|output-file|status)>(.*)</\1>$", re.MULTILINE)
_JOB_EXIT_CODE = re.compile(r"exit code (\d{1,10})\)?$")
_JOB_OUTPUT_BYTES = 16 << 10


def returned(tool: str, response: Payload) -> Outcome:
    """The outcome of a call that Claude Code does not hold to have failed."""
    status = response.get("code")
    if tool == "fetch" and isinstance(status, int) and status >= _FIRST_ERROR_STATUS:
        return Outcome("failure", f"HTTP {status} {text_of(response.get('codeText'))}")
    if tool != "bash":
        return Outcome("success")
    if response.get("interrupted"):
        return Outcome("aborted")
    output = "\n".join(filter(None, (text_of(response.get("stdout")), text_of(response.get("stderr")))))
    if response.get("timedOutAfterMs"):
        return Outcome("failure", output, timed_out=True)
    if response.get("backgroundTaskId"):
        return Outcome("unknown")
    # These fields stand for the exit 1 of grep, diff, test and find.
    return exited(1 if response.get("exitMeaning") or response.get("returnCodeInterpretation") else 0, output)


def as_job(call: Call, launch: Outcome) -> Call:
    """The call that a background job's end is reported as. One that timed out has two outcomes."""
    return replace(call, id=f"{call.id}:job") if launch.timed_out else call


def failed(tool: str, error: str) -> Outcome:
    error = error.removeprefix(ERROR_TAG).removesuffix("</tool_use_error>")
    error = error.partition(_SCHEMA_HINT)[0]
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
