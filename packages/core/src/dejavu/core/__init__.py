"""dejavu's gates, for any agent framework."""

import importlib
from typing import TYPE_CHECKING

from dejavu.core._errors import DejavuError
from dejavu.core._model.calls import Call, Decision, Outcome, Tool

if TYPE_CHECKING:
    from dejavu.core._api.gates import Gates
    from dejavu.core._api.notes import Notes
    from dejavu.core._api.recipes import Recipes
    from dejavu.core._api.values import (
        Explanation,
        FindingInfo,
        FixInfo,
        GateInfo,
        GateMatch,
        NoteInfo,
        RecipeInfo,
        StepInfo,
    )
    from dejavu.core._engine.public import Engine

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
    "NoteInfo",
    "Notes",
    "Outcome",
    "RecipeInfo",
    "Recipes",
    "StepInfo",
    "Tool",
]

# Every hook imports this package, and needs none of these.
_LOADED_ON_USE = {"Engine": "_engine.public", "Gates": "_api.gates", "Notes": "_api.notes", "Recipes": "_api.recipes"}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_LOADED_ON_USE.get(name, '_api.values')}"), name)

    def __dir__():
        return __all__
