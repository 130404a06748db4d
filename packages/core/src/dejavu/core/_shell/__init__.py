"""Parses a command line, and finds its real commands, its diagnostics and its signature. Touches nothing."""

from dejavu.core._shell.model import Change, Command, Script, Signature

__all__ = ["Change", "Command", "Script", "Signature"]
