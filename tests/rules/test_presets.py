"""`dejavu rule presets` and `rule add --preset`."""

import pytest

from tests.wired import put


def denied(world, *commands):
    return [command for command in commands if world.attempt(command).action == "deny"]


def test_git_safety_writes_ordinary_rules_once_and_keeps_your_words(world, cli):
    cli("rule", "add", "git reset --hard", "--say", "Ask Kim.")
    cli("rule", "add", "--preset", "git-safety")
    written = world.file.with_name("rules.toml").read_bytes()
    cli("rule", "add", "--preset", "Git-Safety")
    assert world.file.with_name("rules.toml").read_bytes() == written
    assert "Ask Kim." in world.attempt("git reset --hard").message
    forbidden = ["git push --force", "git commit --no-verify -m a", "git clean --force"]
    assert denied(world, *forbidden, "git push", "git reset HEAD~", "git clean -n") == forbidden


@pytest.mark.parametrize(
    ("files", "forbidden"),
    [
        (["pnpm-lock.yaml", "node_modules/a/yarn.lock"], ["npm install a", "yarn add a"]),
        (["web/package-lock.json", "uv.lock"], ["pnpm add a", "yarn add a", "pip install a", "poetry add a"]),
        (["yarn.lock", "docs/package-lock.json"], ["pnpm add a"]),
    ],
)
def test_package_manager_goes_by_the_lock_files(world, cli, files, forbidden):
    for name in files:
        put(world.project / name, "")
    cli("rule", "add", "--preset", "package-manager")
    tried = ["npm install a", "pnpm add a", "yarn add a", "pip install a", "poetry add a", "uv add a", "npm test"]
    assert denied(world, *tried) == forbidden


def test_package_manager_does_not_guess(world, cli):
    assert "none of these lock files" in cli("rule", "add", "--preset", "package-manager", code=1).stderr
    put(world.project / "yarn.lock", "")
    put(world.project / "pnpm-lock.yaml", "")
    assert "pnpm-lock.yaml, yarn.lock" in cli("rule", "presets").stdout
    put(world.project / "package.json", '\ufeff{"packageManager": "pnpm@9.1.0"}')
    cli("rule", "add", "--preset", "package-manager")
    assert "RUN: pnpm add a" in world.attempt("yarn add a").message


def test_what_cannot_be_added_is_named(world, cli):
    assert "git-safety, package-manager" in cli("rule", "add", "--preset", "git", code=1).stderr
    assert "cannot be global" in cli("rule", "add", "--preset", "package-manager", "--global", code=1).stderr
    cli("rule", "add", "make", "--preset", "git-safety", code=2)
    assert cli.json("rule", "list") == []
