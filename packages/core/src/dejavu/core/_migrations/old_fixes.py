"""Judges the fixes that an earlier release learned by this one's rules."""

from dejavu.core._fixes import describe, why_untrue
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle import events
from dejavu.core._model.gates import Correction
from dejavu.core._project.checkout import Checkout
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import ScopedGate


def review_fixes(service: GateService) -> None:
    """What this release would not learn is withdrawn, and the rest is worded anew. What people wrote stays."""
    for scope in {GLOBAL, *(scope.id for scope in service.store.scopes.all())}:
        for gate in service.store.gates.all(scope):
            scoped = ScopedGate(scope, gate)
            if gate.fix and why_untrue(gate.fix, Checkout(), "."):
                service.apply(scoped, events.Withdrawn(), reason="this release would not learn its fix")
            elif gate.fix and gate.correction.author == "learned" and not gate.correction.foreign:
                service.apply(scoped, events.Corrected(Correction(describe(gate.fix.fix), "learned", knows_fix=True)))
