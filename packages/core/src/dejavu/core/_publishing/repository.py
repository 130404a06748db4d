"""What anybody who has the repository knows already."""

import os
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from dejavu.core._project.checkout import Checkout
from dejavu.core._project.git import listed_by_git
from dejavu.core._project.words import CheckoutWords
from dejavu.core._project.workspace import Workspace

_GIT_SECONDS = 30


class Repository:
    """The files that git sees in one checkout. An ignored file is this machine's own, and so is its name."""

    def __init__(self, workspace: Workspace, worktree: str) -> None:
        self.worktree = worktree
        self.checkout = Checkout(workspace, worktree)
        self._words = CheckoutWords(workspace, worktree, lambda path: path in self._paths)

    def has(self, word: str, folders: Iterable[str] = (), scripts: Iterable[str] = ()) -> bool:
        """Whether it names the repository or a file, or stands in a manifest at the top or in one of `folders`."""
        return word in self._names or any(self._words.has(word, each, scripts) for each in (".", *folders))

    def has_file_named(self, name: str) -> bool:
        return name in self._names

    @cached_property
    def files(self) -> list[str]:
        """From the top of the checkout. Without git there are none, and so less is passed on."""
        options = ("-z", "--cached", "--others", "--exclude-standard")
        listed = listed_by_git(Path(self.worktree), *options, seconds=_GIT_SECONDS)
        return [name for name in os.fsdecode(listed).split("\0") if name and not name.startswith(".dejavu/")]

    @cached_property
    def manifest_words(self) -> set[str]:
        return {word for text in self._words.texts() for word in re.findall(r"\w[\w:-]*", text)}

    @cached_property
    def _names(self) -> set[str]:
        names = {name for file in self.files for name in file.split("/")}
        return names | {name.partition(".")[0] for name in names}

    @cached_property
    def _paths(self) -> set[str]:
        return {os.path.normpath(os.path.join(self.worktree, file)) for file in self.files}
