"""Syntax of one shell, or of one family of tools, given to another."""

import re
from typing import NamedTuple

from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.wording import matches


class _Clash(NamedTuple):
    subject: str
    typed: str
    """What the call must hold for the error to be its own."""
    advice: str


_PORTABLE_SED = "`sed -i.bak` and `perl -pi -e` work everywhere."
_BSD_SED_ERROR = (
    r'^sed: (?:\d+: ".*(?:invalid command code|undefined label|extra characters|expects \\|unterminated|bad flag)'
    r"|-I or -i may not)"
)
_CLASHES = {
    r"The token '(?:&&|\|\|)' is not a valid statement separator": _Clash(
        "&& in PowerShell 5", r"&&|\|\|", "Windows PowerShell has no `&&` or `||`. Write `a; if ($?) { b }`."
    ),
    r"Missing file specification after redirection operator|The '<' operator is reserved": _Clash(
        "< in PowerShell", "<", "PowerShell has no heredoc and no `<`. Pipe a here-string (`@'...'@`) or `Get-Content`."
    ),
    r"'\w+=[^']*' is not recognized as|'export' is not recognized as": _Clash(
        "NAME=value on Windows", r"\w=", "Set a variable first: `$env:NAME = 'value'`, or `set NAME=value` in cmd."
    ),
    r"Could not find a part of the path '\w:\\dev\\null'": _Clash(
        "/dev/null in PowerShell", "/dev/null", "PowerShell has no /dev/null. Redirect to `$null`."
    ),
    r"Missing (?:opening )?'\(' after (?:keyword )?'(?:if|for|while)'": _Clash(
        "sh blocks in PowerShell",
        r"\b(?:then|do)\b",
        "This is PowerShell. Write `if (...) { }` and `foreach (...) { }`.",
    ),
    r"\b(?:Get|Set|Select|Where|ForEach|New|Remove|Test|Write|Out)-[A-Z]\w+: command not found": _Clash(
        "PowerShell in bash", r"[a-z]-[A-Z]", "This shell is bash. Use its own commands, or `pwsh -Command '...'`."
    ),
    r"sh: \d+: (?:(?:source|\[\[): not found|Bad subst|set: Illegal option|Syntax error: \S+ unexpected)": _Clash(
        "bash syntax in sh",
        r"\bsource\b|\[\[|\$\{|pipefail|[=<]\(|<<<",
        "This shell is plain sh. Use POSIX syntax (`.` for `source`, `[ ]` for `[[ ]]`), or `bash -c '...'`.",
    ),
    r":\d+: (?:bad substitution|command not found: (?:mapfile|readarray|shopt))$": _Clash(
        "bash syntax in zsh",
        r"\$\{|mapfile|readarray|shopt",
        "This shell is zsh. Run bash syntax with `bash -c '...'`.",
    ),
    r"read-only variable: status": _Clash(
        "status= in zsh", r"\bstatus\b", "`status` is read-only in zsh. Give the variable another name."
    ),
    r":\d+: =\S* not found": _Clash(
        "a word that starts with = in zsh", r"\s==", "zsh expands a word that starts with `=`. Quote it: `echo '==='`."
    ),
    r"(?:declare|local): -A: invalid option": _Clash(
        "bash 4 syntax in bash 3", r"-A\b", "This bash is version 3, with no associative arrays. Use `case` or awk."
    ),
    _BSD_SED_ERROR: _Clash(
        "GNU sed -i on BSD", r" -i (?!''|\"\")", f"This is BSD sed: write `sed -i ''`. {_PORTABLE_SED}"
    ),
    r"^sed: can't read (?:s\W.*|/.*/\w|[\d,]+\w)?: No such file": _Clash(
        "BSD sed -i on GNU",
        r" -i (?:''|\"\")",
        f"This is GNU sed: write `sed -i` with no `''`. {_PORTABLE_SED}",
    ),
    r"^stat: cannot read file system information for \W%": _Clash(
        "BSD stat -f on GNU", r"stat -\w*f", "This is GNU stat: give the format with `-c`, where the size is `%s`."
    ),
    r"^fish: (?:Unsupported use of|\$\? is not|Missing end to balance|Expected a string, but found a redir)": _Clash(
        "bash syntax in fish",
        r"\w=|\$\?|<<|\b(?:then|do)\b",
        "This shell is fish. Run bash syntax with `bash -c '...'`.",
    ),
    r"\b[A-Za-z]:\w{4,}\S*: No such file": _Clash(
        "backslashes in bash",
        r"(?<![\w'\"])[A-Za-z]:\\",
        "This shell is bash, which drops backslashes. Write paths with `/`.",
    ),
    r"printf: -.*: invalid option": _Clash(
        "a printf format that starts with -", r"printf ['\"]?-", "Write `printf -- '-...'` or `printf '%s\\n' '-...'`."
    ),
}


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, tuple(_CLASHES)):
        subject, typed, advice = _CLASHES[match.re.pattern]
        if failure.script and re.search(typed, failure.script.source):
            return Diagnosis(CAUSE.name, subject, match.string, advice, portable=True, in_line=True)
    return None


CAUSE = Cause("shell-dialect", _recognise, lacks="syntax")
