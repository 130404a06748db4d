"""Which values of a command and of its output may be stored, given the checkout that it ran in."""

import os
from collections.abc import Sequence
from functools import cache, cached_property

from dejavu.core._project.words import CheckoutWords
from dejavu.core._secrets import HiddenValues, Vouchers, choices_in, conceal_output, looks_chosen
from dejavu.core._shell import parse

_MOST_STEPS = 12


class Values:
    """The values of some command lines."""

    def __init__(
        self, words: CheckoutWords | None, *lines: str, folder: str = ".", output: Sequence[str] = (), missing: str = ""
    ) -> None:
        """The lines ran in `folder`. `output` may offer choices. `missing` is a name that a tool could not find."""
        self._words, self._lines, self._folder = words, lines, folder
        self._vouchers = Vouchers(cache(self._is_in_checkout), choices_in(output), missing)
        self.hidden = HiddenValues(*lines, vouch_for=self._vouchers.vouch_for)
        self._concealed = {"": ""}

    def may_keep(self, *words: str) -> bool:
        """Whether these hold no secret of the lines, and no value of theirs for which nothing vouches."""
        return all(self.hidden.remove_from(word) == word for word in words)

    def remove_from(self, text: str) -> str:
        """For a pattern, or for advice that dejavu wrote."""
        return self.hidden.remove_from(text)

    def remove_from_output(self, line: str) -> str:
        """Output also has values of its own."""
        if line not in self._concealed:
            self._concealed[line] = conceal_output(self.hidden.remove_from(line), self._vouchers)
        return self._concealed[line]

    def _is_in_checkout(self, word: str) -> bool:
        if (words := self._words) is None:
            return False
        if not words.workspace.knows_files:
            # A replay has no checkout, and stores nothing.
            return not looks_chosen(word)
        return any(words.has(word, folder, scripts) for folder, scripts in self._scripts_by_folder.items())

    @cached_property
    def _scripts_by_folder(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {self._folder: []}
        for step in (step for line in self._lines for step in parse(line).steps[:_MOST_STEPS]):
            folder = os.path.normpath(os.path.join(self._folder, step.directory))
            found.setdefault(folder, []).extend(filter(None, (*step.words[:1], step.usage.script)))
        return found
