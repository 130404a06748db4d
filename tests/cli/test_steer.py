"""correct, enforce, disable, forget and share."""

import shutil

import pytest


def test_a_correction_reaches_the_next_message_and_the_file(world):
    key = world.promote("ship prod")
    world.sandbox.dejavu("correct", key[:7], "Use `$JOB` instead.")
    assert "CORRECTION: Use `$JOB` instead.\n" in world.attempt("ship prod").message
    assert world.entries()[0]["correction"] == "Use `$JOB` instead."


@pytest.mark.parametrize(("flags", "env"), [(["--agent"], {}), ([], {"CLAUDECODE": "1"})])
def test_an_agents_text_never_replaces_a_persons(world, cli, flags, env):
    key = world.promote("ship prod")
    cli("correct", key, "The agent's first.", *flags, env=env)
    assert cli.json("show", key)["author"] == "agent"
    cli("correct", key, "The person's.", "--user", env=env)
    assert "A person wrote" in cli("correct", key, "The agent's second.", *flags, env=env, code=1).stderr
    assert world.entries()[0]["correction"] == "The person's."


@pytest.mark.parametrize("text", [" ", "x" * 1_001])
def test_a_correction_has_a_sensible_length(world, cli, text):
    assert "1 to 1000 characters" in cli("correct", world.promote("ship prod"), text, code=1).stderr


def test_disable_holds_until_enforce(world, cli):
    key = world.promote("ship prod")
    cli("disable", key)
    world.promote("ship prod")
    assert (world.attempt("ship prod").action, world.entries()) == ("none", [])
    assert "is blocking" in cli("enforce", key).stdout
    assert world.attempt("ship prod").action == "deny"


def test_enforce_arms_a_cloned_gate(world, cli):
    key = world.promote("ship prod")
    world.store.close()
    shutil.rmtree(world.paths.state)
    assert "notes only" in cli("gates").stdout
    cli("enforce", key)
    assert world.attempt("npm install && ship prod").action == "none"
    assert world.attempt("ship prod").action == "deny"


def test_enforce_cannot_go_beyond_the_policy(world, cli):
    key = world.promote("pytest -q", error="INTERNALERROR> RuntimeError: locked", code=3)
    assert "is reminding" in cli("enforce", key).stdout
    world.fail("gone.py", tool="read", error="EIO", code=None)
    (watched,) = [gate.key for gate in world.gates() if gate.pattern.tool == "read"]
    assert "can only be watched" in cli("enforce", watched, code=1).stderr


def test_a_forgotten_gate_can_be_learned_again(world, cli):
    key = world.promote("ship prod", error="")
    cli("correct", key, "Mine.")
    assert "Its correction was: Mine." in cli("forget", key).stdout
    assert (world.gate(key), world.entries()) == (None, [])
    assert world.promote("ship prod", error="") == key


def test_share_shows_the_gates_and_lets_git_see_only_them(world, cli):
    key = world.promote("ship prod")
    cli("correct", key, "Use the release job.")
    (world.file.parent / "gates.json.corrupt-1").touch()

    def untracked():
        return world.sandbox.run("git", "status", "--porcelain", "-uall").stdout.split()[1::2]

    assert "Use the release job." in cli("share", "--dry-run").stdout
    assert untracked() == []
    assert cli.json("share")["gates"] == world.entries()
    assert untracked() == [".dejavu/.gitignore", ".dejavu/gates.json"]


def test_share_needs_a_repository_and_something_to_share(world, cli):
    assert "no gates to share" in cli("share").stdout
    assert not world.file.parent.exists()
    assert "not in a git repository" in cli("share", cwd=world.sandbox.home, code=1).stderr
