"""Git itself is the judge of what a repository is."""

import pytest

from dejavu.core._project.workspace import Disk
from tests.wired import put

HEAD = "ref: refs/heads/main\n"
WHOLE = {".git/HEAD": HEAD, ".git/objects/x": "", ".git/refs/x": ""}
ELSEWHERE = {name.replace(".git", "store"): text for name, text in WHOLE.items()}


@pytest.mark.parametrize(
    "files",
    [
        {},
        {".git/hooks/pre-commit": ""},
        {".git/HEAD": HEAD},
        {".git/HEAD": HEAD, ".git/objects/x": ""},
        WHOLE,
        WHOLE | {".git/HEAD": "a" * 40 + "\n"},
        WHOLE | {".git/HEAD": ""},
        WHOLE | {".git/HEAD": "ref: main\n"},
        ELSEWHERE | {".git": "gitdir: store\r\n"},
        ELSEWHERE | {".git": "store\n"},
        {".git": "gitdir: gone\n"},
        {".git": ""},
        {".git": "gitdir: \0\n"},
    ],
    ids=str,
)
def test_only_what_git_takes_for_a_repository_is_one(sandbox, files):
    top = sandbox.root / "folder"
    (top / "below").mkdir(parents=True)
    for name, text in files.items():
        put(top / name, text)
    if not files:
        (top / ".git").mkdir()
    said = sandbox.run("git", "rev-parse", "--show-toplevel", cwd=top / "below", check=False)
    is_top = said.stdout.strip() == top.as_posix()
    assert (Disk(None).locate(str(top / "below")).worktree == str(top)) == is_top


def test_an_empty_git_folder_gets_no_files_and_hides_no_repository(world):
    plain, nested = world.sandbox.root / "plain", world.project / "vendor"
    for folder in (plain, nested):
        (folder / ".git").mkdir(parents=True)
        world.promote(f"ship {folder.name}", cwd=folder)
        assert [path.name for path in folder.iterdir()] == [".git"]
    assert "ship vendor" in world.file.read_text("utf-8")
