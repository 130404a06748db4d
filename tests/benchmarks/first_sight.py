"""Time a failure whose answer is searched for in a checkout of 200,000 files. Exits 1 on a missed target.

python -m tests.benchmarks.first_sight
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from dejavu.core._hook.command import hook_argv
from tests.benchmarks import stores
from tests.benchmarks.timing import Case, in_shell, print_table, take_turns
from tests.hooks import word
from tests.wired import put

FILES = 200_000
ROUNDS = 40
MOST_BARE_STARTS = 5


def path(number):
    return f"packages/{word(number % 500)}/src/{word(number % 7_001)}/{word(number)}.py"


def fill_index(hooks):
    """Git lists a file whether or not it is on the disk, so only those that are looked for are made."""

    def git(*arguments, given=""):
        options = {"cwd": hooks.cwd, "env": hooks.env, "text": True, "check": True, "capture_output": True}
        return subprocess.run(["git", *arguments], input=given, **options).stdout.strip()

    git("init", "-q")
    empty = git("hash-object", "-w", "--stdin")
    git("update-index", "--index-info", given="".join(f"100644 {empty}\t{path(n)}\n" for n in range(FILES)))


def missing_file(hooks, first, *, index_changed):
    def payload(number):
        put(Path(hooks.cwd, path(first + number)), "")
        if index_changed:
            os.utime(Path(hooks.cwd, ".git/index"))
        typed = path(first + number).partition("src/")[2]
        return hooks.failure(f"cat {typed}", error=f"cat: {typed}: No such file or directory")

    return Case(hooks, in_shell(hooks.command), payload, b"The one path like it")


def main():
    with tempfile.TemporaryDirectory() as root, stores.installed(Path(root, "large"), stores.empty) as hooks:
        fill_index(hooks)
        bare = Case(hooks, [*hook_argv("claude")[:3], "-c", "pass"], str)
        plain = Case(hooks, in_shell(hooks.command), lambda n: hooks.failure(f"./migrate {word(n)}", error="no"))
        searches = {
            "A search": missing_file(hooks, 1_000, index_changed=False),
            "A search just after git's index has changed": missing_file(hooks, 2_000, index_changed=True),
        }
        take_turns([bare, plain, *searches.values()], ROUNDS)
    added = {name: (case.median - plain.median) / bare.median for name, case in searches.items()}
    rows = [[name, *searches[name].figures, f"{starts:.1f}"] for name, starts in added.items()]
    others = [["Bare Python", *bare.figures, ""], ["A failure with no search", *plain.figures, ""]]
    print_table([f"{FILES:,} files", "Median ms", "p95 ms", "Added, in starts of bare Python"], [*others, *rows])
    return int(max(added.values()) > MOST_BARE_STARTS)


if __name__ == "__main__":
    sys.exit(main())
