"""Each limit of docs/settings.md at its size and at ten times that, under caps on memory and time. Exits 1 past a cap.

python -m tests.benchmarks.past_limits

Every hook runs in a new process with no engine and a new store, so that it meets the input for the first time.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.limits import repeated
from tests.benchmarks.timing import in_shell, print_table
from tests.hooks import Hooks, encoded, register, word
from tests.sandbox import Sandbox
from tests.sharing.team import entry
from tests.wired import put
from tests.world import World

MEGABYTES = 384
SECONDS = 5
KIB, MIB = 1 << 10, 1 << 20
PAYLOAD = 16 * MIB - KIB
COMMAND = 64 * KIB


def line(hooks, command):
    return [hooks.before(command), hooks.failure(command)]


def with_file(hooks, name, content, command="npm run dev"):
    put(hooks.world.project / name, content)
    return [*line(hooks, command), hooks.event("SessionStart")]


def gates(hooks, count, padding=0):
    entries = [
        entry("./job") | {"key": f"{number:012x}", "pattern": f"./job {word(number)}"} for number in range(count)
    ]
    return with_file(hooks, ".dejavu/gates.json", json.dumps({"format": 1, "gates": entries}) + " " * padding)


def rules(hooks, count, padding=0):
    rule = '[[rule]]\nwhen = "npm {0} --force"\nuse = "pnpm {0}"\nsay = "Ask before {0}."\n'
    return with_file(hooks, ".dejavu/rules.toml", "".join(map(rule.format, map(word, range(count)))) + "#" * padding)


def package(hooks, size):
    dependencies = {f"package-{number:08}": "^1.2.3" for number in range(size // 31)}
    return with_file(hooks, "package.json", json.dumps({"dependencies": dependencies, "scripts": {"dev": "vite"}}))


def programs(hooks, count, size):
    for number in range(count):
        put(hooks.world.project / f".dejavu/programs/{number}.toml", f'names = "{word(number)}"\n' + "#" * size)
    return line(hooks, "npm test")


def rows(hooks, table, values, count):
    with hooks.world.store.transaction() as database:
        numbers = f"WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"
        database.execute(f"{numbers} INSERT INTO {table} SELECT {values.format(time.time())} FROM numbers")
    hooks.world.store.close()
    return line(hooks, "npm test")


LIMITS = {
    "A payload, 16 MiB": lambda hooks, times: [hooks.failure("make", error=repeated("compiling ", times * PAYLOAD))],
    "A payload, 250,000 values": lambda hooks, times: [hooks.before("ls") | {"more": [0] * times * 249_000}],
    "A command, 64 KiB": lambda hooks, times: line(hooks, repeated("cc -o a.o src/a.c ", times * COMMAND)),
    "Commands in a line, 10,000": lambda hooks, times: line(hooks, "a;" * min(times * 10_000, COMMAND // 2)),
    "Steps with a cause, 200": lambda hooks, times: line(hooks, "python a.py && " * times * 200 + "ls"),
    "Nesting, 12 deep": lambda hooks, times: line(
        hooks, "a $(" * times * 12 + repeated("word ", COMMAND - KIB) + ")" * times * 12
    ),
    "Nesting that fills a command": lambda hooks, times: line(hooks, "$(" * times * 2_000 + "a" + ")" * times * 2_000),
    "`gates.json`, 5,000 gates": lambda hooks, times: gates(hooks, times * 5_000),
    "`gates.json`, 4 MiB": lambda hooks, times: gates(hooks, 1, times * 4 * MIB - KIB),
    "`rules.toml`, 1,000 rules": lambda hooks, times: rules(hooks, times * 1_000),
    "`rules.toml`, 256 KiB": lambda hooks, times: rules(hooks, 1, times * 255 * KIB),
    "Program files, 100": lambda hooks, times: programs(hooks, times * 100, 63 * KIB),
    "A program file, 64 KiB": lambda hooks, times: programs(hooks, 1, times * 63 * KIB),
    "`package.json`, 4 MiB": lambda hooks, times: package(hooks, times * 4 * MIB),
    "`Makefile`, 256 KiB": lambda hooks, times: with_file(
        hooks,
        "Makefile",
        "".join(f"t{number}: t{number + 1}\n\tcc a.c\n" for number in range(times * 11_000)),
        "make t0",
    ),
    "`AGENTS.md`, 128 KiB": lambda hooks, times: with_file(
        hooks, "AGENTS.md", repeated("- Run `make test` first.\n", times * 128 * KIB)
    ),
    "Sessions, 50,000": lambda hooks, times: rows(
        hooks, "sessions", "n, 'a', {0} - n, {0} - n, NULL, NULL", times * 50_000
    ),
    "Notes, 100,000": lambda hooks, times: rows(hooks, "notebook", "n, '', {0} + 999 + n", times * 100_000),
}


def slowest(command, make, times):
    """The seconds of CPU and the MB of the worst of the hooks."""
    with tempfile.TemporaryDirectory() as root:
        hooks = Hooks(World(Sandbox(Path(root))), command)
        # The figures are taken by a small process, since a child's peak starts at its parent's.
        capped = f"ulimit -v {MEGABYTES * 1024}; ulimit -t {2 * SECONDS}; {command}"
        argv = [sys.executable, "-I", "-S", "-c", _MEASURE, *in_shell(capped)]
        figures = []
        for payload in make(hooks, times):
            options = {"input": encoded(payload), "cwd": hooks.cwd, "env": hooks.env | {"DEJAVU_DEBUG": "1"}}
            done = subprocess.run(argv, capture_output=True, check=True, **options)
            # Every hook that ran to its end gives its reason, and one that met a bug or the cap names the error.
            assert b"dejavu: " in done.stderr, done.stderr
            assert b"Error" not in done.stderr, done.stderr
            figures.append(json.loads(done.stdout))
        return tuple(map(max, zip(*figures, strict=True)))


_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print([used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)])
"""


def main(*wanted):
    with tempfile.TemporaryDirectory() as root:
        command = register(Sandbox(Path(root)))
    chosen = {name: make for name, make in LIMITS.items() if all(word in name for word in wanted)}
    found = {name: (*slowest(command, make, 1), *slowest(command, make, 10)) for name, make in chosen.items()}
    print_table(
        ["Limit", "At it, s of CPU", "MB", "Ten times it, s of CPU", "MB"],
        [[name, f"{a:.2f}", f"{b:.0f}", f"{c:.2f}", f"{d:.0f}"] for name, (a, b, c, d) in found.items()],
    )
    return int(any(max(figures[::2]) > SECONDS for figures in found.values()))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
