"""Which mistakes that could be made anywhere have cost calls in one project lately."""

import json

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._session.context import CallContext

_LATELY = 14 * DAY
_MOST_KEYS = 20


def count_cost(context: CallContext, key: str) -> None:
    costs = _load(context)
    latest, at, _ = costs.pop(key, ("", 0.0, 0.0))
    if latest != context.session:
        costs[key] = (context.session, context.now, at)
        context.notebook.put(_name(context), json.dumps(dict(list(costs.items())[-_MOST_KEYS:])), _LATELY)


def costly_keys(context: CallContext) -> set[str]:
    """Those of the gates that have failed here in two sessions lately."""
    return {key for key, (_, _, earlier) in _load(context).items() if earlier > context.now - _LATELY}


def _load(context: CallContext) -> dict[str, tuple[str, float, float]]:
    """For each key: the latest session, its time, and the time of the one before."""
    found: dict[str, tuple[str, float, float]] = json.loads(context.notebook.get(_name(context)) or "{}")
    return found


def _name(context: CallContext) -> str:
    return f"costly\0{context.place.project.id}"
