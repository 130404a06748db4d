"""Finds a command in prose, however it is quoted, spaced or wrapped."""

import functools

from dejavu.core._regex import regex

_MARKUP = str.maketrans("", "", "`'\"*")
_WORD = regex(r"[\w@$~.=:/+\\<>-]+")


@functools.lru_cache(maxsize=512)
def plain_phrase(phrase: str) -> str:
    return plain(phrase)


def plain(text: str) -> str:
    """The words in lower case, with one space before and after each, so that `in` finds only whole ones."""
    words = (word.rstrip(".:/\\").removeprefix("./") for word in _WORD.findall(text.translate(_MARKUP).lower()))
    return f" {' '.join(filter(None, words))} "
