"""From a host's events to one decision."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from dejavu.core._checks.deliver import Announce
from dejavu.core._engine import Pipelines
from dejavu.core._engine.rules_alone import RulesAlone
from dejavu.core._errors import BusyError, DejavuError
from dejavu.core._hook import comments
from dejavu.core._model.calls import Abilities, Call, Decision
from dejavu.core._notes.channels import invitation
from dejavu.core._store.counted_calls import CountedCalls
from dejavu.core.hosts import After, Before, Continuity, Event, Host, Notebook, Prompted, SessionEnded, SessionStarted

_ECHO_SECONDS = 2
_SESSION_SECONDS = 30 * 86_400


class Listener(Struct, frozen=True):
    """Takes the events of one payload. `caller` is the agent that will read the answer."""

    pipelines: Pipelines
    notebook: Notebook
    caller: str
    host: Host

    def hear(self, event: Event, announce: Announce | None = None) -> Decision:
        match event:
            case Before(Call("bash") as call, abilities) if self.host.strips_comments:
                return self._before_stripping(call, abilities or self.host.abilities, announce)
            case Before(call, abilities):
                return self._before(call, abilities or self.host.abilities, announce)
            case After(Call("bash") as call, at=None) if self.host.strips_comments:
                return self._after(replace(event, call=comments.with_comments(self.notebook, call)))
            case After(at=at):
                return self._after(event) if at is None else self._late(event, at)
            case SessionStarted():
                return self._started(event)
            case SessionEnded(session):
                self.pipelines.session_ended(session)
                return Decision(reason="the session has ended")
            case Prompted():
                return self._prompted(event)

    def _before_stripping(self, call: Call, abilities: Abilities, announce: Announce | None) -> Decision:
        if not abilities.takes_comments:
            with self.pipelines.store.transaction():
                call = comments.with_override(self.notebook, call)
        decision = self._before(call, abilities, announce)
        if decision.action != "deny":
            comments.remember_comments(self.notebook, replace(call, subject=decision.command or call.subject))
        return decision

    def _before(self, call: Call, abilities: Abilities, announce: Announce | None) -> Decision:
        if not self.host.defers_notes:
            return self.pipelines.before(call, abilities, announce)
        # Here the agent hears of a rewrite only through the note that is stored for it.
        decision = self.pipelines.before(call, abilities)
        if decision.action == "deny":
            return decision
        continuity = Continuity(self.notebook, call.caller)
        topic = _deferred_topic(replace(call, subject=decision.command or call.subject))
        if decision.action == "none":
            # What was kept for an earlier call that never ran is not about this one. With an id,
            # it is: a second copy of the hook sees the command that the first one has corrected.
            if not call.id:
                continuity.take(topic)
            return decision
        continuity.leave(topic, decision.message)
        if decision.action == "rewrite":
            return decision
        return Decision(key=decision.key, reason=f"{decision.reason}; the note follows the call", aside=decision.aside)

    def _after(self, event: After) -> Decision:
        decision = self.pipelines.after(event.call, event.outcome, self.host.abilities)
        if not self.host.defers_notes:
            return decision
        message = Continuity(self.notebook, event.call.caller).take(_deferred_topic(event.call))
        if not message or event.outcome.status == "aborted":
            return decision
        return join([Decision("note", message, reason="it was kept from before the call"), decision])

    def _late(self, event: After, at: float) -> Decision:
        # It comes from the host's own records, which a later hook or `learn` may read again.
        with self.pipelines.store.transaction() as connection:
            if not CountedCalls(connection).enter(event.call, at):
                return Decision(reason="the call was already counted")
            decision = replace(self.pipelines, clock=lambda: at).after(event.call, event.outcome, self.host.abilities)
        return decision if event.call.caller == self.caller else Decision(reason="the call was another agent's")

    def _started(self, event: SessionStarted) -> Decision:
        seconds = _SESSION_SECONDS if event.once else _ECHO_SECONDS
        with self.pipelines.store.transaction():
            if not self.notebook.claim(f"start:{event.session}:{event.reason}", seconds):
                return Decision(reason="the session's start was already reported")
            decision = self.pipelines.session_started(event.session, event.cwd, self.host.abilities)
            is_first = self.host.defers_invitation and event.reason == "startup"
            if is_first and decision.message == invitation(self.host.abilities):
                Continuity(self.notebook, event.session).leave("invitation", decision.message)
                return Decision(reason="the invitation follows the first prompt")
            return decision

    def _prompted(self, prompt: Prompted) -> Decision:
        kept = self.host.defers_invitation and Continuity(self.notebook, prompt.session).take("invitation")
        return join([Decision("note", kept), self._recall(prompt)]) if kept else self._recall(prompt)

    def _recall(self, prompt: Prompted) -> Decision:
        if not self.pipelines.settings.speaks:
            return Decision(reason=f"the mode is {self.pipelines.settings.mode}")
        root = Path(self.pipelines.workspace.locate(prompt.cwd).worktree)
        if not (root / "memory" / "impressions.jsonl").is_file():
            return Decision(reason="the project has no memory/impressions.jsonl")
        from dejavu.recall._pointer import pointer

        def first_time(record: str) -> bool:
            return self.notebook.claim(f"recall:{prompt.session}:{record}", _SESSION_SECONDS)

        if text := pointer(root, prompt.text, first_time):
            return Decision("note", text, reason="the prompt is familiar")
        return Decision(reason="the prompt matches no record that is new to the session")


def hear_despite_fault(rules: RulesAlone, events: Sequence[Event], host: Host) -> list[Decision]:
    """What the rules say about one payload's calls, and a word about the fault if the agent can be given one now."""
    if not (events and rules.settings.speaks):
        return []
    last = events[-1]
    if isinstance(last, SessionStarted):
        return _warning(rules, last.session, rather_twice=True)
    # Without rules nobody counts on this call, and the next session's start is soon enough.
    if not (isinstance(last, Before | After) and rules.has_any(last.call.cwd)):
        return []
    decisions = [_ask_rules(rules, event, host) for event in events if isinstance(event, Before)]
    spoken = [each for each in decisions if each.action == "deny" or (each.action == "note" and not host.defers_notes)]
    if spoken or isinstance(last, After) or not host.defers_notes:
        spoken += _warning(rules, last.call.session, rather_twice=bool(spoken))
    return spoken


