"""How an entry of a shared `gates.json` and this machine's own gate combine. Touches nothing.

The own gate wins, with one exception. Once this machine has shared a value, a new value in the file
is somebody's edit, and replaces it. A value is *settled* when this machine has shared or overruled
it, so one that comes back with a checkout or a reset is not new.
"""

import json
from collections.abc import Set
from dataclasses import dataclass, replace
from functools import cached_property

from dejavu.core import _fixes
from dejavu.core._lifecycle.counting import add_fixes
from dejavu.core._lifecycle.machine import new_gate
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.fixes import Fix, LearnedFix
from dejavu.core._model.gates import FIX, STATUSES, Author, Correction, Gate, Pattern, Status, fingerprint
from dejavu.core._patterns.keys import ceiling_of_text
from dejavu.core._store.gate_file import Entry
from dejavu.core._store.scrubbing import scrub_pattern
from dejavu.core._store.shared_fields import as_field, fix_in, missing_in
from dejavu.core._store.shared_files import ABOUT_FIX
from dejavu.core._trust import TrustItem

_NOT_DECIDED_HERE = ("gathering", "expired")


def trust_item(entry: Entry) -> TrustItem:
    # The same for an entry in the file and for its scrubbed copy in the index.
    pattern = scrub_pattern(entry.kind, entry.tool, entry.pattern)
    details = [f"{entry.kind}, {entry.tool}: {pattern}", entry.correction]
    if fix := fix_in(entry):
        details.append(f"fix: {json.dumps(as_field(fix), ensure_ascii=False)}")
    return TrustItem("gate", f"{entry.key}  {entry.status}", tuple(details))


def status_value(status: Status) -> str:
    return fingerprint("status", status)


def advice_value(source: Gate | Entry) -> str:
    """A correction and its fix count as one value, since neither may contradict the other."""
    if isinstance(source, Gate):
        text, learned = source.correction.text, source.fix
    else:
        shared = fix_in(source)
        text, learned = source.correction, shared.learned if shared else None
    return fingerprint("advice", text, _fix_id(learned.fix) if learned else "")


def withdrawn_value(fix: Fix) -> str:
    return f"{ABOUT_FIX} withdrawn {_fix_id(fix)}"


def doubted_value(fix: Fix) -> str:
    return f"{ABOUT_FIX} doubted {_fix_id(fix)}"


def _fix_id(fix: Fix) -> str:
    return fingerprint(json.dumps([fix.kind, fix.target, fix.old, fix.new]))


@dataclass(frozen=True)
class SharedEntry:
    """An entry, with what this machine makes of it."""

    entry: Entry
    trusted: bool
    settled: Set[str]
    since: float
    """When the file was read or trusted. An install before that casts no doubt on the entry."""

    def blank_gate(self) -> Gate:
        """The own gate, while nothing has happened to it on this machine."""
        entry = self.entry
        ceiling = ceiling_of_text(entry.kind, entry.tool, entry.pattern)
        text = entry.pattern
        if entry.kind == FIX and not self.trusted:
            # It is only a title, which no failure replaces, and it would reach the agent unmarked.
            text = " ".join((*self.fix.fix.target, *self.fix.fix.old)) if self.fix else "a fix"
        pattern = Pattern(entry.key, entry.kind, entry.tool, text, ceiling=ceiling)
        gate = new_gate(pattern, Correction(""), self.since)
        return replace(gate, evidence=replace(gate.evidence, fault=missing_in(entry).fault))

    def combined_with(self, own: Gate) -> Gate:
        if own.phase == "disabled":
            return self._with_advice(own)
        return replace(self._with_advice(self._with_status(own)), listed=True)

    @cached_property
    def fix(self) -> LearnedFix | None:
        """The entry's fix, if this release could have learned it and it has not failed here."""
        if self._safe_fix is None or withdrawn_value(self._safe_fix.fix) in self.settled:
            return None
        if doubted_value(self._safe_fix.fix) in self.settled:
            return replace(self._safe_fix, advice_only=True)
        return self._safe_fix

    @cached_property
    def _safe_fix(self) -> LearnedFix | None:
        shared = fix_in(self.entry)
        return shared.learned if shared and _fixes.is_safe(shared.learned.fix) else None

    @property
    def _never_denies(self) -> bool:
        shared = fix_in(self.entry)
        return bool(shared and shared.never_denies and self.entry.status == "reminding")

    @property
    def _author(self) -> Author:
        """The file does not say who wrote a correction. All but a fix's own description is a person's."""
        if self._safe_fix and self.entry.correction == _fixes.describe(self._safe_fix.fix):
            return "learned"
        return "user"

    def _gives_advice(self, own: Gate) -> bool:
        """Whether the entry's correction and fix are used, and not the gate's own."""
        is_withdrawn = self._author == "learned" and self.fix is None
        if is_withdrawn or not self.entry.correction.strip():
            return False
        if own.correction.foreign:
            return True
        if advice_value(self.entry) in self.settled:
            return False
        return own.correction.author == "default" or advice_value(own) in self.settled

    def _with_advice(self, own: Gate) -> Gate:
        if self._gives_advice(own):
            correction = Correction(self.entry.correction, self._author, knows_fix=True, foreign=not self.trusted)
            return replace(own, correction=correction, fix=self.fix)
        if self.trusted and self.fix and own.fix and own.phase == "active":
            # Learning the team's fix once more here must not take away the team's proof of it.
            return replace(own, fix=add_fixes(self.fix, own.fix))
        return own

    def _with_status(self, own: Gate) -> Gate:
        status, own_status = self.entry.status, status_of(own)
        if status_value(status) in self.settled:
            return own
        is_edit = status_value(own_status) in self.settled
        if is_edit and STATUSES.index(status) < STATUSES.index(own_status):
            # Saying less needs no trust.
            return replace(own, phase="demoted") if status == "watching" else replace(own, limit=status)
        if status == "watching" or not (own.phase in _NOT_DECIDED_HERE or (is_edit and self.trusted)):
            return own
        touched_at = max(own.touched_at, self.since)
        gate = replace(own, phase="active", limit=status, vouched=True, trusted=self.trusted, touched_at=touched_at)
        if self._never_denies:
            # A limit would hold autofix back too, which a ceiling does not.
            return replace(gate, pattern=replace(gate.pattern, ceiling=status), limit="blocking")
        return gate
