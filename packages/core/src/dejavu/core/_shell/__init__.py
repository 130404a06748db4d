"""Parses a command line, and finds its real commands, its diagnostics and its signature. Touches nothing."""

from dejavu.core._shell.masks import mask, mask_error
from dejavu.core._shell.model import Change, Script, Signature, Step
from dejavu.core._shell.nearness import near
from dejavu.core._shell.script import parse

__all__ = ["Change", "Script", "Signature", "Step", "mask", "mask_error", "near", "parse"]
