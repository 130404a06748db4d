"""PowerShell's statements in words that the bash grammar reads, blocks and all."""

import re
import shlex

from dejavu.core._regex import regex

_TOKEN = regex(
    r"""(?sx)
      (?P<skipped> <\#.*?(?:\#>|\Z) | (?<![^\s;{(])\#[^\n]*+ | `\r?\n | (?<![^\s;{(|=])[&.](?=\s) )
    | @(?P<quote>["'])\r?\n(?P<here>.*?)(?:\n(?P=quote)@|\Z)
    | '(?P<single>(?:[^']++|'')*+)'? | "(?P<double>(?:[^"`]++|`.|"")*+)"? | `(?P<escaped>.)
    | (?P<kept> \$\{[^}]*+}? | (?<=\w)@\{[^}]*+}? )
    | (?P<boundary> [@$]?[({] | [)}] | \$[\w:.]++\s*+[+]?= )
    | \\
    """
)


def statements_as_bash(line: str) -> str:
    """Each block and bracket becomes statements of its own. That keeps the commands, but not when they run."""
    return _TOKEN.sub(_respelled, line)


def _respelled(token: re.Match[str]) -> str:
    if token["skipped"]:
        return " "
    if token["boundary"]:
        # A word on either side, so that no operator is left without a command.
        return " \n: \n" if token["boundary"][-1] not in ")}" else "\n: "
    texts = (token[name] for name in ("here", "single", "double", "escaped", "kept"))
    return next((shlex.quote(text) for text in texts if text is not None), "/")
