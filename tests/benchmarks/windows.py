"""Time the hook with a Python for Windows, and print its table. Exits 1 on a missed target.

python -m tests.benchmarks.windows [ROUNDS]
"""

import sys
import tempfile
from pathlib import Path

from dejavu.core._hook.command import hook_argv
from dejavu.core._install.host_setup import make_target
from dejavu.core._install.shells import in_powershell
from tests.benchmarks import stores
from tests.benchmarks.hooks import SLOW_ROUNDS, everyday_command
from tests.benchmarks.timing import Case, print_table, take_turns
from tests.windows.machine import WindowsHooks, WindowsSandbox
from tests.world import World

MOST_OVER_BARE = 2


def measure(hooks, rounds):
    """Print the table, and return the time of a hook before a call over that of bare Python."""
    argv = hook_argv("claude")
    command = make_target("claude", argv, None, windows=True).windows_command()

    def everyday(number):
        return hooks.before(everyday_command(number))

    quick = {
        "`python -I -S -c pass`": Case(hooks, [*argv[:3], "-c", "pass"], everyday),
        "No match": Case(hooks, argv, everyday),
        "Denial": Case(hooks, argv, lambda number: hooks.before(stores.GATED, str(number)), b"REMINDER"),
    }
    slow = {
        "Fallback: no match": Case(hooks, argv, everyday, env={"DEJAVU_RESIDENT": "0"}),
        "PowerShell 7 alone": Case(hooks, in_powershell("exit 0"), everyday),
        "No match, through PowerShell 7": Case(hooks, in_powershell(command), everyday),
    }
    take_turns(list(quick.values()), rounds)
    take_turns(list(slow.values()), SLOW_ROUNDS)
    assert not hooks.degraded()
    bare, *before = (case.median for case in quick.values())
    rows = [[name, *case.figures, f"{case.median / bare:.2f}"] for name, case in (quick | slow).items()]
    print_table(["Process", "Median ms", "p95 ms", "Over bare Python"], rows)
    return max(before) / bare


def main(rounds=100):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
        hooks = WindowsHooks(World(WindowsSandbox(Path(root))))
        with stores.running(hooks, stores.full):
            ratio = measure(hooks, int(rounds))
    print(f"Before a call, over bare Python: {ratio:.2f}, and at most {MOST_OVER_BARE}")
    return int(ratio > MOST_OVER_BARE)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
