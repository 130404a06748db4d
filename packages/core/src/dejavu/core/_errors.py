"""Faults that a person can do something about. Their text says what and where."""

import os


class DejavuError(Exception):
    """Bad settings, bad input or a store that cannot be used now."""


class BusyError(DejavuError):
    """Another process is at work on a file. That passes by itself."""


def describe_fault(fault: Exception) -> str:
    """One line for the log."""
    if isinstance(fault, DejavuError | OSError):
        return str(fault)
    import traceback

    # The text of any other error may quote the call.
    origin = traceback.extract_tb(fault.__traceback__)[-1]
    return f"{type(fault).__name__} in {origin.name} ({os.path.basename(origin.filename)}:{origin.lineno})"
