"""Finds the program that a one-liner gives to its interpreter."""

import re
from typing import NamedTuple

from dejavu.core._shell.tables import names, options

_POSIX_SHELLS = "bash|sh|zsh|dash|ksh|ash|fish"
_WINDOWS_SHELLS = names("cmd pwsh powershell")
SHELLS = _WINDOWS_SHELLS | frozenset(_POSIX_SHELLS.split("|"))

# The option that brings code, in each of its spellings. It may end a cluster of short options.
_CODE_OPTIONS = {
    tool: re.compile(f"(?s){pattern}")
    for tools, pattern in {
        "python|py|pypy": r"(?P<option>-[BEIOSsuq]*c)(?P<code>.+)?",
        "node|nodejs|bun|tsx|ts-node": r"(?P<option>--eval|--print|-pe|-[ep])=?(?P<code>.+)?",
        "deno": r"(?P<option>eval)(?P<code>)",
        "ruby|perl": r"(?P<option>-[\dalnpw]*(?:i(?:\.\w+)?)?[eE])(?P<code>.+)?",
        "php": r"(?P<option>-r)(?P<code>.+)?",
        "rscript|lua|julia|osascript|mysql": r"(?P<option>-e)(?P<code>.+)?",
        "psql": r"(?P<option>-c|--command)=?(?P<code>.+)?",
        _POSIX_SHELLS: r"(?P<option>-[eilux]*c)(?P<code>)",
        "pwsh|powershell": r"(?i:(?P<option>-c|-command))(?P<code>)",
        "cmd": r"(?i:(?P<option>//?[ck]))(?P<code>)",
    }.items()
    for tool in tools.split("|")
}
INTERPRETERS = frozenset(_CODE_OPTIONS)
_SHORT_SPELLING = {"--eval": "-e", "--print": "-p", "--command": "-c", "-command": "-c"}
_OPTIONS = options({
    "python|py|pypy": "-X -W",
    "node|nodejs|bun|tsx|ts-node": "-r --require --import --loader --input-type --env-file",
    "ruby|perl": "-I -r",
    "php": "-d",
    _POSIX_SHELLS: "-o -O -eo -euo",
})  # fmt: skip
_TAKE_NO_SCRIPT = _WINDOWS_SHELLS | names("psql mysql")


class Inline(NamedTuple):
    option: str
    code: str
    start: int
    end: int
    """`words[start:end]` are the option and the code."""


def inline_program(tool: str, words: tuple[str, ...]) -> Inline | None:
    if tool not in _CODE_OPTIONS:
        return None
    for index, word in enumerate(words[1:], 1):
        if match := _CODE_OPTIONS[tool].fullmatch(word):
            option = _SHORT_SPELLING.get(match["option"].lower(), match["option"])
            if match["code"]:
                return Inline(option, match["code"], index, index + 1)
            end = len(words) if tool in _WINDOWS_SHELLS else index + 2
            return Inline(option, " ".join(words[index + 1 : end]), index, end)
        if not (word.startswith("-") or words[index - 1] in _OPTIONS.get(tool, ()) or tool in _TAKE_NO_SCRIPT):
            break
    return None
