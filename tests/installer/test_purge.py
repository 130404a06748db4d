import io

import pytest

from tests.wired import PROJECT_FILES, put, teach, tree


def files(sandbox):
    return {path: path.read_bytes() for path in sandbox.root.rglob("*") if path.is_file()}


@pytest.fixture
def answer(monkeypatch):
    monkeypatch.setattr("dejavu.core._install.inspect.answers", lambda *_: True)
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


@pytest.mark.parametrize("own_home", [True, False])
def test_a_purge_leaves_no_trace(sandbox, cli, answer, own_home):
    if not own_home:
        del sandbox.env["DEJAVU_HOME"]
    other = sandbox.repository("other")
    put(sandbox.home / ".claude/settings.json", '{"model": "x"}')
    before = files(sandbox)
    cli("install", "claude")
    cli("install", "--project", *PROJECT_FILES, cwd=other)
    teach(sandbox)
    cli("autofix", "on")
    cli("pause")
    answer("y\n")
    said = cli("uninstall", "--purge", cwd=sandbox.home).stdout
    listed = said.partition("Go on?")[0]
    assert str(sandbox.project / ".dejavu" / "gates.json") in listed
    assert "state.db" in listed
    assert f"Gemini CLI, in {other}" in listed
    assert files(sandbox) == before
    assert list(sandbox.root.rglob("*dejavu*")) == []
    assert "nothing to delete" in cli("uninstall", "--purge").stdout


@pytest.mark.parametrize(
    ("words", "typed", "code"),
    [([], "n\n", 1), ([], "", 1), (["--dry-run", "--yes"], "", 0), (["claude", "--yes"], "", 2)],
)
def test_without_a_yes_nothing_changes(world, cli, answer, words, typed, code):
    cli("install", "claude")
    world.promote("ship prod")
    before = tree(world.sandbox.home), tree(world.project)
    answer(typed)
    cli("uninstall", "--purge", *words, code=code)
    assert (tree(world.sandbox.home), tree(world.project)) == before
    assert cli.json("gates")


def test_what_is_not_dejavus_alone_stays(world, cli):
    world.promote("ship prod")
    world.store.close()
    world.sandbox.run("git", "add", "-f", world.file)
    foreign = put(world.paths.state / "venv" / "python", "mine")
    world.paths.database.write_bytes(b"damaged " * 100)
    assert "tracked by git, and stay" in cli("uninstall", "--purge", "--yes").stdout
    assert world.file.exists()
    assert list(world.paths.state.iterdir()) == [foreign.parent]


def test_broken_host_settings_stop_it_before_anything_is_deleted(world, cli):
    world.promote("ship prod")
    broken = put(world.sandbox.home / ".claude/settings.json", '{"hooks": ')
    assert str(broken) in cli("uninstall", "--purge", "--yes", code=1).stderr
    assert cli.json("gates")
