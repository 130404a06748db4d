"""No exact fix changes what a step that writes or destroys acts on, or where it runs."""

import random

from dejavu.core._catalogue import entry_for
from dejavu.core._catalogue.catalogue import built_in_texts
from dejavu.core._fixes import Located, corrected, edits_for, kind_of
from dejavu.core._fixes.registry import KINDS
from dejavu.core._model.fixes import Fix
from dejavu.core._project.checkout import Checkout
from dejavu.core._shell import parse
from tests.core.fixes.test_properties import CASES

FIXES = [
    *((fix, step) for fix, step, _ in CASES),
    (Fix("already-there", ("cd",)), "cd web"),
    (Fix("wrapper-for-set-up", (), ("conda", "activate", "a"), ("conda", "run", "-n", "a")), "conda activate a"),
    (Fix("own-test-runner", (), ("pytest",), ("tests/runtests.py",)), "pytest a.py"),
]
OPERANDS = ["a.yml", "tests", "shop/a.py", "main", "web", "*", ".", "--lib", "--dry"]
STARTS = ["", "", "timeout 5 ", "trim ", "uv run ", "A=1 "]
SHAPES = [
    "{harm}", "{step} && {harm}", "{harm} && {step}", "{step}; {harm}", "cd web && {harm}", "({step}) || {harm}",
    "mkdir web && cd web && {step} && {harm}", "{step} | xargs {harm}", "{harm} $({step})", "{step} > out && {harm}",
]  # fmt: skip


def commands(words, entry):
    if entry.effect in ("changes", "destroys") and "only-adds" not in entry.traits:
        yield words
    for effect in ("changes", "destroys"):
        yield from (f"{words} {flag}" for flag in sorted(entry.when.get(effect, ())))
    for names in entry.subcommands:
        if "*" not in (name := names.split()[0]):
            yield from commands(f"{words} {name}", entry.subcommand(name))


def located(line):
    script, checkout = parse(line), Checkout(None, "/shop/web")
    return [Located.of(script, step, ".", checkout) for step in script.steps]


def operands(step):
    """What a substitution runs is a step of its own."""
    return [word.partition("$(")[0] for word in (*step.usage.given.operands, *step.writes) if word]


def acts(line):
    """What each such step does, to what, and where."""
    found = [at for at in located(line) if at.classified.overwrites]
    return [(at.classified.effect, at.folder, operands(at.step)) for at in found]


def test_the_cases_cover_every_kind_that_can_edit_a_line():
    never_edit = {"address-prefix", "demand", "recollection", "renamed-argument", "time-limit"}
    assert {fix.kind for fix, _ in FIXES} == {kind.name for kind in KINDS} - never_edit


def test_no_fix_changes_what_a_writer_or_a_destroyer_acts_on():
    chance = random.Random(21)
    harmful = sorted({each for name in built_in_texts() if name.isalnum() for each in commands(name, entry_for(name))})
    assert len(harmful) > 200
    lines_with_harm = lines_corrected = 0
    for _ in range(4_000):
        fix, step = chance.choice(FIXES)
        harm = f"{chance.choice(STARTS)}{chance.choice(harmful)} {' '.join(chance.sample(OPERANDS, 2))}"
        line = chance.choice(SHAPES).format(step=step, harm=harm)
        if not (before := acts(line)):
            continue
        lines_with_harm += 1
        edits = [edit for at in located(line) for edit in edits_for(fix, at) or ()]
        if result := corrected(parse(line), edits):
            lines_corrected += 1
            assert kind_of(fix).changes_only_form(fix), (fix, line, result)
            assert acts(result) == before, (fix, line, result)
    assert lines_with_harm > 2_000
    assert lines_corrected > 100
