"""Before a shell call: does it meet a gate, and may that gate stop it?"""

import os
from typing import NamedTuple

from dejavu.core._calls import Decision
from dejavu.core._engine import messages, notes
from dejavu.core._engine.attempts import attempt_of
from dejavu.core._engine.changes import was_written
from dejavu.core._engine.imported import imported_matches
from dejavu.core._engine.patterns import Match, matches
from dejavu.core._engine.visit import Visit
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.model import Chain, Gate
from dejavu.core._lifecycle.policy import Circumstances, Verdict, judge
from dejavu.core._shell import Script
from dejavu.core._store.gates import Held

_SEVERITY = ("run", "remind", "block")
_ECHO_SECONDS = 60
_MOST_JUDGED = 50


class Encounter(NamedTuple):
    match: Match
    held: Held
    chain: Chain | None
    verdict: Verdict


def encounters(visit: Visit, script: Script) -> list[Encounter]:
    """Every gate that the call meets, the one with most to say first."""
    book, possible = visit.book, matches(script) + imported_matches(visit, script)
    gates = book.find(visit.place.project, {match.key for match in possible})
    found = []
    # Judging one looks at all the commands before it, which in a line of thousands would take quadratic time.
    for match in [match for match in possible if match.key in gates][:_MOST_JUDGED]:
        held = gates[match.key]
        chain = book.store.sessions.chain(visit.call.session, held.gate.key)
        verdict = judge(held.gate, _circumstances(visit, script, match, held.gate), chain, book.now)
        found.append(Encounter(match, held, chain, verdict))
    return sorted(
        found, key=lambda met: (_SEVERITY.index(met.verdict.action), notes.worth(met.held.gate)), reverse=True
    )


def decide(visit: Visit, script: Script) -> Decision:
    call = visit.call
    # Two registrations of the hook must give one call the same verdict, and count it once.
    echo = visit.name("denied", call.id or "", call.subject)
    if call.id and (said := visit.notebook.get(echo)):
        key, _, message = said.partition(" ")
        return Decision("deny", message, key, "the same call was reported twice")
    met = encounters(visit, script)
    if not met:
        return Decision(reason="it meets no gate")
    match, held, chain, verdict = met[0]
    if script.override and held.gate.phase == "active":
        if not call.id or visit.notebook.claim(visit.name("overrode", call.id, call.subject), _ECHO_SECONDS):
            visit.apply(held, events.Fired("override"))
        return Decision(key=held.gate.key, reason="it is overridden")
    if verdict.action == "run":
        return Decision(key=held.gate.key, reason=verdict.reason)
    if visit.book.settings.mode != "enforce":
        return Decision(key=held.gate.key, reason=f"the mode is {visit.book.settings.mode}")
    how = "near" if match.key != held.gate.key else match.how
    if verdict.action == "block":
        visit.apply(held, events.Fired("blocked"), via=how)
    elif chain is None:
        visit.apply(held, events.Fired("reminded"), via=how)
        notes.mark_told(visit, held.gate)
        # One reminder for a call: its retry must run, whichever other gates it meets.
        for other in met:
            if other.verdict.action == "remind" and other.chain is None:
                visit.book.store.sessions.set_chain(
                    call.session, other.held.gate.key, Chain("reminded", visit.book.now)
                )
    message = messages.block(held.gate) if verdict.action == "block" else messages.reminder(held.gate)
    if call.id:
        visit.notebook.put(echo, f"{held.gate.key} {message}", _ECHO_SECONDS)
    return Decision("deny", message, held.gate.key, verdict.reason)


def _circumstances(visit: Visit, script: Script, match: Match, gate: Gate) -> Circumstances:
    # A fresh script does not bring a missing program or flag into being, so causes that hold everywhere ignore it.
    depends_on_files = match.how != "cause" or not gate.pattern.portable
    return Circumstances(
        attempt_of(visit, script, match, portable=gate.pattern.portable),
        parsed=script.parsed,
        diagnostic=all(command.diagnostic for command in match.commands),
        optional=all(command.optional for command in match.commands),
        runs_fresh_file=depends_on_files and any(was_written(visit, command) for command in match.commands),
        cause_is_gone=_cause_is_gone(visit, match, gate),
        changed_at=visit.state.changed_at,
        installed_at=visit.state.installed_at,
    )


def _cause_is_gone(visit: Visit, match: Match, gate: Gate) -> bool:
    fault, workspace = gate.evidence.fault, visit.book.workspace
    if fault.needs_program and workspace.has_program(fault.needs_program):
        return True
    if not fault.needs_path:
        return False
    folder = os.path.join(visit.call.cwd, match.commands[0].directory)
    return workspace.has_path(
        fault.needs_path if fault.needs_path[0] == "~" else os.path.join(folder, fault.needs_path)
    )
