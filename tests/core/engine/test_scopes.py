"""Projects, worktrees and the global scope."""

import pytest

from dejavu.core._store import GLOBAL

COMMIT = ("-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "-q", "--allow-empty", "-m", "start")


def test_once_in_each_of_three_projects_is_a_habit(world):
    for name in "abc":
        world.fail("ship prod", name, world.sandbox.repository(name))
    assert [gate.evidence.failures for gate in world.gates(GLOBAL) if gate.pattern.kind == "command"] == [3]
    assert "ship prod" in [entry["pattern"] for entry in world.entries(world.paths.global_gates)]
    assert world.attempt("ship prod").action == "deny"
    assert not list(world.sandbox.root.glob("*/.dejavu"))


def test_going_global_moves_the_gate_with_its_correction_and_its_chain(world):
    key = world.promote("ship prod")
    world.rewrite(lambda gates: gates[0].update(correction="Use the release job."))
    world.block("ship prod")
    world.fail("ship prod", "elsewhere", world.sandbox.repository("other"))
    assert world.entries() == []
    assert world.gate(key).evidence.failures == 5
    block = world.attempt("ship prod").message
    assert "BLOCK" in block
    assert "CORRECTION: Use the release job." in block


def test_a_demoted_gate_is_not_armed_by_a_merge(world):
    key = world.promote("ship prod")
    world.rewrite(lambda gates: gates[0].update(status="watching"))
    world.digest()
    world.promote("ship prod", cwd=world.sandbox.repository("other"))
    assert world.status(key) == "watching"


@pytest.mark.parametrize("line", ["make release", "npm ci", "npm run gen", "./build.sh", "ship config/prod.yml"])
def test_what_depends_on_the_project_stays_local(world, line):
    other = world.sandbox.repository("other")
    world.promote(line, code=2)
    world.fail(line, "three", other, code=2)
    assert not [gate for gate in world.gates(GLOBAL) if gate.pattern.kind == "command"]
    assert world.attempt(line, "four", other).action == "none"


def test_a_renamed_repository_is_not_a_second_project(world):
    world.fail("ship prod")
    world.fail("ship prod", "two", world.project.rename(world.project.with_name("renamed")))
    assert world.gates(GLOBAL) == []


@pytest.mark.parametrize("bare", [False, True])
def test_subfolders_and_worktrees_are_one_project(world, bare):
    run, main = world.sandbox.run, world.project
    run("git", *COMMIT)
    if bare:
        main = world.sandbox.root / "app.git"
        run("git", "clone", "-q", "--bare", world.project, main)
    trees = [world.sandbox.root / name for name in ("app", "app-fix")]
    for tree in trees:
        run("git", "worktree", "add", "-q", tree, cwd=main)
    (trees[0] / "src").mkdir()
    for session, folder in enumerate((trees[0], trees[0] / "src", trees[1])):
        world.fail("ship prod", str(session), folder)
    run("git", "worktree", "remove", trees[1], cwd=main)
    assert world.gates(GLOBAL) == []
    assert list(world.sandbox.root.rglob(".dejavu")) == [main / ".dejavu"]
    assert world.attempt("ship prod", "later", trees[0]).action == "deny"


def test_outside_a_repository_gates_work_and_nothing_is_written(world):
    folder = world.sandbox.root / "plain"
    (folder / "inner").mkdir(parents=True)
    world.promote("ship prod", cwd=folder)
    world.fail("ship prod", "three", folder / "inner")
    assert world.attempt("ship prod", "now", folder).action == "deny"
    assert list(folder.rglob("*")) == [folder / "inner"]
    assert world.gates(GLOBAL) == []


def test_git_status_stays_clean(world):
    world.promote("ship prod")
    assert world.file.exists()
    assert world.sandbox.run("git", "status", "--porcelain").stdout == ""
