import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "cat ci.yml",
        "cat: ci.yml: No such file or directory",
        "cat ci.yaml",
        {"head -3 ./ci.yml": "head -3 ci.yaml", "rg ci.yml": None, "rm ci.yml": None, "test -f ci.yml": None},
        ["ci.yaml"],
    ),
]
NOT_FIXES = [
    ("cat server.pem", "cat: server.pem: No such file or directory", "cat certs/server.pem"),
    ("cat secrets.yml", "cat: secrets.yml: No such file or directory", "cat secrets.yaml"),
    ("cat a/config.yml", "cat: a/config.yml: No such file or directory", "cat b/config.yml"),
    ("ls a/b", "ls: a/b: No such file or directory", "ls -R | grep b"),
    ("cat a/README.md", "cat: a/README.md: No such file or directory", "cat README.md"),
    ("cat a.py", "cat: a.py: No such file or directory", "cat b.py"),
    ("rm a/x.py", "rm: a/x.py: No such file or directory", "rm b/x.py"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "path", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
