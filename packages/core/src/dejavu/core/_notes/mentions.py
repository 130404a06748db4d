"""Finds the commands that a note names, and what its words claim about each."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dejavu.core._catalogue import usage_of
from dejavu.core._notes.forms import ANYTHING
from dejavu.core._regex import regex

Claim = Literal["works", "may be prose", "in passing"]

_QUOTED = regex(r"`+([^`]+)`+")
_PLACEHOLDER = regex(
    r"<[A-Za-z][\w ./:|-]*(?<! )>|(?<![\w/.])(?:\.\.\.|\u2026)(?![\w/])"
    r"|(?<![\w$-])(?:FILES?|PATH|NAME|MSG|MESSAGE|PKG)(?![\w=])"
)
_PROGRAM = regex(r"[a-z_][\w.+-]*|[\w.~$/\\+-]*[/\\][\w.+-]+")
_VARIABLE = regex(r"[A-Za-z_]\w*=")
_PROGRAM_FILE = regex(r".*\.sh$|(?:bin|scripts?|tools)/.")
_WORD = regex(r"""(?:"[^"]*"|(?<!\w)'[^']*'|[^\s,;()])+|[,;()]""")
_ARGUMENT = regex(r"""[-"'<]|&&$|\.$|.*[/=_:]\S|.*\w\.\w""")
_TELLS_TO_RUN = regex(r"(?i)\b(?:(?:re-?)?run(?:ning)?|execute|invoke|call|do|try|first|then|via)\W*$")
_TELLS_TO_USE = regex(r"(?i)\b(?:use|using|with|needs?|requires?)\W*$")
_SET_APART_BEFORE = regex(
    r"(?i)(?:\b(?:plain|bare|not|never|no|avoid|unlike|instead of|rather than|before|runs|calls|wraps|invokes)|n't)"
    r"(?: (?:use|run|call|just|a|an|the|plain|bare|any|every|each))* $"
)
_SET_APART_AFTER = regex(
    r"(?i) (?:(?:alone|itself|directly|just|only|always|otherwise|will|would|by itself|on its own|here|then) )*"
    r"(?:(?:fail|hang|break|crash|error|block|stall|lack)s?\b|(?:need|require)s?\b(?! to| running)"
    r"|watch|wait|times? out|never|alone|without"
    r"|(?:does|do|is|wo|ca|will|can)(?: ?not|n't)|(?:is|gets) (?:rejected|refused|broken|missing|blocked|a watcher)"
    r"|(?:starts|runs|enters|is|stays|defaults to)(?: [\w-]+){0,2} watch)"
)
# "`make test` also runs the suite that hangs", but not "`make gen` must come first, or it fails".
_FOUND_WANTING = regex(
    r"(?i) (?:also |only |just )?[a-z]+s\b(?<!works)(?<!passes)(?<!fixes)(?<!avoids)(?<!prevents)(?<!needs)"
    r"(?:(?!\b(?:must|first|or|else|otherwise|before|without|so)\b)[^`;.(])*?"
    r"\b(?:hangs?|fails?|errors?|slow|times? out|wrong|denied|network|forever|0 tests|no tests|12[67])\b"
)


class Mention(NamedTuple):
    text: str
    claim: Claim

    @property
    def line(self) -> str:
        """As a shell can read it."""
        return _PLACEHOLDER.sub(ANYTHING, self.text)


def mentions_in(text: str) -> Iterator[Mention]:
    """Files, flags, variables and formats are not among them."""
    for found in _QUOTED.finditer(text):
        words = found[1].lstrip("($ ").split()
        if _starts_a_command(words):
            claim = _claim(text[: found.start()], text[found.end() :], words, is_quoted=True)
            yield Mention(found[1].strip().removeprefix("$ "), claim)
    # The filler is a word, so that the "run" or "with" before a quoted command is not taken for the next one's.
    yield from _unquoted(_QUOTED.sub(",0,", text))


