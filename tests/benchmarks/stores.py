"""Stores of four sizes, filled through the engine itself."""

import contextlib
import json
import time

from dejavu.core import Outcome
from dejavu.core._lifecycle.retention import PATTERNS_PER_SCOPE
from dejavu.core._store import GLOBAL
from dejavu.core._store.gate_file import MAX_ENTRIES
from dejavu.core._store.recipes import RECIPES_PER_SCOPE
from tests.hooks import Hooks, register, word
from tests.sandbox import Sandbox
from tests.sharing.team import entry
from tests.wired import put
from tests.world import World

GATED = "./release now"
RULES = 500
FIXES = 80
PARTS = 20
RECIPES = [f"cd part-{word(n % PARTS)} && SEED={word(n // PARTS)} npm run test" for n in range(RECIPES_PER_SCOPE)]
HISTORY_CALLS = 50_000
HISTORY_SESSIONS = 1_000


def error_of(name):
    return f"fatal: {name} is frozen"


def empty(world):
    """It needs a gate to have something to deny, and a fix to have something to rewrite."""
    for session in ("one", "two"):
        world.fail("pytest", session, error="bash: pytest: command not found", code=127)
        world.succeed("uv run pytest", session)
    world.promote(GATED)


def lessons(world):
    """Far more proven recipes and fixes than a digest holds, and a long instruction file to hold them against."""
    for number in range(PARTS):
        put(world.project / f"part-{word(number)}" / "package.json", json.dumps({"scripts": {"test": "vitest run"}}))
    for command in RECIPES:
        for session in ("one", "two"):
            world.succeed(command, session)
    project = world.keeper.workspace.locate(str(world.project)).project
    assert len(world.store.recipes.all(project.id)) == RECIPES_PER_SCOPE
    for number in range(FIXES):
        wrong, right = (f"{word(number)}/settings.{ending}" for ending in ("yml", "yaml"))
        put(world.project / right, "")
        for session in ("one", "two", "three"):
            world.fail(f"cat {wrong}", session, error=f"cat: {wrong}: No such file or directory")
            world.succeed(f"cat {right}", session)
    rules = (
        f"- Keep `{word(number)}` as it is, and run `make {word(number)}` after a change.\n" for number in range(300)
    )
    put(world.project / "AGENTS.md", "".join(rules))
    put(world.project / "CLAUDE.md", "@AGENTS.md\n")


def full(world):
    """Both scopes at their cap, with 1,500 gates among their patterns, and the project at its cap of recipes."""
    lessons(world)
    elsewhere = world.sandbox.repository("elsewhere")
    for number in range(PATTERNS_PER_SCOPE):
        name = word(number)
        for attempt, cwd in enumerate([world.project, elsewhere, elsewhere][: 2 + number % 2]):
            world.fail(f"publish {name}", f"session-{attempt}", cwd, error=error_of(f"channel {name}"))
    # Each of these makes two patterns: one for the command and one for its error.
    for number in range(PATTERNS_PER_SCOPE // 2):
        for attempt in range(3 if number % 2 else 1):
            world.fail(f"./deploy {word(number)}", f"session-{attempt}", error=error_of(word(number)))
    empty(world)
    assert len(world.gates()) == len(world.gates(GLOBAL)) == PATTERNS_PER_SCOPE
    assert len([gate for gate in world.gates() if gate.fix]) >= FIXES
    assert "To test" in world.digest()


def long_history(world):
    for number in range(HISTORY_CALLS):
        name = word(number % 5_000)
        outcome = Outcome("success", "", 0) if number % 10 else Outcome("failure", error_of(name), 3)
        world.report(outcome, f"./build {name}", f"past-{number * HISTORY_SESSIONS // HISTORY_CALLS}")
    full(world)


def team(world):
    """The full store, in a repository with rules and the largest shared file. The denied call is in that file too."""
    full(world)
    own = {gate.key for gate in world.gates()}
    commands = [GATED, *(f"./job {word(number)}" for number in range(MAX_ENTRIES - 1))]
    entries = [entry(command, f"Ask the release bot to run `{command}`.") for command in commands]
    put(world.file, json.dumps({"format": 1, "gates": entries}, indent=2))
    put(world.file.with_name(".gitignore"), "*\n!.gitignore\n!gates.json\n!rules.toml\n")
    # Half of them are for the program of the calls that are timed.
    rules = (f"{'git' if number % 2 else 'npm'} {word(number)}" for number in range(RULES))
    put(world.file.with_name("rules.toml"), "".join(f'[[rule]]\nwhen = "{rule}"\nsay = "No."\n' for rule in rules))
    world.digest()
    assert {gate.key for gate in world.gates()} == own


def installed(root, fill):
    """A throwaway home with dejavu installed for Claude Code, and its engine running."""
    root.mkdir()
    world = World(Sandbox(root))
    return running(Hooks(world, register(world.sandbox)), fill)


def running(hooks, fill):
    """Fill the store, and keep an engine running on it."""
    world = hooks.world
    # Otherwise five reminders would retire the gate that the denials are timed on.
    put(world.paths.settings, "taught_reminders = 1_000_000\n")
    world.now = time.time() - 2 * HISTORY_CALLS
    with world.store.transaction():
        fill(world)
    world.store.close()
    return with_engine(hooks)


@contextlib.contextmanager
def with_engine(hooks):
    world = hooks.world
    world.sandbox.dejavu("trust", "--yes")
    try:
        hooks.start_engine()
        yield hooks
    finally:
        world.sandbox.dejavu("engine", "stop")
