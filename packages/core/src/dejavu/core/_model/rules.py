"""A rule: an instruction that a person wrote, which is checked at the call."""

from dataclasses import dataclass
from typing import Literal

from dejavu.core._model.gates import fingerprint

RuleAction = Literal["deny", "note"]


@dataclass(frozen=True, slots=True)
class Rule:
    """It is about a command if it has `when`, and about files if it has `tool` and `path`."""

    when: str = ""
    tool: str = ""
    path: str = ""
    use: str = ""
    unless: tuple[str, ...] = ()
    say: str = ""
    action: RuleAction = "deny"

    @property
    def title(self) -> str:
        return self.when or f"{self.tool} {self.path}"

    @property
    def key(self) -> str:
        """Stays the same while the rule is about the same calls, whatever it says of them."""
        return fingerprint("rule", *self.title.split())