def words_of(text: str) -> list[str]:
    """Among them are the flags and variables that the note names apart from their command."""
    return [
        word if word.endswith(":") and "=" in word else word.rstrip(".:")
        for word in _WORD.findall(text.replace("`", " "))
    ]


def _starts_a_command(words: list[str]) -> bool:
    program = next((word for word in words if not _VARIABLE.match(word)), "")
    return bool(_PROGRAM.fullmatch(program.rstrip(";")) or usage_of((program,)).known.names or program == ".")


def _claim(before: str, after: str, words: list[str], *, is_quoted: bool) -> Claim:
    is_ordered = _TELLS_TO_RUN.search(before)
    is_its_subject = not (is_ordered or _TELLS_TO_USE.search(before))
    if _SET_APART_BEFORE.search(before) or (_SET_APART_AFTER.match(after) and not is_ordered):
        return "in passing"
    if is_its_subject and _FOUND_WANTING.match(after):
        return "in passing"
    if is_ordered and (is_quoted or _is_surely_a_program(words)):
        return "works"
    has_flag = any(word.startswith("-") for word in words[1:])
    if not is_quoted:
        return "works" if (has_flag or _TELLS_TO_USE.search(before)) and _is_surely_a_program(words) else "may be prose"
    if len(words) == 1:
        return "works" if words[0].startswith("./") and _TELLS_TO_USE.search(before) else "may be prose"
    is_plain_words = all(word.isalpha() for word in words) and not usage_of(tuple(words)).known.names
    return "may be prose" if is_plain_words and not _TELLS_TO_USE.search(before) else "works"


def _is_surely_a_program(words: list[str]) -> bool:
    """`make`, `test` and `find` are also words."""
    if any(word.startswith(("-", "./")) for word in words) or words[0].endswith(".sh"):
        return True
    usage = usage_of(tuple(word for word in words if not _VARIABLE.match(word)) or ("",))
    return bool(usage.known.names and (usage.subcommand or usage.script) and words[:2] != ["make", "sure"])


def _unquoted(text: str) -> Iterator[Mention]:
    """Such a command runs from a program's name to the first everyday word that is not its subcommand."""
    found, start = list(_WORD.finditer(text)), 0
    words = [each[0] for each in found]
    while start < len(words):
        end = _end_of_command(words, start, is_ordered=bool(_TELLS_TO_RUN.search(text[: found[start].start()])))
        if end > start:
            line = text[found[start].start() : found[end - 1].end()]
            line = line if line.endswith((" .", "...")) else line.rstrip(".:")
            before, after = text[: found[start].start()], text[found[end - 1].end() :]
            yield Mention(line, _claim(before, after, line.split(), is_quoted=False))
        start = max(end, start + 1)


def _end_of_command(words: list[str], start: int, *, is_ordered: bool) -> int:
    first = next((index for index in range(start, len(words)) if not _VARIABLE.match(words[index])), None)
    if first is None or not _PROGRAM.fullmatch(program := words[first].rstrip(".:")):
        return start
    known = usage_of((program,)).known
    if not (
        known.names or program.startswith(("./", "../", ".venv/")) or (is_ordered and _PROGRAM_FILE.match(program))
    ):
        return start
    end = first + 1
    while end < len(words) and not words[end - 1].endswith((".", ":")) and words[end] not in ",;()":
        if words[end] == "&&":
            return max(_end_of_command(words, end + 1, is_ordered=True), end + 1) if words[end + 1 :] else end
        if not (_ARGUMENT.match(words[end]) or _is_part_of_command(words[first:end], words[end].rstrip(".:"))):
            break
        end += 1
    return end


def _is_part_of_command(words: list[str], word: str) -> bool:
    before, after = usage_of(tuple(words)), usage_of((*words, word))
    if words[-1] in before.entry.value_flags or (before.has("moves") and len(words) == 1):
        return True
    if len(after.wrappers) > len(before.wrappers):
        return True
    return bool(before.known.names) and len(after.subcommand) > len(before.subcommand)
