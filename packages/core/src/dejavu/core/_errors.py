"""Faults that a person can do something about. Their text says what and where."""


class DejavuError(Exception):
    """Bad settings, bad input or a store that cannot be used now."""
