"""The words that a checkout has: the names of its files, and what its manifests, scripts and manuals say."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice

from dejavu.core._project.workspace import Workspace
from dejavu.core._regex import regex
from dejavu.core._scrub import scrub

_DESCRIBES_PROJECT = regex(
    r"(?i).*\.(?:toml|json|ya?ml|md|rst|nix|php|py|rb|[cm]?[jt]s|sh|ps1|mk|gradle|kts|xml|mod|cfg|\w+proj|sln|cabal)"
    r"|\w*file|(?:readme|requirements|cmakelists).*|\.(?:tool-versions|[a-z]+-version|nvmrc)"
)
# A password in one of these is still a password. A lock file is only long.
_LEFT_OUT = regex(r"(?i)secret|passw|credential|token|auth|vault|local|private|override|lock|\benv\b")
EXPORTED_BLOCK = regex(r"(?is)<!--\s*dejavu:start.*?(?:dejavu:end|\Z)")
_MOST_FILES = 24
_MOST_MENTIONS = 20
_LONGEST_WORD = 200


class CheckoutWords:
    """Reads a few files at the checkout's top and in one of its folders, at the first question."""

    def __init__(
        self, workspace: Workspace, worktree: str, folder: str, counts: Callable[[str], bool] = lambda _path: True
    ) -> None:
        """Only the files whose path `counts` are read."""
        self._workspace = workspace
        self._worktree = worktree
        self._folders = tuple(dict.fromkeys((folder, worktree)))
        self._counts = counts

    def has(self, word: str, scripts: Iterable[str] = ()) -> bool:
        """`scripts` are further files to look into, as the command that has the word names them."""
        if not 0 < len(word) <= _LONGEST_WORD:
            return False
        if any(map(self._workspace.has_path, self._paths(word))):
            return True
        named = (self._text_of(path) for script in scripts for path in self._paths(script))
        return any(_mentions(text, word) for texts in (self.texts, named) for text in texts)

    @cached_property
    def texts(self) -> list[str]:
        found: list[str] = []
        for folder in self._folders:
            names = [name for name in self._workspace.files_in(folder) if _DESCRIBES_PROJECT.fullmatch(name)]
            # Tools' hidden settings are many, and say the least.
            names.sort(key=lambda name: name.startswith("."))
            found += islice(filter(None, (self._text_of(os.path.join(folder, name)) for name in names)), _MOST_FILES)
        return found

    def _paths(self, name: str) -> Iterator[str]:
        for folder in self._folders:
            path = os.path.normpath(os.path.join(folder, name))
            if path.startswith(os.path.join(self._worktree, "")) and self._counts(path):
                yield path

    def _text_of(self, path: str) -> str:
        if _LEFT_OUT.search(os.path.basename(path)) or not self._counts(path):
            return ""
        text = self._workspace.read_text(path)
        # What dejavu itself wrote there proves nothing.
        return EXPORTED_BLOCK.sub("", text) if "dejavu:" in text else text


def _mentions(text: str, word: str) -> bool:
    """As a whole word, and not as the value of something called a password."""
    if word not in text:
        return False
    for found in islice(re.finditer(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", text), _MOST_MENTIONS):
        before = text[max(0, found.start() - _LONGEST_WORD) : found.start()].rpartition("\n")[2]
        if word in scrub(before + text[found.start() : found.end() + _LONGEST_WORD].partition("\n")[0]):
            return True
    return False
