"""Turns the predecessor's records into gates."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import cast, get_args

from dejavu.core._edited_files.hand_edits import enter
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import new_gate
from dejavu.core._matching.imported import key_of_signature
from dejavu.core._model.calls import Tool
from dejavu.core._model.gates import (
    COMMAND,
    Author,
    Correction,
    Evidence,
    Fault,
    Gate,
    Pattern,
    fingerprint,
)
from dejavu.core._patterns.hidden_values import as_line, fault_without, pattern_without
from dejavu.core._patterns.keys import ceiling_of_text, key_of
from dejavu.core._patterns.results import error_id_of
from dejavu.core._predecessor.stores import OldGate, OldStore
from dejavu.core._project.vouching import Values
from dejavu.core._project.words import CheckoutWords
from dejavu.core._scrub import scrub_for_key
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import ScopedGate

_NO_CORRECTION = "Deal with the error quoted as evidence, or take another way."


@dataclass(slots=True)
class Imported:
    """What came over from one store."""

    file: str
    project: str | None
    gates: int = 0
    corrections: int = 0
    demotions: int = 0
    skipped: Counter[str] = field(default_factory=Counter)


def import_store(service: GateService, old_store: OldStore) -> Imported:
    """Add an old store's gates, inside the service's transaction. A gate that is here already is left as it is."""
    records = old_store.read()
    scope = service.store.global_scope
    if old_store.project:
        scope = service.workspace.locate(str(old_store.project)).project
    enter(service, scope)
    result = Imported(str(old_store.file), None if scope.id == GLOBAL else scope.root)
    words = None if scope.id == GLOBAL else CheckoutWords(service.workspace, scope.root)
    # Two old signatures can have one key here, and then the one with more to say must come first.
    for old in sorted(records, key=lambda old: bool(old and _was_steered(old)), reverse=True):
        if old is None:
            result.skipped["not valid"] += 1
        elif old.tool not in get_args(Tool):
            result.skipped["for a tool that dejavu does not watch"] += 1
        elif old.status == "watching" and not _was_steered(old):
            result.skipped["only watched"] += 1
        elif service.store.gates.get(scope.id, (gate := _gate(old, scope.id == GLOBAL, service.now)).key):
            result.skipped["here already"] += 1
        else:
            gate = _without_doubtful_values(gate, words)
            scoped, _ = service.apply(ScopedGate(scope.id, gate), events.Listed(old.status, gate.correction))
            if old.feedback_demoted:
                scoped, _ = service.apply(scoped, events.Set("watching"), by="import")
            service.log("imported", scoped)
            result.gates += 1
            result.corrections += gate.correction.author != "default"
            result.demotions += old.feedback_demoted
    return result


def _was_steered(old: OldGate) -> bool:
    """Whether a person or an agent demoted it or wrote its correction."""
    return old.feedback_demoted or _author(old) != "default"


def _author(old: OldGate) -> Author:
    if not old.correction.strip() or old.correction_origin == "machine":
        return "default"
    # The oldest records name no origin, and taking a person's words for a machine's could lose them.
    return "user" if old.correction_origin in ("owner", "human", None) else "agent"


def _gate(old: OldGate, portable: bool, now: float) -> Gate:
    author = _author(old)
    correction = Correction(old.correction.strip() or _NO_CORRECTION, author, knows_fix=author != "default")
    first, last = sorted([_seconds(old.first_seen, now), _seconds(old.last_seen, now)])
    sessions = tuple(dict.fromkeys(map(fingerprint, old.sessions)))
    fault = Fault(old.snippet, error_id_of(old.snippet))
    evidence = Evidence(first, last, old.count, len(sessions), sessions, fault)
    return replace(new_gate(_pattern(old, portable), correction, now), evidence=evidence)


def _without_doubtful_values(gate: Gate, words: CheckoutWords | None) -> Gate:
    values = Values(words, as_line(gate.pattern.tool, gate.pattern.text))
    evidence = replace(gate.evidence, fault=fault_without(values, gate.evidence.fault))
    return replace(gate, pattern=pattern_without(values, gate.pattern), evidence=evidence)


def _seconds(date: datetime | None, now: float) -> float:
    """A date that is missing or lies ahead becomes now."""
    return min(max(date.timestamp(), 0), now) if date else now


def _pattern(old: OldGate, portable: bool) -> Pattern:
    tool, text = cast(Tool, old.tool), scrub_for_key(old.signature.removeprefix(f"{old.tool}:"))
    key = key_of_signature(text) if tool == "bash" else key_of(COMMAND, tool, text)
    return Pattern(key, COMMAND, tool, text, portable and tool == "bash", ceiling_of_text(COMMAND, tool, text))
