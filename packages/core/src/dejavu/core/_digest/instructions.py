"""What a project's instruction files tell a host's agent anyway."""

import os
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice

from dejavu.core._digest.model import Line, Wording
from dejavu.core._digest.phrases import plain, plain_phrase
from dejavu.core._model.calls import InstructionFiles
from dejavu.core._project.workspace import Place, Workspace
from dejavu.core._regex import regex

_MOST_FILES = 20
_MOST_IMPORTS = 50
_MOST_CHARACTERS = 128 * 1024
_MOST_PLACES = 50
_NEAR_CHARACTERS = 160
_IMPORT = regex(r"@(?<!\S@)([\w.][\w./-]*\w)")
_COMMENT = regex(r"<!--.*?(?:-->|\Z)", re.DOTALL)


class Instructions:
    """The instruction files that one host reads in one checkout. They are read on first use."""

    def __init__(self, workspace: Workspace, place: Place, files: InstructionFiles) -> None:
        self._files = files
        self._workspace = workspace
        self._place = place

    def say(self, line: Line) -> bool:
        return bool(self._text) and any(_has(self._text, wording) for wording in (*line.wordings, (line.text,)))

    @cached_property
    def _text(self) -> str:
        texts, room = [], _MOST_CHARACTERS
        for text in islice(_read(self._workspace, self._place, self._files), _MOST_FILES):
            texts.append(_plain_file(text[:room]))
            room = max(room - len(text), 0)
        # So far apart that no wording is made up from two files.
        return ("|" * _NEAR_CHARACTERS).join(dict.fromkeys(texts))


_plain_file = lru_cache(maxsize=_MOST_FILES)(plain)


def _read(workspace: Workspace, place: Place, files: InstructionFiles) -> Iterator[str]:
    """The files at the top of the checkout and in the session's own folder, then those that they import."""
    paths: list[str] = []
    not_importing = set()
    for folder in dict.fromkeys((place.worktree, place.folder)):
        found = (name for name in files.names if workspace.read_text(os.path.join(folder, name)))
        for name in islice(found, 1) if files.first_only else files.names:
            paths.append(os.path.join(folder, name))
            if name not in files.importing:
                not_importing.add(paths[-1])
    for path in paths:
        # Some hosts take comments out before the agent reads the file.
        if text := _COMMENT.sub("", workspace.read_text(path)):
            yield text
        for name in () if path in not_importing else _IMPORT.findall(text)[:_MOST_IMPORTS]:
            imported = os.path.normpath(os.path.join(os.path.dirname(path), name))
            if imported not in paths and imported.startswith(os.path.join(place.worktree, "")):
                paths.append(imported)


def _has(text: str, wording: Wording) -> bool:
    first, others = plain_phrase(wording[0]), wording[1:]
    start = -1
    for _ in range(_MOST_PLACES):
        if not first.strip() or (start := text.find(first, start + 1)) < 0:
            return False
        nearby = text[max(start - _NEAR_CHARACTERS, 0) : start + len(first) + _NEAR_CHARACTERS]
        if all(plain_phrase(phrase) in nearby for phrase in others):
            return True
    return False
