"""Runs a recorded trace through the engine. Runs no command and looks at nothing on this machine but the trace."""

from dejavu.core._replay.player import Summary, replay
from dejavu.core._replay.trace import read_trace

__all__ = ["Summary", "read_trace", "replay"]
