"""Shorthand for teaching a fix through the whole engine, and asking what it makes of a line."""

import re

from dejavu.core import Outcome
from dejavu.core._fixes import corrected, edits_for
from dejavu.core._shell import parse

TIMEOUT = "Command timed out"


def teach(world, failed, error, *worked, sessions=("one", "two"), files=()):
    """The fixes that are known after `failed`, and then `worked`, in each session."""
    for name in files:
        (world.project / name).parent.mkdir(parents=True, exist_ok=True)
        (world.project / name).touch()
    for session in sessions:
        world.report(Outcome("failure", error, 1, timed_out=error == TIMEOUT), failed, session)
        for line in worked:
            world.succeed(line, session)
    return [gate.fix.fix for gate in world.gates() if gate.fix]


def applied(world, fix, line):
    """The corrected line, "" if the fix is for the line but cannot correct it, and None if it is not for it."""
    script = parse(line)
    with world.store.transaction():
        context = world.keeper.context(world.call(line))
        found = [edits_for(fix, context.locate(script, step)) for step in script.steps]
    found = [edits for edits in found if edits is not None]
    if not found:
        return None
    return corrected(script, [edit for edits in found for edit in edits]) or ""


def assert_fixes(world, kind, failed, error, worked, corrections, files=()):
    (fix,) = teach(world, failed, error, *([worked] if isinstance(worked, str) else worked), files=files)
    assert fix.kind == kind
    assert {line: applied(world, fix, line) for line in corrections} == corrections
    assert [applied(world, fix, line) for line in corrections.values() if line] == [None] * sum(
        map(bool, corrections.values())
    )


def run_line(decision):
    found = re.search(r"(?m)^R[UA]N: (.*)$", decision.message)
    return found and found[1]
