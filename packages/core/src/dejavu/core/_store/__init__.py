"""Everything that dejavu keeps on disk."""

from dejavu.core._project.scopes import Scope
from dejavu.core._store.event_log import EventLog
from dejavu.core._store.scopes import GLOBAL
from dejavu.core._store.store import Store

__all__ = ["GLOBAL", "EventLog", "Scope", "Store"]
