"""Copilot CLI's tools and their results, which its hooks and its transcripts word alike."""

import re
from dataclasses import dataclass

from dejavu.core import Outcome
from dejavu.core.hosts import Tools, exited, read_tail

TOOLS = Tools(
    {
        "bash": ("bash", "command"),
        "powershell": ("powershell", "command"),
        "view": ("read", "path"),
        "edit": ("edit", "path"),
        "apply_patch": ("edit", "input"),
        "create": ("write", "path"),
        "glob": ("glob", "pattern"),
        "grep": ("grep", "pattern"),
        "rg": ("grep", "pattern"),
        "web_fetch": ("fetch", "url"),
        "Bash": ("bash", "command"),
        "Read": ("read", "path"),
        "Edit": ("edit", "path"),
        "Write": ("write", "path"),
        "Glob": ("glob", "pattern"),
        "Grep": ("grep", "pattern"),
        "WebFetch": ("fetch", "url"),
    },
    background={"mode": "async"},
    # Either name may hold a hyphen. This guess is for a tool whose server has not been named yet.
    mcp=r"(?P<server>.+(?=-[^-]*_)|[^-]+)-(?P<tool>.+)",
)
POLLS = ("read_bash", "read_powershell")
MCP_SERVER = re.compile(r"\AMCP server '([^'\n]+)': ")
"""The start of an MCP tool's error."""

_COMPLETED = re.compile(r"<shellId: (.+) completed with exit code (-?\d{1,10})>")
_RUNNING = re.compile(r"<command (?:started in (?:\w+ )?background with|with) shellId: (.+?)(?:>| is still running .*)")
_NOTIFIED = re.compile(r"\(shellId: ([^()\n]+)\) has (?:exited with exit code (-?\d{1,10})|completed[ \w]*)\.?\Z")
_HOOK_GUIDANCE = re.compile(r'\n\nTool "\w+" \w+\. Additional guidance from ')
_SAVED = re.compile(r"Output too large to read at once \([^()\n]+\)\. Saved to: (.+-copilot-tool-output-[\w-]+\.txt)\n")
_LONGEST_STATUS = 1000
_SAVED_BYTES = 16 << 10


@dataclass(frozen=True, slots=True)
class ShellReport:
    """What became of the command in one shell. It has no `outcome` while it runs."""

    shell: str
    outcome: Outcome | None


def shell_report(text: str) -> ShellReport:
    """Read the status line that ends a shell tool's result."""
    output, _, status = _HOOK_GUIDANCE.split(text)[0].rstrip().rpartition("\n")
    if completed := _COMPLETED.fullmatch(status[-_LONGEST_STATUS:]):
        return ShellReport(completed[1], exited(int(completed[2]), _saved_output(output) or output))
    if running := _RUNNING.fullmatch(status[-_LONGEST_STATUS:]):
        return ShellReport(running[1], None)
    return ShellReport("", Outcome("unknown", text))


def notified_report(message: str) -> ShellReport:
    """Read the notification that a background command has ended."""
    notified = _NOTIFIED.search(message[-_LONGEST_STATUS:].rstrip())
    return ShellReport(notified[1], exited(int(notified[2] or 0), "")) if notified else ShellReport("", None)


def failed(tool: str, error: str) -> Outcome:
    """The shell tool fails only when the command never ran."""
    if tool == "bash":
        return Outcome("aborted")
    return Outcome("failure", MCP_SERVER.sub("", _HOOK_GUIDANCE.split(error)[0]))


def mcp_subject(name: str, server: str) -> str:
    """`server/tool` for the tool that Copilot calls `name`, or "" if the server is not known."""
    return f"{server}/{name.removeprefix(f'{server}-')}" if server else ""


def _saved_output(text: str) -> str:
    """Of long output the model gets only the start, and the error is usually at the end."""
    saved = _SAVED.match(text[:_LONGEST_STATUS])
    return read_tail(saved[1], _SAVED_BYTES).decode(errors="replace") if saved else ""
