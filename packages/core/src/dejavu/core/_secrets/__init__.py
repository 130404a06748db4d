"""Keeps what may be a password out of everything that is stored or said about a command.

A value is of one of three sorts. It is a *secret* when its place or its shape says so. It is *plain*
when it is known to be none: a path, a number, an everyday word, an operand of a known read or check.
Anything else is *unknown*, and is hidden as well, since no list of places can be complete.
"""

from dejavu.core._secrets.hiding import (
    HiddenValues,
    conceal,
    conceal_error,
    conceal_pattern,
    conceal_secrets,
    has_values,
    holds_secret,
    is_distinctive,
    may_be_repeated,
)
from dejavu.core._secrets.output import conceal_output
from dejavu.core._secrets.prose import conceal_prose
from dejavu.core._secrets.shapes import is_everyday_word, looks_chosen, parts_of
from dejavu.core._secrets.vouching import Vouchers, choices_in

__all__ = [
    "HiddenValues",
    "Vouchers",
    "choices_in",
    "conceal",
    "conceal_error",
    "conceal_output",
    "conceal_pattern",
    "conceal_prose",
    "conceal_secrets",
    "has_values",
    "holds_secret",
    "is_distinctive",
    "is_everyday_word",
    "looks_chosen",
    "may_be_repeated",
    "parts_of",
]
