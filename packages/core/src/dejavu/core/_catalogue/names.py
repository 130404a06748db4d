"""How programs, tasks and flags are named."""

from dejavu.core._regex import regex

PLAIN_NAME = regex(r"[a-z]++(?:-[a-z]++)*+")
_EXECUTABLE = regex(r"(?i)\.(?:exe|cmd|bat)\Z")
_VERSION = regex(r"(?:(?<=python)|(?<=pypy)|(?<=pip)|(?<=php))[\d.]++\Z|(?<=\w)@[\w.^~-]++\Z")
_WORD = regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z][a-z\d]*")


def program_name(word: str) -> str:
    """Without its folder or `.exe`."""
    if word.isalnum():
        return word
    return _EXECUTABLE.sub("", word.replace("\\", "/").rpartition("/")[2]) or word


def family(program: str) -> str:
    """The name that the catalogue uses: `python` for `Python3.12`."""
    return (program if program.isalpha() else _VERSION.sub("", program)).lower()


def words_in(name: str) -> list[str]:
    """`["show", "token"]` for `--show-token`, `show:token`, `showToken` and `SHOW_TOKEN`."""
    return [word.lower() for word in _WORD.findall(name)]
