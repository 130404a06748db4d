"""The protocol's three scripts. An agent runs the scan before each task, so even argparse is too slow to import."""

import gc
import os
import sys

from dejavu import recall
from dejavu.recall._jsonl import indented
from dejavu.recall._protocol import MEMORY_ROOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import NoReturn

_SCAN = """usage: deja-vu-scan-memory [--memory-root DIR] [--file FILE] QUERY...
Say how familiar a task is to the project's memory, as JSON."""
_LINT = """usage: deja-vu-lint-memory [--memory-root DIR]
Check the project's memory files, and print what is wrong as JSON. Exits 1 on an error."""
_REPORT = """usage: deja-vu-feedback-report [--memory-root DIR]
Turn recorded feedback into advice on keywords and weights, as JSON."""


def scan() -> int:
    # A scan leaves no cycles to collect, and searching for them, at exit above all, costs a tenth of the run.
    gc.disable()
    gc.freeze()
    options, words = _parse(_SCAN, "--memory-root", "--file")
    query = " ".join(words)
    if not query.strip():
        _misused(_SCAN, "QUERY is missing")
    return _print(lambda: recall.scan(query, options["--memory-root"], file=options.get("--file")))


def lint() -> int:
    return _print(lambda: recall.lint(_memory_root(_LINT)))


def report() -> int:
    return _print(lambda: recall.report(_memory_root(_REPORT)))


def _memory_root(usage: str) -> str:
    options, words = _parse(usage, "--memory-root")
    if words:
        _misused(usage, f"unexpected argument {words[0]!r}")
    return options["--memory-root"]


def _parse(usage: str, *names: str) -> tuple[dict[str, str], list[str]]:
    """The named options, and the other words. A query may well mention a flag, so an unknown one is a word."""
    options, words = {"--memory-root": MEMORY_ROOT}, []
    arguments = iter(sys.argv[1:])
    for argument in arguments:
        name, equals, value = argument.partition("=")
        if argument == "--":
            words += list(arguments)
        elif argument in ("-h", "--help"):
            print(usage)
            sys.exit(0)
        elif name in names:
            options[name] = (value if equals else next(arguments, "")) or _misused(usage, f"{name} needs a value")
        else:
            words.append(argument)
    return options, words


def _misused(usage: str, problem: str) -> "NoReturn":
    print(f"{usage}\nerror: {problem}", file=sys.stderr)
    sys.exit(2)


def _print(compute: "Callable[[], Mapping[str, object]]") -> int:
    """Print a result as UTF-8 in any locale, and give the exit code."""
    try:
        result = compute()
        # The replacement for a lone surrogate is also its JSON escape.
        text = indented(result).encode(errors="backslashreplace")
        with open(os.dup(sys.stdout.fileno()), "wb") as stream:
            stream.write(text + b"\n")
    except BrokenPipeError:
        return 1
    except OSError as error:
        sys.exit(f"error: {error}")
    return 0 if result.get("ok", True) else 1
