"""What a check is asked, and what it answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol, Self

from dejavu.core._edited_files.rule_files import RuleFile, rule_files
from dejavu.core._messages import Advice
from dejavu.core._model.calls import Abilities
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script
from dejavu.core._store.gates import ScopedGate

Want = Literal["run", "note", "remind", "block"]
Action = Literal["run", "note", "remind", "block", "rewrite", "override"]


@dataclass(frozen=True, slots=True)
class Question:
    """A call that is about to run."""

    context: CallContext
    script: Script | None
    """None for any tool but the shell."""
    rule_files: Sequence[RuleFile]

    @property
    def abilities(self) -> Abilities:
        return self.context.abilities

    @classmethod
    def about(cls, context: CallContext, script: Script | None, abilities: Abilities) -> Self:
        """Brings the index of the rules up to date, once for the call and all its corrections."""
        return cls(replace(context, abilities=abilities), script, rule_files(context.service, context.place))


class Speaker(Protocol):
    """The gate, rule or guard behind a finding. Only these methods may change what is stored."""

    def speak(self, action: Action, advice: Advice) -> str:
        """Record that the finding decided the call, and return the message for the agent."""

    def stand_aside(self) -> None:
        """Record that the call was denied for another finding, so that its retry is not denied for this one."""


@dataclass(frozen=True, slots=True)
class Finding:
    """What one gate, rule or guard would do about a call, were it the only one."""

    source: str
    key: str
    wants: Want
    reason: str
    advice: Advice
    speaker: Speaker
    steps: frozenset[int] = frozenset()
    """The indexes of the steps that it is about."""
    weight: tuple[int, ...] = ()
    """Among findings that want the same, the heaviest speaks. The first number is the author's rank in `AUTHORS`."""
    in_force: bool = True
    """Whether `# dejavu:proceed` has something to override."""
    may_rewrite: bool = False
    """Whether autofix may run `advice.corrected` in the call's place."""
    notes_instead: bool = False
    """Whether it adds a note where the mode allows no denial. A gate has its say after the failure instead."""
    switched_off: bool = False
    """Whether a person disabled it, which also silences the other gates on its steps."""
    gate: ScopedGate | None = None
    via: str = ""
    """How the call meets it."""


class Check(Protocol):
    """A source of findings. It changes nothing, since it is also asked about commands that will never run."""

    def __call__(self, question: Question, /) -> Iterable[Finding]: ...
