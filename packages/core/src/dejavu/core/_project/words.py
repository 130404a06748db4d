"""The words that a checkout has: the names of its files, and what its manifests, scripts and manuals say."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice

from dejavu.core._project.workspace import Workspace
from dejavu.core._regex import regex
from dejavu.core._scrub import scrub
from dejavu.core._secrets.credentials import is_private_file

EXPORTED_BLOCK = regex(r"(?is)<!--\s*dejavu:start.*?(?:dejavu:end|\Z)")

_DESCRIBES_PROJECT = regex(
    r"(?i).*\.(?:toml|json|ya?ml|md|rst|nix|php|py|rb|[cm]?[jt]s|sh|ps1|mk|gradle|kts|xml|mod|cfg|\w+proj|sln|cabal)"
    r"|\w*file|(?:readme|requirements|cmakelists).*|\.(?:tool-versions|[a-z]+-version|nvmrc)"
)
_TOO_LONG = regex(r"(?i)lock\b|changelog")
_MOST_FILES = 24
_MOST_MENTIONS = 20
_LONGEST_WORD = 200


class CheckoutWords:
    """Of one checkout at one moment. A few files are read, each once, when a word is first asked for."""

    def __init__(self, workspace: Workspace, worktree: str, counts: Callable[[str], bool] = lambda _path: True) -> None:
        """Only the files whose path `counts` are looked at."""
        self.workspace = workspace
        self._worktree = worktree
        self._counts = counts
        self._text_of = cache(self._read)
        self._names_in = cache(workspace.names_in)

    def has(self, word: str, folder: str = ".", scripts: Iterable[str] = ()) -> bool:
        """At the top, in `folder`, or in the `scripts` that a command names from there."""
        if not 0 < len(word) <= _LONGEST_WORD:
            return False
        if word == os.path.basename(self._worktree) or any(map(self.workspace.has_path, self._paths(word, folder))):
            return True
        # A package of a monorepo.
        packages = (path for top in self._top_folders for path in self._paths(f"{top}/{word}"))
        if word.replace("-", "_").isidentifier() and any(map(self.workspace.has_path, packages)):
            return True
        named = (self._text_of(path) for script in scripts for path in self._paths(script, folder))
        return any(_mentions(text, word) for texts in (self.texts(folder), named) for text in texts)

    def texts(self, folder: str = ".") -> Iterator[str]:
        """Of the manifests, scripts and manuals in the folder and at the top."""
        for each in dict.fromkeys((self._inside(folder), self._worktree)):
            # Tools' hidden settings are many, and say the least.
            names = sorted(filter(_DESCRIBES_PROJECT.fullmatch, self._names_in(each)), key=lambda name: name[0] == ".")
            yield from islice(filter(None, (self._text_of(os.path.join(each, name)) for name in names)), _MOST_FILES)

    @cached_property
    def _top_folders(self) -> list[str]:
        return [name for name in self._names_in(self._worktree) if name.isalpha()][:_MOST_FILES]

    def _inside(self, path: str) -> str:
        """The whole path, or the top if it leads out of the checkout."""
        whole = os.path.normpath(os.path.join(self._worktree, path))
        return whole if whole.startswith(os.path.join(self._worktree, "")) else self._worktree

    def _paths(self, name: str, folder: str = ".") -> list[str]:
        paths = dict.fromkeys((self._inside(os.path.join(folder, name)), self._inside(name)))
        return [path for path in paths if path != self._worktree and self._counts(path)]

    def _read(self, path: str) -> str:
        name = os.path.basename(path)
        if is_private_file(name) or _TOO_LONG.search(name) or not self._counts(path):
            return ""
        text = self.workspace.read_text(path)
        # What dejavu itself wrote there proves nothing.
        return EXPORTED_BLOCK.sub("", text) if "dejavu:" in text else text


def _mentions(text: str, word: str) -> bool:
    """As a whole word, and not as the value of something called a password."""
    if word not in text:
        return False
    for found in islice(re.finditer(rf"{re.escape(word)}(?![^\W_])", text), _MOST_MENTIONS):
        before = text[max(0, found.start() - _LONGEST_WORD) : found.start()].rpartition("\n")[2]
        after = text[found.start() : found.end() + _LONGEST_WORD].partition("\n")[0]
        if not before[-1:].isalnum() and word in scrub(before + after):
            return True
    return False
