"""The installed command in a real terminal, of 80 columns and 24 lines."""

import os
import re
import select
import subprocess
import sys

import pytest

needs_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

COLUMNS, LINES = 80, 24
HOSTILE = "[bold]x[/] :smile: \x1b]0;title\x07\x1b[2J\x1b[31m<b>red</b>\rover"
_PATIENCE_SECONDS = 60
# Bold, dim and back to plain, which `NO_COLOR` leaves.
_EMPHASIS = re.compile(r"\x1b\[[012]m")


def in_terminal(sandbox, *words, typing=(), code=0):
    """What is shown with `NO_COLOR`. `typing` has pairs: the text to wait for, and the keys to press then."""
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (LINES, COLUMNS))
    env = sandbox.env | {"TERM": "xterm-256color", "NO_COLOR": "1"}
    argv = [sandbox.scripts / "dejavu", *words]
    shown, read_up_to = b"", 0
    with subprocess.Popen(argv, cwd=sandbox.project, env=env, preexec_fn=lambda: os.login_tty(theirs)) as process:
        os.close(theirs)
        try:
            for awaited, keys in typing:
                while (found := shown.find(awaited.encode(), read_up_to)) < 0:
                    more = _read(ours)
                    assert more, shown.decode()
                    shown += more
                read_up_to = found + len(awaited)
                # A single key is dropped if it comes before the program has asked for it.
                while (
                    not keys.endswith("\n") and termios.tcgetattr(ours)[3] & termios.ICANON and process.poll() is None
                ):
                    select.select([], [], [], 0.01)
                os.write(ours, keys.encode())
            while more := _read(ours):
                shown += more
        finally:
            os.close(ours)
    text = _EMPHASIS.sub("", shown.decode()).replace("\r\n", "\n")
    assert process.returncode == code, text
    assert text.replace("\n", "").isprintable(), repr(text)
    return text


def _read(terminal):
    assert select.select([terminal], [], [], _PATIENCE_SECONDS)[0], "The program is waiting for something."
    try:
        return os.read(terminal, 4096)
    except OSError:
        return b""
