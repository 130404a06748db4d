"""Loads the commands, and runs one."""

import gc

# Loading makes no garbage. Looking for some, as it loads and again at exit, is a seventh of a short command's time.
gc.disable()
try:
    from dejavu.cli._app import app
    from dejavu.cli._output import run
finally:
    gc.freeze()
    gc.enable()


def start() -> None:
    run(app)
