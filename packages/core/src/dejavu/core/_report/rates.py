"""A gate's failures per session, before agents were first told of it and in the sessions that were told."""

from math import exp, lgamma, log
from typing import Any

from dejavu.core._store import GLOBAL, Store
from dejavu.core._store.gates import ScopedGate

SESSIONS_NEEDED = 5
VERDICTS = ("rarer", "no-better", "too-little-data")

_CHANCE = 0.05


def compare_rates(store: Store, scoped: ScopedGate) -> dict[str, Any]:
    """A session that was told nothing cannot have been helped, so it never counts for the gate.

    Its failures do count against it: they cannot be told apart, and that errs on the modest side.
    """
    evidence, scope = scoped.gate.evidence, None if scoped.scope == GLOBAL else scoped.scope
    told = store.effects.told(scope, scoped.gate.key, evidence.first_seen)
    failures_before = min(told.failures_before, evidence.failures) if told else evidence.failures
    end = told.first_at if told else float("inf")
    before = _rate(failures_before, store.sessions.count(scope, evidence.first_seen, end) if failures_before else 0)
    after = _rate(evidence.failures - failures_before, told.sessions if told else 0)
    return {"before": before, "after": after, "verdict": _verdict(before, after)}


def _verdict(before: dict[str, Any], after: dict[str, Any]) -> str:
    if not before["sessions"] or after["sessions"] < SESSIONS_NEEDED:
        return "too-little-data"
    if after["per_session"] > before["per_session"] / 2:
        return "no-better"
    # The first failure only opens the period, so it is no evidence of the rate.
    failures = before["failures"] - 1 + after["failures"]
    later_share = after["sessions"] / (before["sessions"] + after["sessions"])
    return "rarer" if _chance_of_at_most(after["failures"], failures, later_share) < _CHANCE else "too-little-data"


def _chance_of_at_most(hits: int, trials: int, share: float) -> float:
    """The binomial distribution, in logarithms so that large counts do not overflow."""
    return sum(
        exp(
            lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1) + k * log(share) + (trials - k) * log(1 - share)
        )
        for k in range(hits + 1)
    )


def _rate(failures: int, sessions: int) -> dict[str, Any]:
    per_session = round(failures / sessions, 3) if sessions else None
    return {"failures": failures, "sessions": sessions, "per_session": per_session}
