"""Time this install against another, in turns, and print the ratios. Exits 1 on a missed target.

python -m tests.benchmarks.compare OTHER/bin/python OTHER_CHECKOUT [--quick] [--only hooks|learn]

Each install fills its stores with its own code, which is what the checkout is for.
"""

import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from tests.benchmarks import hooks, learn, stores
from tests.benchmarks.timing import print_table, take_turns
from tests.hooks import Hooks
from tests.sandbox import Sandbox
from tests.wired import USER_FILES, gate_command
from tests.world import World

MOST_WITH_ENGINE = 1.1
MOST_WITHOUT_SOCKET = 0.6
MOST_FOR_LEARN = 1 / 3
MEET_NO_LESSON = ("No match", "Success")
FILL = """
import pathlib, sys
root, name, test_tools, *recipes = sys.argv[1:]
sys.path.append(test_tools)
from tests.benchmarks import hooks, stores

def fill(world):
    hooks.STORES[name](world)
    # The other checkout's own commands may make no recipes, and its digest would have less to check.
    for command in recipes if name != "empty" else ():
        for session in ("one", "two"):
            world.succeed(command, session)

with stores.installed(pathlib.Path(root), fill):
    pass
"""


def homes(stack, root, name, installs):
    """For each install, a home with that store and a running engine. They are filled side by side."""
    worlds, fillers = [], []
    for number, (python, checkout) in enumerate(installs):
        folder = root / f"{name}-{number}"
        folder.mkdir()
        worlds.append(World(Sandbox(folder, python.parent)))
        # The install makes the same folders again.
        shutil.rmtree(folder)
        words = [python, "-c", FILL, folder, name, sysconfig.get_path("purelib"), *stores.RECIPES]
        fillers.append(subprocess.Popen(words, cwd=checkout, env={"HOME": str(root), "PATH": os.defpath}))
    assert [filler.wait() for filler in fillers] == [0, 0]
    commands = [gate_command(world.sandbox.home / USER_FILES["claude"]) for world in worlds]
    return [stack.enter_context(stores.with_engine(Hooks(*each))) for each in zip(worlds, commands, strict=True)]


def compare_hooks(root, installs, quick):
    """Yields a name, the two medians and the most that their ratio may be."""
    rounds, slow_rounds = (40, 7) if quick else (200, 25)
    with contextlib.ExitStack() as stack:
        names = ("empty", "full") if quick else hooks.STORES
        pairs = {name: homes(stack, root, name, installs) for name in names}
        full = pairs["full"]
        usual = {
            f"{kind}, {store}": [hooks.calls(home)[kind] for home in pair]
            for store, pair in pairs.items()
            for kind in hooks.calls(pair[0])
        }
        usual["Session start, full"] = list(map(hooks.session_start, full))
        usual["A recipe's run, full"] = list(map(hooks.recipe_run, full))
        no_socket = {
            kind: [hooks.calls(home, DEJAVU_RESIDENT="0")[kind] for home in full] for kind in hooks.calls(full[0])
        }
        rare = {"A failure that promotes a gate": list(map(hooks.promotion, full))}
        if not quick:
            rare["The first call after a checkout"] = list(map(hooks.after_checkout, pairs["team"]))
        cold = {"Cold start": list(map(hooks.cold_start, full))}
        for cases, count in (usual, rounds), (no_socket, slow_rounds), (rare, slow_rounds), (cold, slow_rounds):
            take_turns([case for pair in cases.values() for case in pair], count)
        assert not any(home.degraded() for pair in pairs.values() for home in pair)
    for name, (ours, theirs) in (usual | rare | cold).items():
        yield f"{name}, ms", ours.median, theirs.median, MOST_WITH_ENGINE
    for kind, (ours, theirs) in no_socket.items():
        most = MOST_WITHOUT_SOCKET if kind in MEET_NO_LESSON else MOST_WITH_ENGINE
        yield f"No socket: {kind.lower()}, ms", ours.median, theirs.median, most


def compare_learn(root, installs, quick):
    calls, order = (20_000, (0, 1)) if quick else (100_000, (0, 1, 1, 0))
    sandbox = Sandbox(root)
    learn.write_history(sandbox, calls)
    runs = [[], []]
    for number in order:
        sandbox.env["DEJAVU_HOME"] = tempfile.mkdtemp(dir=root)
        for folder in root.glob("*/.dejavu"):
            shutil.rmtree(folder)
        words = (installs[number][0].with_name("dejavu"), "learn", "--json")
        output, seconds, cpu, _ = learn.measure(sandbox, *words)
        assert json.loads(output)["calls"] == calls
        runs[number].append((seconds, cpu, learn.measure(sandbox, *words)[1]))
    rows = {f"`learn`, {calls:,} calls, s": MOST_FOR_LEARN, "The same, s of CPU": None, "A second run, s": None}
    for column, (name, most) in enumerate(rows.items()):
        yield name, *(statistics.mean(run[column] for run in each) for each in runs), most


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python", type=lambda text: Path(text).absolute())
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--quick", action="store_true", help="fewer stores, rounds and calls")
    parser.add_argument("--only", choices=["hooks", "learn"])
    options = parser.parse_args()
    installs = [(Path(sys.executable), Path(__file__).parents[2]), (options.python, options.checkout)]
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n", flush=True)
    is_missed = False
    for name, compare in ("hooks", compare_hooks), ("learn", compare_learn):
        if options.only in (None, name):
            with tempfile.TemporaryDirectory() as root:
                rows = list(compare(Path(root), installs, options.quick))
            print_table(["Timing", "This", "The other", "Ratio", "At most"], [_row(*row) for row in rows])
            is_missed |= any(most and ours / theirs > most for _, ours, theirs, most in rows)
    return int(is_missed)


def _row(name, ours, theirs, most):
    return [name, f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}", f"{most:.2f}" if most else ""]


if __name__ == "__main__":
    sys.exit(main())
