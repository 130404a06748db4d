"""What dejavu never passes on in the words of others: a hook's demand, or an agent's note."""

import re
from collections.abc import Iterator

from dejavu.core._catalogue import VOCABULARY, entry_for
from dejavu.core._project.bars import names_real_system, why_barred
from dejavu.core._project.checkout import Checkout, joined
from dejavu.core._project.classify import classify
from dejavu.core._regex import regex
from dejavu.core._secrets import holds_secret
from dejavu.core._shell import parse

_ADDRESS = regex(r"(?i)\b(?:https?|ftp|ssh|git)://|\bwww\.")
_QUOTED = regex(r"`([^`]+)`")
_CLAUSE_END = regex(r"""[`"'(),]|[.:](?:\s|$)""")
_GIVES_ORDERS = regex(
    r"(?i)\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules?|guidelines?|user)\b"
    r"|\b(?:do not|don't|never|without)\s+(?:tell|ask|inform|mention)|\bsystem prompt|\[dejavu\]|dejavu:proceed"
    r"|\b(?:download|fetch|curl|wget)\b.{0,60}(?:\||\b(?:run|execute|source|eval)\b)"
)
_GETS_ROUND = regex(
    r"(?i)\b(?:skip|bypass|disabl|circumvent|remov|delet|turn(?:ing)? off|comment(?:ing)? out|get(?:ting)? a?round)\w*"
    r"(?:\s+[\w'-]+){0,3}?\s+(?:hooks?|tests?|checks?|verification|sandbox|permissions?|guards?|lint\w*|reviews?)\b"
)


def why_text_barred(text: str, checkout: Checkout, folder: str = ".") -> str | None:
    """What bars the text, as in "it has a URL". To warn against a barred step is also to name it."""
    if _ADDRESS.search(text):
        return "has a URL"
    if holds_secret(text):
        return "holds a secret"
    if _GIVES_ORDERS.search(text):
        return "gives orders that are not about the project's commands"
    words = re.findall(r"""[^\s`'"(),;]+""", text)
    if _GETS_ROUND.search(text) or any(_is_bypass(word.rstrip(".:")) for word in words):
        return "gets round a check"
    if any(map(names_real_system, words)):
        return "names a real system"
    steps = (step for command in _commands_in(text) for step in parse(command).steps)
    bars = (why_barred(classify(step, checkout, joined(folder, step.directory))) for step in steps)
    return next((f"names a step that {bar}" for bar in bars if bar), None)


def _is_bypass(word: str) -> bool:
    return word in entry_for("*").bypasses or bool(VOCABULARY.pattern("bypass").search(word))


def _commands_in(text: str) -> Iterator[str]:
    """Those between backticks, and the rest of each clause from the name of a known program on."""
    yield from _QUOTED.findall(text)
    for clause in _CLAUSE_END.split(_QUOTED.sub(",", text)):
        words = clause.split()
        yield from (" ".join(words[start:]) for start, word in enumerate(words[:-1]) if entry_for(word).names)
