"""The command line."""

from dejavu.cli._app import main

__all__ = ["main"]
