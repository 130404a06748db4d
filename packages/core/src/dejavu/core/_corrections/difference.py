"""How two commands differ."""

import os.path
import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.fuzz import ratio

from dejavu.core._causes.names import base_name
from dejavu.core._shell import Step

_KIN = (
    r"py|python[\d.]*|uv",
    r"pip[\d.]*|uv",
    r"p?npm|yarn|bun",
    r"p?npx|bunx",
    r"node|bun|tsx|ts-node",
    r"[ge]?grep|rg|Select-String",
    r"docker|podman|docker-compose",
    r"main|master|trunk",
    r"v?[\d.]+",
)
_ALIKE_PERCENT = 75


@dataclass(frozen=True, slots=True)
class Difference:
    old: Step
    new: Step
    dropped: tuple[str, ...]
    """Arguments that only the old one has."""
    added: tuple[str, ...]

    @classmethod
    def between(cls, old: Step, new: Step) -> "Difference":
        return cls(old, new, only_in(old.words[1:], new.words[1:]), only_in(new.words[1:], old.words[1:]))

    @property
    def same_arguments(self) -> bool:
        return self.old.words[1:] == self.new.words[1:]

    @property
    def same_launcher(self) -> bool:
        return self.old.launcher == self.new.launcher


def only_in(words: Sequence[str], others: Sequence[str]) -> tuple[str, ...]:
    known = set(others)
    return tuple(dict.fromkeys(word for word in words if word not in known))


def is_flag(word: str) -> bool:
    return bool(re.match(r"--?[A-Za-z]", word))


def alike(one: str, other: str) -> bool:
    """Whether two names probably mean the same thing: a misspelling, a longer form, or a known pair."""
    one, other = (os.path.splitext(base_name(name))[0] or name for name in (one, other))
    # What two names share, as `deploy-dev` and `deploy-prod` do, does not make the rest alike.
    parts, other_parts = (re.split(r"[:_-]", name) for name in (one, other))
    if (rest := only_in(parts, other_parts)) and (other_rest := only_in(other_parts, parts)):
        one, other = "-".join(rest), "-".join(other_rest)
    shorter, longer = sorted((one, other), key=len)
    return (
        ratio(one, other) >= _ALIKE_PERCENT
        or bool(re.match(rf"{re.escape(shorter)}[:_\d-]", longer))
        or any(re.fullmatch(kin, one) and re.fullmatch(kin, other) for kin in _KIN)
    )
