"""Which mistakes that could be made anywhere have cost calls in one project lately."""

import json

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._session.context import CallContext

_KEPT_SECONDS = 14 * DAY
_MOST_SESSIONS = 3
_MOST_KEYS = 20


def count_cost(context: CallContext, key: str) -> None:
    costs = _load(context)
    sessions = costs.pop(key, {})
    if context.session not in sessions:
        costs[key] = dict([*sessions.items(), (context.session, context.now)][-_MOST_SESSIONS:])
        context.notebook.put(_name(context), json.dumps(dict(list(costs.items())[-_MOST_KEYS:])), _KEPT_SECONDS)


def costly_keys(context: CallContext, sessions: int, seconds: float) -> set[str]:
    """Those of the gates that have failed here in so many sessions, within so long."""
    since = context.now - seconds
    return {key for key, times in _load(context).items() if sum(at > since for at in times.values()) >= sessions}


def _load(context: CallContext) -> dict[str, dict[str, float]]:
    """For each key, its latest sessions and their times."""
    found: dict[str, dict[str, float]] = json.loads(context.notebook.get(_name(context)) or "{}")
    return found


def _name(context: CallContext) -> str:
    return f"costly\0{context.place.project.id}"
