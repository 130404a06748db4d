"""Time the registered hook as a whole process, and print its tables. Exits 1 on a missed target.

python -m tests.benchmarks.hooks PATH/TO/cc-safety-net [--rounds N]
"""

import argparse
import contextlib
import os
import platform
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from dejavu.core._hook.command import hook_argv
from tests.benchmarks import limits, stores
from tests.benchmarks.stores import GATED, error_of
from tests.benchmarks.timing import Case, in_shell, print_table, take_turns
from tests.hooks import word

STORES = {"empty": stores.empty, "full": stores.full, "long history": stores.long_history, "team": stores.team}
SLOW_ROUNDS = 10
BEFORE_A_CALL = ("No match", "Denial", "Rewrite")


def everyday_command(number):
    """A new one each time, so that no cache of parsed commands can answer."""
    return f"git log --oneline -n 5 -- src/{word(number)}.py | head"


def calls(hooks, **env):
    def new_failure(number):
        name = f"new-{word(number)}{len(env)}"
        return hooks.failure(f"./migrate {name}", error=error_of(word(number * 7_919 + len(env))))

    shell = in_shell(hooks.command)
    return {
        "No match": Case(hooks, shell, lambda n: hooks.before(everyday_command(n)), env=env),
        "Denial": Case(hooks, shell, lambda n: hooks.before(GATED, f"{n}{env}"), b"REMINDER", env),
        "Rewrite": Case(
            hooks, shell, lambda n: hooks.before(f"pytest {word(n)}.py"), b"AUTOFIX", env | {"DEJAVU_AUTOFIX": "1"}
        ),
        "Success": Case(hooks, shell, lambda n: hooks.success(everyday_command(n)), env=env),
        "Failure": Case(hooks, shell, new_failure, env=env),
    }


def yardsticks(hooks, peer):
    bare = [*hook_argv("claude")[:3], "-c", "pass"]
    node = shutil.which("node") or sys.exit("node is not on PATH")

    def payload(number):
        return hooks.before(everyday_command(number))

    # Like the registered command, these keep the shell from replacing itself with the program.
    return {
        "`python -I -S -c pass`": Case(hooks, bare, payload),
        "The same through `sh -c`": Case(hooks, in_shell(f"{shlex.join(bare)} || true"), payload),
        "`cc-safety-net hook --claude-code`": Case(hooks, [node, peer, "hook", "--claude-code"], payload),
    }


def session_start(hooks):
    return Case(hooks, in_shell(hooks.command), lambda n: hooks.event("SessionStart", str(n)), b"DIGEST")


def recipe_run(hooks):
    """In a new session each time, so that its record is written."""
    command = f"cd part-{word(0)} && SEED={word(0)} npm run test"
    return Case(hooks, in_shell(hooks.command), lambda n: hooks.success(command, str(n)))


def promotion(hooks):
    def third_failure(number):
        command, error = f"./rotate {word(number * 7_919)}", error_of(f"key {word(number)}")
        for session in ("one", "two"):
            hooks.say(hooks.failure(command, session, error))
        return hooks.failure(command, "three", error)

    return Case(hooks, in_shell(hooks.command), third_failure)


def cold_start(hooks):
    def without_engine(number):
        hooks.world.sandbox.dejavu("engine", "stop")
        return hooks.before(everyday_command(number))

    return Case(hooks, in_shell(hooks.command), without_engine)


def after_checkout(hooks):
    def with_a_new_file(number):
        hooks.world.file.touch()
        return hooks.before(everyday_command(number))

    return Case(hooks, in_shell(hooks.command), with_a_new_file)


def slow_paths(hooks, in_team):
    cases = {f"Fallback: {name.lower()}": case for name, case in calls(hooks, DEJAVU_RESIDENT="0").items()}
    cases["A failure that promotes a gate"] = promotion(hooks)
    take_turns(list(cases.values()), SLOW_ROUNDS)
    cases["Cold start"] = cold_start(hooks)
    take_turns([cases["Cold start"]], SLOW_ROUNDS)
    cases["The first call after a checkout, in the team's repository"] = checkout = after_checkout(in_team)
    take_turns([checkout], SLOW_ROUNDS)
    print_table(["On the full store", "Median ms", "p95 ms"], [[name, *case.figures] for name, case in cases.items()])


def measure(homes, peer, rounds):
    """Returns each target's figure and its bound."""
    others = yardsticks(homes["full"], peer)
    ours = {store: calls(hooks) for store, hooks in homes.items()}
    briefing = {"Session start, full": session_start(homes["full"]), "A recipe's run, full": recipe_run(homes["full"])}
    take_turns(
        [*others.values(), *briefing.values(), *(case for cases in ours.values() for case in cases.values())], rounds
    )
    assert not any(hooks.degraded() for hooks in homes.values())
    bare, shelled, rival = (case.median for case in others.values())
    rows = others | {f"{name}, {store}": ours[store][name] for name in ours["full"] for store in ours} | briefing
    print_table(
        ["Process", "Median ms", "p95 ms", "Over bare Python", "Over Python through `sh -c`"],
        [
            [name, *case.figures, *(f"{case.median / base:.2f}" for base in (bare, shelled))]
            for name, case in rows.items()
        ],
    )
    memory = max(hooks.ready_engine().memory_info().rss for hooks in homes.values())
    slow_paths(homes["full"], homes["team"])
    slowest, growth = limits.measure(homes["empty"])
    full = {name: case.median for name, case in ours["full"].items()}
    before = max(full[name] for name in BEFORE_A_CALL)
    in_team = max(ours["team"][name].median for name in BEFORE_A_CALL)
    return {
        "Before a call (the slowest kind), over bare Python": (before / bare, 1.5),
        "Before a call, over the peer": (before / rival, 0.25),
        "Before a call in the team's repository, over bare Python": (in_team / bare, 1.5),
        "Before a call in the team's repository, over the peer": (in_team / rival, 0.25),
        "Recording a failure, over bare Python": (full["Failure"] / bare, 2),
        "Session start on the full store, over bare Python": (briefing["Session start, full"].median / bare, 2.5),
        "Full store over empty, the worst kind": (max(full[name] / ours["empty"][name].median for name in full), 1.25),
        "The engine's resident memory, MB": (memory / 1e6, 80),
        "Slowest input at or past a limit, s": (slowest / 1000, 1),
        "Time for four times the input, the worst kind": (growth, 6),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", type=os.path.abspath)
    parser.add_argument("--rounds", type=int, default=300)
    options = parser.parse_args()
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"{machine}, load {os.getloadavg()[0]:.1f}, {options.rounds} rounds\n", flush=True)
    with tempfile.TemporaryDirectory() as root, contextlib.ExitStack() as stack:
        homes = {name: stack.enter_context(stores.installed(Path(root, name), fill)) for name, fill in STORES.items()}
        targets = measure(homes, options.peer, options.rounds)
    print_table(
        ["Target", "Measured", "At most"],
        [[name, f"{figure:.2f}", f"{bound:g}"] for name, (figure, bound) in targets.items()],
    )
    return int(any(figure > bound for figure, bound in targets.values()))


if __name__ == "__main__":
    sys.exit(main())
