"""Input at and past each limit, under a memory cap."""

import json

from dejavu.core._engine.pipelines import MAX_COMMAND_BYTES
from dejavu.core._hook.client import PAYLOAD_LIMIT
from tests.benchmarks.stores import GATED
from tests.benchmarks.timing import Case, in_shell, print_table, take_turns
from tests.hooks import encoded

MEMORY_CAP = f"ulimit -v {256 * 1024}"
_ENVELOPE = 512


def repeated(text, size):
    return (text * (size // len(text) + 1))[:size]


def passwords(size):
    return ("ship " + " ".join(f"--pw Zq{number}pw9xx" for number in range(size // 8)))[:size]


def shapes(hooks):
    """For each kind of input: its limit, and a payload of a given size."""

    def output(size):
        line = "compiling module 123 of 456\n"
        return hooks.failure("make", error=line * ((size - _ENVELOPE) // (len(json.dumps(line)) - 2)))

    def values(size):
        return encoded(hooks.before("ls"))[:-1] + b', "more": [' + b"[]," * ((size - _ENVELOPE) // 3) + b"[]]}"

    return {
        "One long command": (MAX_COMMAND_BYTES, lambda size: hooks.failure(repeated("cc -o a.o src/a.c ", size))),
        "A chain that meets a gate": (MAX_COMMAND_BYTES, lambda size: hooks.before(repeated(f"{GATED}; ls; ", size))),
        "A chain of one-letter commands": (MAX_COMMAND_BYTES, lambda size: hooks.before(repeated("a;", size))),
        "A command full of passwords": (MAX_COMMAND_BYTES, lambda size: hooks.failure(passwords(size))),
        "A failure's output": (PAYLOAD_LIMIT, lambda size: encoded(output(size)).ljust(size)),
        "A payload of tiny values": (PAYLOAD_LIMIT, lambda size: values(size).ljust(size)),
    }


def measure(hooks, rounds=5):
    """Returns the slowest median in milliseconds, and the worst growth from a quarter of a limit to all of it."""
    capped = f"{MEMORY_CAP}; {hooks.command}"
    hooks.world.sandbox.dejavu("engine", "stop")
    hooks.start_engine(command=capped)
    # Observing does all the work but the speaking, so every answer is empty.
    env = {"DEJAVU_MODE": "observe"}

    def case(make, size, step=-1, **more):
        # Each round has another size, on the same side of the limit, so that no cache of parsed lines can answer.
        return Case(hooks, in_shell(capped), lambda number: make(size + step * number), env=env | more)

    rows = {
        name: [
            case(make, limit // 4),
            case(make, limit),
            case(make, limit + 1, step=1),
            case(make, limit, DEJAVU_RESIDENT="0"),
        ]
        for name, (limit, make) in shapes(hooks).items()
    }
    cases = [case for row in rows.values() for case in row]
    take_turns(cases, rounds)
    print_table(
        ["Input, median ms", "A quarter of its limit", "At the limit", "Past it", "At the limit, fallback"],
        [[name, *(f"{case.median:.0f}" for case in row)] for name, row in rows.items()],
    )
    return max(case.median for case in cases), max(row[1].median / row[0].median for row in rows.values())
