"""Gemini CLI's tools and their results, which its hooks and its transcripts word alike."""

import re

from dejavu.core import Outcome
from dejavu.core.hosts import Tools, exited, json_object, text_of

TOOLS = Tools(
    {
        "run_shell_command": ("bash", "command"),
        "read_file": ("read", "file_path"),
        "replace": ("edit", "file_path"),
        "write_file": ("write", "file_path"),
        "glob": ("glob", "pattern"),
        "grep_search": ("grep", "pattern"),
        "search_file_content": ("grep", "pattern"),
        "web_fetch": ("fetch", "prompt"),
    },
    workdir="dir_path",
    background={"is_background": True},
    mcp=r"mcp_(?P<server>[^_]+)_(?P<tool>.+)",
)
INVALID_ARGUMENTS = ("params ", "params/")
"""How the error starts when arguments do not fit a tool's schema. No hook is told of such a call."""
REFUSED = re.compile(r"Tool execution (?:denied|for .* denied)|\[Operation Cancelled\]|User (?:cancelled|denied)")
"""How it starts when the person, or a policy of theirs, has refused a call. No hook is told of that either."""

_OPENING_TAG = re.compile(r"\A<untrusted_context[^>\n]*>\n")
_CLOSING_TAG = "\n</untrusted_context>"
_NEVER_RAN = re.compile(rf'Tool execution blocked|Tool ".*" not found|{REFUSED.pattern}')
_MCP_RESPONSE = ' with response: [{"functionResponse"'
_SIGNALLED = 128


def outcome(tool: str, content: str, error: str | None, shown: object) -> Outcome:
    """`content` is what the model reads and `shown` is what the person sees."""
    if tool == "bash":
        return _command_outcome(content, shown) if error is None else Outcome("aborted", error)
    if error is None:
        return Outcome("success")
    if _NEVER_RAN.match(error) or (tool != "mcp" and error.startswith(INVALID_ARGUMENTS)):
        return Outcome("aborted")
    error = error.partition("\n\n[dejavu] ")[0]
    return Outcome("failure", _server_error(error) if tool == "mcp" else error)


def _server_error(error: str) -> str:
    """What an MCP server said, without the copy of the arguments that Gemini CLI puts before it."""
    _, found, rest = error.partition(_MCP_RESPONSE)
    if not found:
        return error
    match json_object('{"call"' + rest.removesuffix("]")):
        case {"call": {"response": {"content": said} | {"error": {"message": said} | {"content": said}}}}:
            return text_of(said)
    return "The MCP tool reported an error."


def _command_outcome(content: str, shown: object) -> Outcome:
    text = _OPENING_TAG.sub("", content).rsplit(_CLOSING_TAG, 1)[0]
    if text.startswith("Command was automatically cancelled"):
        return Outcome("failure", text, timed_out=True)
    if text.startswith("Command was cancelled"):
        return Outcome("aborted")
    text, group = _peel(text, "Process Group PGID")
    if group is None and not text.startswith("Output: "):
        return Outcome("unknown")
    text = _peel(text.removeprefix("Output: "), "Background PIDs")[0]
    # The command itself may have printed a last line that looks like the report's.
    if text == shown:
        return exited(0, text)
    text, signal = _peel(text, "Signal")
    text, code = _peel(text, "Exit Code")
    output = "" if text == "(empty)" else text
    return exited(code or (_SIGNALLED + signal if signal else 0), output)


def _peel(text: str, label: str) -> tuple[str, int | None]:
    """Take off the last line if it has this label, and give its number."""
    rest, _, last = text.rpartition("\n")
    number = re.fullmatch(rf"{label}: (-?\d{{1,10}})[\d, ]*", last)
    return (rest, int(number[1])) if number else (text, None)
