"""Cursor's shell keeps its folder, while its payloads go on giving the workspace."""

import itertools
import json
import subprocess

import pytest

from tests.adapters import Adapter
from tests.wired import posix_only

pytestmark = posix_only


class Conversation:
    """Runs each line in a real shell, which starts where the last one ended."""

    ids = itertools.count()

    def __init__(self, cursor, root, name="main"):
        self.cursor, self.root, self.folder = cursor, root, root
        self.common = {"conversation_id": name, "workspace_roots": [str(root)]}

    def run(self, line, chosen=""):
        """Every report of the call has to have the folder in which it really started."""
        start = str(chosen or self.folder)
        use = {"tool_input": {"command": line, "cwd": str(chosen), "timeout": 9_000}, "cwd": str(chosen)}
        use |= self.common | {"tool_use_id": str(next(self.ids))}
        [before] = self.cursor.send("pre-shell", **use)
        words = ["bash", "-c", 'eval "$1" 2>&1; code=$?; wait; pwd >&2; exit $code', "bash", line]
        done = subprocess.run(words, cwd=start, env={}, capture_output=True, text=True)
        self.folder = done.stderr.strip()
        report = "failure-shell-exit-1" if done.returncode else "post-shell-success"
        use |= {"error_message": done.stdout, "tool_output": json.dumps({"output": done.stdout, "exitCode": 0})}
        # As with two copies of the hook.
        afters = [self.cursor.send(report, **use)[0] for _ in range(2)]
        assert {event.call.cwd for event in (before, *afters)} == {start}


@pytest.fixture
def main(tmp_path):
    for folder in ("web/web", "web/src", "my docs"):
        (tmp_path / folder).mkdir(parents=True)
    return Conversation(Adapter("cursor"), tmp_path.resolve())


@pytest.mark.parametrize(
    "line",
    [
        "cd web",
        "cd 'my docs' && ls # why",
        "cd web && ls absent",
        "cd web && cd src && ls absent && ls",
        "cd web; ls; cd ..",
        "mkdir new && cd new",
        "cd absent; ls",
        "cd web && cd absent && ls",
        "ls absent && cd web",
        "ls && ls absent && cd web",
        "(cd web && ls)",
        "bash -c 'cd web'",
        "echo $(cd web; pwd)",
        "cd web | cat",
        "cd web &",
        "cd web && cat <<EOF\ncd src\nEOF",
    ],
)
def test_the_next_call_starts_where_this_one_ended(main, line):
    main.run(line)
    main.run("ls")


def test_a_chosen_folder_lasts_too_and_each_conversation_has_its_own(main):
    main.run("ls", chosen=main.root / "web")
    Conversation(main.cursor, main.root, "subagent").run("cd 'my docs'")
    main.run("cd src")
    main.run("ls", chosen=main.root)
    main.run("ls")


def test_the_workspace_is_taken_again_after_an_unknown_cd_and_after_the_sessions_end(main):
    main.run("cd web")
    main.run(f'ROOT={main.root}; cd "$ROOT"')
    main.run("cd web")
    main.cursor.send("session-end", **main.common)
    Conversation(main.cursor, main.root).run("ls")
