import marshal
import sys

import pytest

from dejavu.core._hook import client
from dejavu.core._hook.command import hook_argv


def test_only_the_variables_that_are_needed_are_passed_on(monkeypatch):
    needed = b"DEJAVU_MODE PATH HOME XDG_DATA_HOME CODEX_HOME CURSOR_PROJECT_DIR CRUSH_GLOBAL_DATA LOCALAPPDATA".split()
    others = b"ANTHROPIC_API_KEY GITHUB_TOKEN AWS_SECRET_ACCESS_KEY DATABASE_URL PYTHONPATH".split()
    monkeypatch.setattr(client, "environ", dict.fromkeys(needed + others, b"/value"))
    assert list(marshal.loads(client.pack(["claude"], b"{}"))[3]) == needed


@pytest.mark.parametrize("env", [{}, {b"HOME": b"/home/sam", b"DEJAVU_HOME": b"relative"}])
def test_a_store_with_no_fixed_place_has_no_engine(env):
    with pytest.raises(FileNotFoundError):
        client.address(client.__file__, env)


@pytest.mark.skipif(sys.platform == "win32", reason="has no socket")
def test_on_macos_the_socket_is_in_the_state_folder(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    folder, _ = client.address(client.__file__, {b"HOME": b"/Users/sam"})
    assert folder == b"/Users/sam/Library/Application Support/dejavu/run"


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_the_command_names_the_interpreter_without_its_version_or_its_links(tmp_path, monkeypatch):
    for name in ("python", "python3.11"):
        (tmp_path / name).symlink_to(sys.executable)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python3.11"))
    assert hook_argv("claude", "x") == [
        f"{tmp_path}/python",
        "-I",
        "-S",
        f"{sys.prefix}/share/dejavu/hook.py",
        "claude",
        "x",
    ]
