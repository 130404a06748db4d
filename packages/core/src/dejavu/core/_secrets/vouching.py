"""What can speak for a value of which nothing else is known: the checkout, and the tool that was run."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import dropwhile, islice

from dejavu.core._catalogue import VOCABULARY, entry_for
from dejavu.core._regex import regex
from dejavu.core._secrets.shapes import SHORTEST_UNKNOWN, is_everyday_word, looks_chosen, parts_of

_OFFERS_CHOICES = regex(
    r"(?i)\bavailable\b|choose from|\bone of\b|\b(?:valid|possible|allowed|supported) \w+s\b|did you mean|you meant"
    r"|most similar|\b(?:choices|candidates|options)(?: are)?:"
)
_SUGGESTS = regex(r"(?i)\b(?:try|use|set|run|pass|export|hint|expected|must be|should be) ")
_MOST_CHOICE_LINES = 20
_MOST_SUGGESTIONS = 4
_MOST_PIECES = 12
_PIECE = regex(r"[^\W_]++")
_SYMBOL_OF_A_PASSWORD = regex(r"\w[!#$%^&?]")


def choices_in(output: Sequence[str]) -> tuple[str, ...]:
    """The lines in which a tool says what it would have taken."""
    listed = islice(dropwhile(lambda line: not _OFFERS_CHOICES.search(line), output), _MOST_CHOICE_LINES)
    return tuple(dict.fromkeys((*islice(filter(_SUGGESTS.search, output), _MOST_SUGGESTIONS), *listed)))


def is_constant(word: str) -> bool:
    """Whether the catalogue knows it, as a program or as a setting of one."""
    return word.lower() in VOCABULARY.words("constants") or bool(entry_for(word).names)


@dataclass(frozen=True, slots=True)
class Vouchers:
    is_in_checkout: Callable[[str], bool]
    choices: Sequence[str] = ()
    missing: str = ""
    """The program, module, task or path that the tool looked for by that name."""

    def vouch_for(self, value: str) -> bool:
        """For all of it, or for each of its words. One short part is let through, as in `web-2`."""
        if looks_chosen(value) or _SYMBOL_OF_A_PASSWORD.search(value):
            return self.is_in_checkout(value)
        if self._knows(value):
            return True
        pieces = _PIECE.findall(value)
        if len(pieces) > _MOST_PIECES:
            return False
        others = (piece for piece in pieces if piece == value or not self._knows(piece))
        return len("".join(others)) < SHORTEST_UNKNOWN

    def _knows(self, word: str) -> bool:
        if all(map(is_everyday_word, parts_of(word))) or is_constant(word):
            return True
        alone = rf"(?<![^\W_]){re.escape(word)}(?![^\W_])"
        said = (self.missing, *self.choices)
        return any(word in text and re.search(alone, text) for text in said) or self.is_in_checkout(word)
