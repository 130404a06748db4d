"""dejavu's gates, for any agent framework."""

from dejavu.core._calls import Call, Decision, Outcome, Tool
from dejavu.core._engine.public import Engine
from dejavu.core._errors import DejavuError

__all__ = ["Call", "Decision", "DejavuError", "Engine", "Outcome", "Tool"]
