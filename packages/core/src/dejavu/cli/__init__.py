"""The command line."""

import gc

# Loading makes no garbage. Looking for some, as it loads and again at exit, is a seventh of a short command's time.
gc.disable()
try:
    from dejavu.cli._app import main
finally:
    gc.freeze()
    gc.enable()

__all__ = ["main"]
