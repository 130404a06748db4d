"""`dejavu statusline`, with an engine and without."""

from tests.hooks import snapshot
from tests.wired import hooks_in, put


def test_it_counts_what_was_done_here(either):
    world, sandbox = either.world, either.world.sandbox
    assert sandbox.dejavu("statusline").stdout == "dejavu: on\n"
    world.promote("ship prod")
    world.attempt("ship prod", "new")
    assert sandbox.dejavu("statusline").stdout.startswith("dejavu: 1 stopped")
    assert sandbox.dejavu("statusline", cwd=sandbox.repository("other")).stdout == "dejavu: on\n"
    sandbox.dejavu("pause")
    assert sandbox.dejavu("statusline").stdout == "dejavu: paused\n"
    put(world.paths.settings, "mode = ")
    assert sandbox.dejavu("statusline").stdout == "dejavu: needs `doctor`\n"
    assert either.degraded() == []


def test_with_an_engine_it_loads_only_the_client(hooks):
    hooks.start_engine()
    imports = hooks.world.sandbox.dejavu("statusline", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "dejavu_client" in imports
    assert [name for name in ("dejavu.core", "typer", "rich") if name in imports] == []


def test_it_starts_no_engine_and_writes_nothing(hooks):
    before = snapshot(hooks.world.sandbox.home)
    hooks.world.sandbox.dejavu("statusline", env={"DEJAVU_RESIDENT": "1"})
    assert (hooks.engines(), snapshot(hooks.world.sandbox.home)) == ([], before)


def test_the_installer_leaves_a_status_line_alone(sandbox):
    own = '"statusLine": {"type": "command", "command": "my-line"}'
    settings = put(sandbox.home / ".claude" / "settings.json", f"{{{own}}}")
    sandbox.dejavu("install", "claude")
    assert hooks_in(settings)
    assert own in settings.read_text("utf-8")
