"""The one line that `dejavu statusline` prints. A status bar asks often, so it takes one query."""

from collections.abc import Mapping

from dejavu.core._errors import DejavuError
from dejavu.core._messages import plural
from dejavu.core._paths import Paths
from dejavu.core._project.workspace import Disk
from dejavu.core._settings import load_settings
from dejavu.core._settings.pause import paused_until
from dejavu.core._store import Store

REQUEST = "--statusline"
"""What the client sends in place of a host's name."""


def status_line(store: Store, paths: Paths, folder: str, env: Mapping[str, str]) -> str:
    try:
        return f"dejavu: {_state(store, paths, folder, env)}"
    except (DejavuError, OSError):
        return "dejavu: needs `doctor`"


def _state(store: Store, paths: Paths, folder: str, env: Mapping[str, str]) -> str:
    settings = load_settings(paths, env)
    if paused_until(paths):
        return "paused"
    if not settings.speaks:
        return "off" if settings.mode == "off" else "only observing"
    with store.transaction():
        totals = store.effects.totals(Disk(None).locate(folder).project.id)
    words = {"fixed": "fixed", "stopped": "stopped", "noted": "advised"}
    parts = [f"{totals[act]} {word}" for act, word in words.items() if act in totals]
    if "briefed" in totals:
        parts.append(f"{plural(totals['briefed'], 'session')} briefed")
    return ", ".join(parts) or "on"