def _warning(rules: RulesAlone, session: str, *, rather_twice: bool) -> list[Decision]:
    text = rules.warning(session, rather_twice=rather_twice)
    return [Decision("note", text, reason="the person is told of the fault")] if text else []


def _ask_rules(rules: RulesAlone, event: Before, host: Host) -> Decision:
    call, abilities = event.call, event.abilities or host.abilities
    if call.tool == "bash" and not abilities.takes_comments and not isinstance(rules.fault, BusyError):
        with contextlib.suppress(DejavuError, OSError):
            call = comments.with_override(rules.store.notebook(lambda: rules.now), call)
    return rules.before(call, abilities)


def _deferred_topic(call: Call) -> str:
    """A host without call ids is told apart by the command, which after a rewrite is the new one."""
    return f"deferred:{call.id or call.subject}"


def caller_of(event: Event) -> str:
    return event.call.caller if isinstance(event, Before | After) else event.session


def join(decisions: Sequence[Decision]) -> Decision:
    """One decision for all. A denial or a rewrite leads, and carries the notes, which are given only once."""
    spoken = sorted((each for each in decisions if each.action != "none"), key=lambda each: each.action == "note")
    aside = " ".join(dict.fromkeys(each.aside for each in decisions if each.aside))
    if not spoken:
        return Decision(aside=aside)
    return replace(spoken[0], message="\n\n".join(dict.fromkeys(each.message for each in spoken)), aside=aside)
