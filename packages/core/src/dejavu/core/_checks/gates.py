"""Before a shell call: does it meet a gate, and may that gate stop it?"""

import os
from typing import NamedTuple

from dejavu.core._evidence import notes
from dejavu.core._gates import messages
from dejavu.core._gates.attempts import attempt_of
from dejavu.core._gates.changes import was_written
from dejavu.core._gates.context import CallContext
from dejavu.core._gates.imported import imported_matches
from dejavu.core._gates.patterns import Match, matches
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.policy import Circumstances, Verdict, judge
from dejavu.core._model.calls import Decision
from dejavu.core._model.gates import Gate, ReminderState
from dejavu.core._shell import Script
from dejavu.core._store.gates import ScopedGate

_SEVERITY = ("run", "remind", "block")
_ECHO_SECONDS = 60
_MOST_JUDGED = 50


class Encounter(NamedTuple):
    match: Match
    scoped: ScopedGate
    reminder: ReminderState | None
    verdict: Verdict


def encounters(context: CallContext, script: Script) -> list[Encounter]:
    """Every gate that the call meets, the one with most to say first."""
    service, possible = context.service, matches(script) + imported_matches(context, script)
    gates = service.find(context.place.project, {match.key for match in possible})
    found = []
    # Judging one looks at all the commands before it, which in a line of thousands would take quadratic time.
    for match in [match for match in possible if match.key in gates][:_MOST_JUDGED]:
        scoped = gates[match.key]
        reminder = service.store.sessions.reminder(context.call.session, scoped.gate.key)
        verdict = judge(scoped.gate, _circumstances(context, script, match, scoped.gate), reminder, service.now)
        found.append(Encounter(match, scoped, reminder, verdict))
    return sorted(
        found, key=lambda met: (_SEVERITY.index(met.verdict.action), notes.worth(met.scoped.gate)), reverse=True
    )


def decide(context: CallContext, script: Script) -> Decision:
    call = context.call
    # Two registrations of the hook must give one call the same verdict, and count it once.
    echo = context.name("denied", call.id or "", call.subject)
    if call.id and (said := context.notebook.get(echo)):
        key, _, message = said.partition(" ")
        return Decision("deny", message, key, "the same call was reported twice")
    met = encounters(context, script)
    if not met:
        return Decision(reason="it meets no gate")
    match, scoped, reminder, verdict = met[0]
    if script.override and scoped.gate.phase == "active":
        if not call.id or context.notebook.claim(context.name("overrode", call.id, call.subject), _ECHO_SECONDS):
            context.apply(scoped, events.Fired("override"))
        return Decision(key=scoped.gate.key, reason="it is overridden")
    if verdict.action == "run":
        return Decision(key=scoped.gate.key, reason=verdict.reason)
    if context.service.settings.mode != "enforce":
        return Decision(key=scoped.gate.key, reason=f"the mode is {context.service.settings.mode}")
    how = "near" if match.key != scoped.gate.key else match.how
    if verdict.action == "block":
        context.apply(scoped, events.Fired("blocked"), via=how)
    elif reminder is None:
        context.apply(scoped, events.Fired("reminded"), via=how)
        notes.mark_told(context, scoped.gate)
        # One reminder for a call: its retry must run, whichever other gates it meets.
        for other in met:
            if other.verdict.action == "remind" and other.reminder is None:
                context.service.store.sessions.set_reminder(
                    call.session, other.scoped.gate.key, ReminderState("reminded", context.service.now)
                )
    message = messages.block(scoped.gate) if verdict.action == "block" else messages.reminder(scoped.gate)
    if call.id:
        context.notebook.put(echo, f"{scoped.gate.key} {message}", _ECHO_SECONDS)
    return Decision("deny", message, scoped.gate.key, verdict.reason)


def _circumstances(context: CallContext, script: Script, match: Match, gate: Gate) -> Circumstances:
    # A fresh script does not bring a missing program or flag into being, so causes that hold everywhere ignore it.
    depends_on_files = match.how != "cause" or not gate.pattern.portable
    return Circumstances(
        attempt_of(context, script, match, portable=gate.pattern.portable),
        parsed=script.parsed,
        diagnostic=all(step.diagnostic for step in match.steps),
        optional=all(step.optional for step in match.steps),
        runs_fresh_file=depends_on_files and any(was_written(context, step) for step in match.steps),
        cause_is_gone=_cause_is_gone(context, match, gate),
        changed_at=context.state.changed_at,
        installed_at=context.state.installed_at,
    )


def _cause_is_gone(context: CallContext, match: Match, gate: Gate) -> bool:
    fault, workspace = gate.evidence.fault, context.service.workspace
    if fault.needs_program and workspace.has_program(fault.needs_program):
        return True
    if not fault.needs_path:
        return False
    folder = os.path.join(context.call.cwd, match.steps[0].directory)
    return workspace.has_path(
        fault.needs_path if fault.needs_path[0] == "~" else os.path.join(folder, fault.needs_path)
    )
