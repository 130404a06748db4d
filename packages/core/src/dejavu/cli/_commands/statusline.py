"""`dejavu statusline`. While an engine runs it loads no more than a hook does: only the hook's client."""

import marshal
import os
import sys


def statusline() -> None:
    """Print one line for a status bar. It counts what dejavu has done in this project."""
    folder = os.getcwd()
    try:
        line = _from_the_engine()
    except (ImportError, OSError, EOFError):
        line = ""
    if not line:
        from dejavu.core._services.status_line import status_line_of

        line = status_line_of(folder)
    print(line)


def _from_the_engine() -> str:
    prefix = os.path.dirname(os.path.dirname(os.path.realpath(sys.argv[0])))
    beside_the_hook = os.path.join(prefix, "share", "dejavu")
    if not os.path.isdir(beside_the_hook):
        return ""
    sys.path.insert(0, beside_the_hook)
    try:
        import dejavu_client as client  # type: ignore[import-not-found]
    finally:
        del sys.path[0]
    address = client.address(os.path.join(beside_the_hook, "hook.py"), client.environ)
    line: bytes = marshal.loads(client.ask(*address, client.pack(["--statusline"], b"")))[0]
    return line.decode()
