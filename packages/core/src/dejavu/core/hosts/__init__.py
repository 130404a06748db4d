"""What a host package needs to connect an agent to dejavu."""

from dejavu.core.hosts._events import (
    After,
    Before,
    Event,
    HookContext,
    Notebook,
    Prompted,
    SessionEnded,
    SessionStarted,
)
from dejavu.core.hosts._history import Transcript
from dejavu.core.hosts._host import Host, Payload
from dejavu.core.hosts._wiring import Target, Wiring

__all__ = [
    "After",
    "Before",
    "Event",
    "HookContext",
    "Host",
    "Notebook",
    "Payload",
    "Prompted",
    "SessionEnded",
    "SessionStarted",
    "Target",
    "Transcript",
    "Wiring",
]
