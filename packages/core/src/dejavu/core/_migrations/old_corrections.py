"""Holds the corrections of format 1 against today's rules.

A learned correction was only a sentence then, so this is the one place that reads one back. The edit that it describes
is played again, and stays only if it would be learned now.
"""

import re
from dataclasses import replace

from dejavu.core import _fixes
from dejavu.core._causes import Diagnosis, Failure, cause_named, is_network_fault, is_outside_fault, recognise
from dejavu.core._fixes import Failed, Located, Worked
from dejavu.core._gates.service import GateService
from dejavu.core._matching.offers import work_id
from dejavu.core._model.fixes import ANY_FOLDER, LearnedFix
from dejavu.core._model.gates import COMMAND, Correction, Gate
from dejavu.core._project.checkout import Checkout
from dejavu.core._regex import regex
from dejavu.core._shell import Script, parse
from dejavu.core._store import GLOBAL

_EARLIER_SESSION = "format-1"
_SWAP = regex(r"Use `(?P<new>[^`]+)` instead of `(?P<old>[^`]+)`|Leave out `(?P<dropped>[^`]+)`")
_ADDITION = regex(
    r"Add `(?P<last>[^`]+)`|Set `(?P<variables>[^`]+)`|Run `(?P<first>[^`]+)` first"
    r"|Run it from the folder `(?P<folder>[^`]+)`"
)


def review_corrections(service: GateService) -> None:
    store = service.store
    for scope in {GLOBAL, *(scope.id for scope in store.scopes.all())}:
        for gate in store.gates.all(scope):
            fault = replace(gate.evidence.fault, network=is_network_fault((gate.evidence.fault.error,)))
            reviewed = replace(_reviewed(gate, scope), evidence=replace(gate.evidence, fault=fault))
            if reviewed == gate:
                continue
            store.gates.put(scope, reviewed)
            if gate.listed:
                store.listings.mark_stale(scope)
            if gate.correction.author == "learned" and not reviewed.fix:
                store.log("withdrawn", service.now, key=gate.key, scope=scope, reason="it is of no safe kind")


def _reviewed(gate: Gate, scope: str) -> Gate:
    correction = gate.correction
    if correction.author in ("agent", "user"):
        return gate
    script = _failing_line(gate)
    lines = (gate.evidence.fault.error,)
    diagnosis = recognise(Failure(gate.pattern.tool, script, lines, None, timed_out=False, hidden=False))
    if correction.author == "learned" and script and not is_outside_fault(lines):
        learned = _learned_again(gate, script, diagnosis)
        if learned and (learned.about_machine or scope != GLOBAL):
            return replace(gate, fix=learned, correction=replace(correction, text=_fixes.describe(learned.fix)))
    # Only where the line itself was not kept does default advice have to stand as it was.
    stands = cause_named(gate.pattern.kind).lacks in ("syntax", "folder", "time", "permission")
    if correction.author == "default" and correction.knows_fix and stands:
        return gate
    advice = diagnosis.advice if diagnosis else ""
    return replace(gate, correction=Correction(advice, knows_fix=bool(advice)))


def _failing_line(gate: Gate) -> Script | None:
    """A line like those that failed. The subject of most causes is one."""
    if gate.pattern.tool != "bash":
        return None
    text = gate.pattern.text
    if gate.pattern.kind != COMMAND and cause_named(gate.pattern.kind).lacks == "program" and " " not in text:
        # The old wording for `timeout` speaks of its duration, and that for a runner of what it is given.
        text += " 1 true" if text.endswith("timeout") else " x"
    return parse(text)


def _learned_again(gate: Gate, script: Script, diagnosis: Diagnosis | None) -> LearnedFix | None:
    worked = _step_that_worked(script.source, gate.correction.text)
    if len(script.steps) != 1 or worked is None:
        return None
    step, error = script.steps[0], gate.evidence.fault.error
    failed = Failed(Located(script, step, checkout=Checkout(None, "/")), error)
    if diagnosis:
        lacks = cause_named(diagnosis.cause).lacks
        failed = Failed(failed.at, error, lacks, diagnosis.subject, diagnosis.word, diagnosis.in_line)
    if not (fix := _fixes.propose(failed, worked)):
        return None
    kind = _fixes.kind_of(fix)
    folder = ANY_FOLDER if kind.holds_in_any_folder else "."
    return LearnedFix(
        fix=fix,
        failing_word=kind.looked_up_by(fix) if kind.looked_up_by else step.tool,
        working_word=worked.step.tool,
        cause=diagnosis.cause if diagnosis else "",
        mistakes=(gate.key, gate.evidence.fault.error_id),
        certain=failed.in_line,
        works=(work_id(step),),
        sessions=(_EARLIER_SESSION,),
        folders=() if kind.is_about_machine(fix) else (folder,),
    )


def _step_that_worked(line: str, sentence: str) -> Worked | None:
    folder, first = ".", ""
    if swap := _SWAP.match(sentence):
        old = re.escape(swap["old"] or swap["dropped"]) + (" 1" if "its duration" in sentence else "")
        line = re.sub(rf"(?<![^\s,]){old}(?![^\s,])", lambda _: swap["new"] or "", line, count=1)
    elif addition := _ADDITION.match(sentence):
        line = f"{addition['variables'] or ''} {line} {addition['last'] or ''}"
        folder, first = addition["folder"] or ".", addition["first"] or ""
    script = parse(line.strip())
    if len(script.steps) != 1:
        return None
    return Worked(Located(script, script.steps[0], folder), parse(first).steps)
