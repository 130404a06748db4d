"""The registered hook command, installed as `share/dejavu/hook.py`: `python -I -S hook.py HOST [ARG...]`.

Python compiles a script on every run, so all the work is in the client, whose bytecode is cached.
"""

import sys


def load_package() -> object:
    import gc
    import site

    gc.disable()
    # For `pip install --user`. The base is the script's own prefix, whatever the environment says.
    site.USER_BASE = __file__[: -len("/share/dejavu/hook.py")]
    site.ENABLE_USER_SITE = True
    site.main()
    from dejavu.core._hook import main

    return main


if __name__ == "__main__":
    sys.path.insert(0, __file__[: -len("hook.py")])
    try:
        from dejavu_client import run  # type: ignore[import-not-found]
    except Exception:
        # An upgrade may be halfway through, and the call must go on.
        sys.exit(0)
    del sys.path[0]
    run(__file__, sys.argv[1:], load_package)
