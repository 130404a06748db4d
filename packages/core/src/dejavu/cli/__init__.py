"""The command line."""

import sys

__all__ = ["main"]


def main() -> None:
    # A status bar runs this every few seconds, and loading the other commands takes many times as long as answering.
    if sys.argv[1:] == ["statusline"]:
        from dejavu.cli._commands.statusline import statusline

        statusline()
        sys.exit(0)
    from dejavu.cli._start import start

    start()
