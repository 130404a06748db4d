"""Masks the words of a command."""

import functools

from dejavu.core._regex import regex
from dejavu.core._scrub import scrub_for_key
from dejavu.core._shell.masks import MASK, mask_values
from dejavu.core._shell.tables import names
from dejavu.core._shell.words import Quoted

PROSE_OPTIONS = names("--message --title --body --description --notes")

_PLAIN = regex(rf"(?:[\w!@%+=:,./~^*?\[\]{{}}$-]++|\\(?=[\w.])|{MASK.pattern})++")
_NAMED_VALUE = regex(r"(?s)(--?[A-Za-z][A-Za-z_.-]*+=|(?:\$env:)?[A-Za-z_]\w*+\+?=)(.*)")
_ABSOLUTE = regex(r"~?/[\w.]|[A-Za-z]:[\\/]")
_HOME = regex(r"(?i)/(?:home|users)/[^/]++$")
_GLOB = regex(r"[*?\[{]|<(?:url|path|redacted)>")
_MAX_WORD_LENGTH = 1024


class Masker:
    """Masks words one after another, and keeps what the masks stand for."""

    def __init__(self) -> None:
        self.values: list[str] = []

    def hide(self, value: str, mask: str = "<str>") -> str:
        self.values.append(value)
        return mask

    def program(self, word: str) -> str:
        """A program keeps its name wherever it lives."""
        if _ABSOLUTE.match(word) and not _HOME.search(path := word.replace("\\", "/")):
            folder, _, name = path.rpartition("/")
            if name:
                return f"{self.hide(folder, '<path>')}/{self.word(name)}"
        return self.word(word)

    def word(self, word: str) -> str:
        if len(word) > _MAX_WORD_LENGTH:
            return self.hide(word)
        text, values = _mask_word(word)
        self.values += values
        return text


@functools.lru_cache(maxsize=2048, typed=True)
def _mask_word(word: str) -> tuple[str, tuple[str, ...]]:
    name, value = match.groups() if (match := _NAMED_VALUE.fullmatch(word)) else ("", word)
    values: tuple[str, ...]
    if _ABSOLUTE.match(value):
        text, values = f"{name}<path>", (value,)
    elif name[:-1] in PROSE_OPTIONS or " " in value:
        return f"{name}<str>", (value,)
    else:
        text, values = _mask_parts(word)
        if not _PLAIN.fullmatch(text):
            return f"{name}<str>", (value,)
    # Quotes around a glob are not needless: adding them is how a failure in zsh is fixed.
    return f"'{text}'" if isinstance(word, Quoted) and _GLOB.search(word) else text, values


def _mask_parts(word: str) -> tuple[str, tuple[str, ...]]:
    text, values = mask_values(word)
    # A mask inside a token would hide the rest of it from the scrubber.
    if values and (clean := scrub_for_key(word)) != word:
        return mask_values(clean)[0], (word,)
    return text, values
