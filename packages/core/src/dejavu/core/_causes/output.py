"""Cuts output down to a few lines, and picks the one that says what went wrong."""

from collections.abc import Sequence

from dejavu.core._causes.wording import compiled
from dejavu.core._scrub import scrub, strip_controls
from dejavu.core._shell.results import is_summary

_HEAD_CHARS, _TAIL_CHARS = 4_000, 8_000
_HEAD_LINES, _TAIL_LINES = 30, 50
_LINE_CHARS = 400
_FEW_LINES = 5

_NOT_EVIDENCE = r"""(?x)
    ^(?:at\ \S|File\ ".*",\ line\ \d|Traceback\ \(|During\ handling|The\ above\ exception|goroutine\ \d|\d+:\ +0x)
  | ^(?:raise|throw|return|except|catch|if|def|func|import|from|const|let|assert)\b(?!:)
  | ^(?:[|│┃+]|>(?!\ [A-Z][a-zA-Z]*\ [a-z])|\d+\ *[|│]|\#|//)   # tables, quoted source, PowerShell's trailer
  | (?i:^(?:npm\ )?(?:warn(?:ing)?|hint|note|help|info|debug|usage)\b)
  | (?i:^(?:error:?\ )?(?:command\ failed\ with\ )?exit(?:ed\ with)?\ (?:code|status):?\ \d+\.?$)
  | (?i:\berrors?"?\ ?[:=]\ ?(?:""|''|null|nil|none|false|\[\]),?$)
  | ^(?:ok|PASS(?:ED)?|[✓✔√])\s | \bPASSED\b | \.\.\.\ ok$ | \(pass\) | ^[\w.,\ ]+\ =\  | (?<!\\)[{(]$ | ^\*{4,}\ Module
  | ^(?:Run|Try|See|Use)\ .*\bhelp\b.*\ for\ (?:more|usage) | ^rake\ aborted!$
  | ^FAILURE:\ Build\ failed\ with | ^BUILD\ FAILED\ in | A\ complete\ log\ of\ this\ run | \ufffd.*\ufffd
"""
# The word stands before the message: after nothing, a tool's name, a place in a file or a time stamp.
_WARNING = r"^(?:(?!(?i:err|fatal))\S+\s+){0,3}?\W*(?:level=)?(?:WARN(?:ING)?\b|[Ww]arn(?:ing)?[:\]\s]|\w+Warning: )"
_ZERO_COUNT = r"(?i)\b(?:0|no) (?:\w+ )?(?:fail|error|problem)\w*|\b(?:fail|error)\w*\s?[:=]\s?0\b"
_GOOD_NEWS = r"""(?ix)
    \b(?:pass(?:ed|ing)|ok|done|success\w*|finished|completed?|no\ output)\b | \.\.\.$ | ^[$=-] | \t | \ {3}
  | ^(?:\S+\ ){1,3}v?\d+\.\d+\S*(?:\ \(.*\))?$ | ^\S+$ | [\ufffd\u00c3\u00e2]      # a banner, a lone word, mojibake
"""

# Best first. An exception is looked for from the end, where Python prints the one that was not caught.
_EXCEPTION = (
    r"^(?:E\s+|Caused by: |Exception in thread \S+ |Uncaught )?"
    r"(?:[\w.$]+(?:Error|Exception)(?: \[\w+\])?(?:: \S|$)|(?:[a-z_]\w*\.){2,}[A-Z]\w+: \S)"
)
_RANKS = (
    r"(?i)command not found|: not found$|is not recognized as|no such file|permission denied|no module named"
    r"|no matches found|^(?:\S+ )?(?:fatal|panic): |panicked at|^ssh: "
    r"|\b(?:unknown|unrecognized) (?:\w+ )?\w+:? ['\"`-]",
    r"(?i)\berror(?:\[\w+\]| [A-Z]+\d+)?: (?!could not compile|.*exited with code|test failed)\S|\[ERROR\] \S"
    r"|^\S+\.\w+:\d+:\d+: (?!warning)\S|^e: |^ERR_[A-Z_]+\b|\*\*\* (?!\[)",
    r"^(?:--- FAIL: |FAIL(?:ED)?:?\s+[^\s(]|not ok |[✗✘✖\u00d7●] |\(fail\) )|\.\.\. FAILED$",
    r"(?i)\b(?:cannot|can't|could ?n[o']t|unable to|failed to|not found|no such|does ?n[o']t exist|denied|refused"
    r"|invalid|illegal|unknown|unexpected|unsupported|missing|timed out|already exists|is not|must|required)\b",
    r"(?i)\b(?:errors?|err!|fail(?:s|ed|ing|ures?)?|fatal|conflict|rejected|aborted|killed|segmentation fault)\b",
)


def output_lines(output: str) -> tuple[str, ...]:
    """The two ends of `output`, as short lines without colour codes or padding."""
    if len(output) > _HEAD_CHARS + _TAIL_CHARS:
        output = f"{output[:_HEAD_CHARS]}\n{output[-_TAIL_CHARS:]}"
    if "PRIVATE KEY" in output:
        # Taken alone, a line of its body cannot be told from any other.
        output = scrub(output)
    lines = [text for line in output.splitlines() if (text := strip_controls(line).strip()[:_LINE_CHARS])]
    # In a long line of steps, the summary of one may be far from either end.
    lines[_HEAD_LINES:-_TAIL_LINES] = list(filter(is_summary, lines[_HEAD_LINES:-_TAIL_LINES]))[:_FEW_LINES]
    return tuple(lines)


def without_warnings(lines: tuple[str, ...]) -> tuple[str, ...]:
    """The lines that are no warnings, if an error is among them. A warning can be worded like any error."""
    others = tuple(line for line in lines if "warn" not in line.lower() or not compiled(_WARNING).search(line))
    return others if others != lines and _ranked_error(_usable(others)) else lines


def error_line(lines: Sequence[str]) -> str:
    """The line that best says what went wrong, or "" if none is worth quoting."""
    usable = _usable(without_warnings(tuple(lines)))
    if line := _ranked_error(usable):
        return line
    # A tool that fails with few words is giving its reason, whatever they are.
    last_words = (line for line in reversed(usable) if usable[line] == line and not compiled(_GOOD_NEWS).search(line))
    return next(last_words, "") if len(lines) <= _FEW_LINES else ""


def _usable(lines: Sequence[str]) -> dict[str, str]:
    """Each line that may be an error, with the text to judge it by."""
    return {line: compiled(_ZERO_COUNT).sub("", line) for line in lines if not compiled(_NOT_EVIDENCE).search(line)}


def _ranked_error(usable: dict[str, str]) -> str:
    for line in filter(compiled(_EXCEPTION).search, reversed(usable)):
        return line
    for rank in map(compiled, _RANKS):
        for line, text in usable.items():
            if rank.search(text):
                return line
    return ""
