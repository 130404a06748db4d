"""dejavu's gates, for any agent framework."""

from dejavu.core._api.gates import Gates
from dejavu.core._api.recipes import Recipes
from dejavu.core._api.values import Explanation, FindingInfo, FixInfo, GateInfo, GateMatch, RecipeInfo, StepInfo
from dejavu.core._engine.public import Engine
from dejavu.core._errors import DejavuError
from dejavu.core._model.calls import Call, Decision, Outcome, Tool

__all__ = [
    "Call",
    "Decision",
    "DejavuError",
    "Engine",
    "Explanation",
    "FindingInfo",
    "FixInfo",
    "GateInfo",
    "GateMatch",
    "Gates",
    "Outcome",
    "RecipeInfo",
    "Recipes",
    "StepInfo",
    "Tool",
]
