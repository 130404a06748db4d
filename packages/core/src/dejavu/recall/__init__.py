"""Scripted recall: ask whether a task is familiar before spending tokens on a project's memory files.

    from dejavu import recall

    result = recall.scan("retry failed jobs")
    if result["level"] == "strong":
        print(result["matches"][0]["record_path"])

`scan`, `lint` and `report` read, and return the JSON of the Deja Vu protocol as dicts. `init`, `add` and `feedback`
write, and raise `dejavu.core.DejavuError` for what they refuse.
"""

from dejavu.recall._scan import scan

# The scan's whole process has to be about as quick as starting Node. So the modules on its path do not import even
# `typing`, and the other names are loaded on first use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from dejavu.recall._authoring import add, feedback, init
    from dejavu.recall._lint import lint
    from dejavu.recall._report import report
    from dejavu.recall._results import Diagnostic, FeedbackReport, LintResult, Match, Route, ScanResult
else:
    _MODULES = {
        "add": "_authoring",
        "feedback": "_authoring",
        "init": "_authoring",
        "lint": "_lint",
        "report": "_report",
    }

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"{__name__}.{_MODULES.get(name, '_results')}"), name)


__all__ = [
    "Diagnostic",
    "FeedbackReport",
    "LintResult",
    "Match",
    "Route",
    "ScanResult",
    "add",
    "feedback",
    "init",
    "lint",
    "report",
    "scan",
]
