"""A gate's finding, whether the call meets it by its key or by its fix."""

from msgspec import Struct

from dejavu.core import _messages as messages
from dejavu.core._checks.model import Action, Finding
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.policy import Judgement
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._messages import Advice
from dejavu.core._model.gates import AUTHORS, Gate, ReminderState
from dejavu.core._session.context import CallContext
from dejavu.core._session.marks import mark_needed, mark_told, stands_for_session
from dejavu.core._store.gates import ScopedGate


class GateSpeaker(Struct, frozen=True):
    """Counts what a gate does, and keeps the agent's place in the chain of reminder, retry and block."""

    context: CallContext
    scoped: ScopedGate
    via: str
    fixed_by: Gate | None = None

    def speak(self, action: Action, advice: Advice) -> str:
        context, gate = self.context, self.scoped.gate
        if action == "override":
            context.apply(self.scoped, events.Fired("override"))
            return ""
        if advice.corrected:
            mark_needed(context, self.fixed_by or gate)
        if action == "rewrite":
            context.apply(self.scoped, events.Fired("rewritten"), via=self.via)
            return ""
        reminder = context.store.sessions.reminder(context.call.caller, gate.key)
        if action == "block" and reminder:
            context.apply(
                self.scoped, events.Fired("blocked", stands_for_session(context, "blocked", gate)), via=self.via
            )
            return messages.block(advice, self._count_block(reminder), context.abilities)
        if reminder is None:
            context.apply(
                self.scoped, events.Fired("reminded", stands_for_session(context, "reminded", gate)), via=self.via
            )
            mark_told(context, gate)
            self.stand_aside()
        return messages.reminder(advice, context.abilities)

    def stand_aside(self) -> None:
        sessions, caller, key = self.context.store.sessions, self.context.call.caller, self.scoped.gate.key
        if sessions.reminder(caller, key) is None:
            sessions.set_reminder(caller, key, ReminderState("reminded", self.context.now))

    def _count_block(self, reminder: ReminderState) -> int:
        """How often the call has been blocked since it last ran."""
        name = self.context.name("blocks", self.scoped.gate.key, repr(reminder.at))
        count = int(self.context.notebook.number(name)) + 1
        self.context.notebook.put_number(name, count, DAY)
        return count


def gate_finding(
    speaker: GateSpeaker, judgement: Judgement, steps: frozenset[int], corrected: str | None, may_rewrite: bool = False
) -> Finding:
    gate = speaker.scoped.gate
    correction = (speaker.fixed_by or gate).correction
    is_proven = bool(gate.fix and gate.fix.proven)
    return Finding(
        source="gate",
        key=gate.key,
        wants=judgement.action,
        reason=judgement.reason,
        advice=messages.advice_of(gate, corrected, fixed_by=speaker.fixed_by),
        speaker=speaker,
        steps=steps,
        weight=(
            AUTHORS.index(correction.author),
            corrected is not None,
            is_proven,
            bool(correction.text),
            gate.evidence.failures,
        ),
        in_force=gate.phase == "active",
        may_rewrite=may_rewrite,
        switched_off=gate.phase == "disabled",
        gate=speaker.scoped,
        via=speaker.via,
    )
