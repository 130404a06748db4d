"""What holds for no one program: the words that names are made of, and the files of each language."""

import re
import tomllib
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from dejavu.core._catalogue.names import words_in


class Language(NamedTuple):
    managers: list[str]
    """The package managers, of which a project has one."""
    version_files: list[str]
    environments: list[str]
    program_folders: list[str]
    """Where a project keeps its own copies of programs."""


# One name is held against every kind in turn.
_words_in = lru_cache(maxsize=16)(words_in)


class _Vocabulary:
    """`vocabulary.toml`, read on first use."""

    def __init__(self) -> None:
        self.words = cache(self._words)
        self.pattern = cache(self._pattern)

    def names(self, kind: str, text: str) -> bool:
        """Whether a task, a flag or a variable has a word of this kind in it."""
        return not self.words(kind).isdisjoint(_words_in(text))

    def table(self, name: str) -> dict[str, str]:
        found: dict[str, str] = self._document["tables"][name]
        return found

    def language(self, name: str) -> Language:
        table = self._document["languages"].get(name, {})
        return Language(*(table.get(field, "").split() for field in Language._fields))

    @property
    def languages(self) -> dict[str, Language]:
        return {name: self.language(name) for name in self._document["languages"]}

    def _words(self, kind: str) -> frozenset[str]:
        return frozenset(self._document["words"][kind].split())

    def _pattern(self, name: str) -> re.Pattern[str]:
        return re.compile(self._document["patterns"][name])

    @cached_property
    def _document(self) -> dict[str, Any]:
        return tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))


VOCABULARY = _Vocabulary()
