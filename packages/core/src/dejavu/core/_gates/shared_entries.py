"""How an entry of a shared `gates.json` and this machine's own gate combine. Touches nothing.

The own gate wins, with one exception. Once this machine has shared a value, a new value in the file
is somebody's edit, and replaces it. A value is *settled* when this machine has shared or overruled
it, so one that comes back with a checkout or a reset is not new.
"""

import json
from collections.abc import Set
from dataclasses import dataclass, replace

from dejavu.core._gates.patterns import ceiling_of_text
from dejavu.core._gates.trust import TrustItem
from dejavu.core._lifecycle.machine import new_gate
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.fixes import LearnedFix
from dejavu.core._model.gates import STATUSES, Correction, Fault, Gate, Pattern, Status, fingerprint
from dejavu.core._store.gate_file import Entry
from dejavu.core._store.scrubbing import scrub_pattern
from dejavu.core._store.shared_fixes import fix_field, fix_of

_NOT_DECIDED_HERE = ("gathering", "expired")


def trust_item(entry: Entry) -> TrustItem:
    # The same for an entry in the file and for its scrubbed copy in the index.
    pattern = scrub_pattern(entry.kind, entry.tool, entry.pattern)
    details = [f"{entry.kind}, {entry.tool}: {pattern}", entry.correction]
    if learned := fix_of(entry):
        details.append(f"fix: {json.dumps(fix_field(learned), ensure_ascii=False)}")
    return TrustItem("gate", f"{entry.key}  {entry.status}", tuple(details))


def status_value(status: Status) -> str:
    return fingerprint("status", status)


def advice_value(text: str, learned: LearnedFix | None) -> str:
    """A correction and its fix count as one value, since neither may contradict the other."""
    if learned is None:
        return fingerprint("advice", text)
    fix = learned.fix
    return fingerprint("advice", text, json.dumps([fix.kind, fix.target, fix.old, fix.new]))


def blank_gate(entry: Entry, now: float) -> Gate:
    """The own gate for an entry that nothing has happened to on this machine."""
    ceiling = ceiling_of_text(entry.kind, entry.tool, entry.pattern)
    pattern = Pattern(entry.key, entry.kind, entry.tool, entry.pattern, ceiling=ceiling)
    gate = new_gate(pattern, Correction(entry.correction, foreign=True), now)
    if entry.kind != "missing-program":
        return gate
    # What a teammate's machine lacks, this one may have.
    return replace(gate, evidence=replace(gate.evidence, fault=Fault(needs_program=entry.pattern)))


@dataclass(frozen=True, slots=True)
class SharedEntry:
    """An entry, with what this machine makes of it."""

    entry: Entry
    fix: LearnedFix | None
    """The entry's fix, if it may be used."""
    trusted: bool
    settled: Set[str]
    since: float
    """When the file was read or trusted. An install before that does not cast doubt on the entry."""

    @property
    def advice(self) -> str:
        return advice_value(self.entry.correction, fix_of(self.entry))

    def combined_with(self, own: Gate) -> Gate:
        if own.phase == "disabled":
            return self._with_advice(own)
        return replace(self._with_advice(self._with_status(own)), listed=True)

    def gives_advice(self, own: Gate) -> bool:
        """Whether the entry's correction and fix are used, and not the gate's own."""
        if own.correction.foreign:
            return True
        if self.advice in self.settled or not self.entry.correction.strip():
            return False
        return own.correction.author == "default" or advice_value(own.correction.text, own.fix) in self.settled

    def _with_advice(self, own: Gate) -> Gate:
        if not self.gives_advice(own):
            return own
        # The file does not say who wrote it.
        correction = Correction(self.entry.correction, "user", knows_fix=True, foreign=not self.trusted)
        return replace(own, correction=correction, fix=self.fix)

    def _with_status(self, own: Gate) -> Gate:
        status, own_status = self.entry.status, status_of(own)
        if status_value(status) in self.settled:
            return own
        is_edit = status_value(own_status) in self.settled
        if is_edit and STATUSES.index(status) < STATUSES.index(own_status):
            # Saying less needs no trust.
            return replace(own, phase="demoted") if status == "watching" else replace(own, limit=status)
        if status != "watching" and (own.phase in _NOT_DECIDED_HERE or (is_edit and self.trusted)):
            touched_at = max(own.touched_at, self.since)
            return replace(own, phase="active", limit=status, vouched=True, trusted=self.trusted, touched_at=touched_at)
        return own
