"""A proven fix, with autofix on and off, in every host."""

import pytest

# No live test has shown that these check permissions on a corrected command.
WITHOUT_REWRITES = ("crush", "cursor")


@pytest.fixture
def _proven_fix(agent, script):
    script("uv", "echo '0 errors'")
    for folder in ("app", "lib"):
        agent.new_session()
        agent.run(f"basedpyright {folder}")
        agent.run(f"uv run basedpyright {folder}")


@pytest.mark.usefixtures("_proven_fix")
@pytest.mark.parametrize("autofix", ["0", "1"])
def test_the_corrected_command_is_run_or_else_given(host, open_agent, autofix):
    agent = open_agent(env={"DEJAVU_AUTOFIX": autofix})
    agent.new_session()

    turn = agent.run("basedpyright src", description="Check the types")

    if autofix == "1" and host not in WITHOUT_REWRITES:
        assert turn.rewrite == {"command": "uv run basedpyright src", "description": "Check the types"}
        assert turn.note.startswith("[dejavu] AUTOFIX")
        assert turn.note.count("[dejavu]") == 1
        assert turn.aside == "dejavu corrected this call to: uv run basedpyright src"
    else:
        assert (turn.rewrite, turn.aside) == (None, "")
        assert "RUN: uv run basedpyright src" in (turn.denial + turn.note).splitlines()
