"""Parses a command line, and finds its real commands, its diagnostics and its signature. Touches nothing."""

from dejavu.core._shell.masks import mask, mask_error
from dejavu.core._shell.model import Change, Command, Script, Signature
from dejavu.core._shell.nearness import near
from dejavu.core._shell.script import parse

__all__ = ["Change", "Command", "Script", "Signature", "mask", "mask_error", "near", "parse"]
