"""One call, with all that is needed to judge it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from dejavu.core._fixes import Located
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle import events
from dejavu.core._model.calls import Abilities, Call
from dejavu.core._model.gates import fingerprint
from dejavu.core._project.checkout import Checkout, folder_of
from dejavu.core._project.vouching import Values
from dejavu.core._project.words import CheckoutWords
from dejavu.core._project.workspace import Place, Workspace
from dejavu.core._settings import Settings
from dejavu.core._shell import Script, Step, parse
from dejavu.core._store import Store
from dejavu.core._store.event_log import Field
from dejavu.core._store.gates import ScopedGate
from dejavu.core._store.notebook import StoredNotebook
from dejavu.core._store.scopes import ScopeState


@dataclass(frozen=True)
class CallContext:
    """A call, where it is made, and the store. It lasts for one transaction."""

    service: GateService
    notebook: StoredNotebook
    call: Call
    place: Place
    state: ScopeState
    """Of the project, as the call found it."""
    heard: bool = True
    """Whether the agent gets dejavu's messages, which in a replay it never did."""
    abilities: Abilities = Abilities()

    @property
    def store(self) -> Store:
        return self.service.store

    @property
    def settings(self) -> Settings:
        return self.service.settings

    @property
    def workspace(self) -> Workspace:
        return self.service.workspace

    @property
    def typed(self) -> Script:
        """A shell call's line as it was typed, which is what a fix edits. Keys are made from `script_of`."""
        return parse(self.call.subject)

    @cached_property
    def checkout(self) -> Checkout:
        """It remembers what each step does, so that all checks get one answer for the cost of one."""
        return Checkout(self.workspace, self.place.worktree)

    def locate(self, script: Script, step: Step) -> Located:
        """A step of this call's line, or of one that would run in its place."""
        start = folder_of(self.call.cwd, self.place.worktree) or "."
        return self.checkout.once(
            ("at", id(script), step.index), lambda: Located.of(script, step, start, self.checkout, self.call.shell)
        )

    @property
    def now(self) -> float:
        return self.service.now

    @cached_property
    def session(self) -> str:
        """How the session is known in evidence and in the log."""
        return fingerprint(self.call.session)

    def name(self, *parts: str) -> str:
        """A name in the notebook that belongs to this agent. Each subagent has a context and a shell of its own."""
        return "\0".join((self.call.caller, *parts))

    def session_name(self, *parts: str) -> str:
        """A name that a parent shares with its subagents, as they share the checkout and the person."""
        return "\0".join((self.call.session, *parts))

    def values(self, *lines: str, output: Sequence[str] = (), missing: str = "") -> Values:
        """What may be stored of these lines, given this checkout and a tool's output.

        A learner asks `context.values(failed_line, worked_line, output=...).may_keep(*words)` of the words that its
        lesson needs, and passes a line of output that it quotes through `remove_from_output`.
        """
        words = self.checkout.once("words", lambda: CheckoutWords(self.workspace, self.place.worktree))
        return Values(words, *lines, folder=self.place.folder, output=output, missing=missing)

    def apply(self, scoped: ScopedGate, event: events.Event, **details: Field) -> tuple[ScopedGate, tuple[str, ...]]:
        return self.service.apply(scoped, event, session=self.session, **details)
