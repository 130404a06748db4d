"""An edit of a read is no longer harmless when what the read prints decides what is changed."""

import pytest

from tests.core.fixes.lesson import applied, teach

WRONG = "ls --time-style=iso"
FEEDS_A_CHANGE = [
    "{} | xargs rm",
    "{} | sort | head -3 | xargs rm",
    "{} | sh",
    "rm $({})",
    "old=$({}); echo done; rm $old",
    '{} | while read -r name; do rm "$name"; done',
    "for name in $({}); do rm $name; done",
    "xargs rm < <({})",
    "{} | tee names.log; xargs rm < names.log",
]
ONLY_SHOWN = [
    "{} | head -3",
    "{} | xargs grep -l a",
    "{} | tee names.log",
    "{} | Select-Object -First 3",
    "wc -l $({})",
    "{} && git add a",
    "mkdir a; {} | wc -l",
]


@pytest.fixture
def fix(world):
    (learned,) = teach(world, WRONG, "ls: unrecognized option `--time-style=iso'", "ls")
    return learned


@pytest.mark.parametrize("line", FEEDS_A_CHANGE)
def test_a_read_that_feeds_a_change_is_left_alone(world, fix, line):
    assert applied(world, fix, line.format(WRONG)) is None


@pytest.mark.parametrize("line", ONLY_SHOWN)
def test_a_read_whose_output_is_only_shown_is_corrected(world, fix, line):
    assert applied(world, fix, line.format(WRONG)) == line.format("ls")


@pytest.mark.parametrize(
    ("failed", "error", "worked"),
    [
        ("cat a.yml", "cat: a.yml: No such file or directory", "cat a.yaml"),
        ("ls a.yaml b", "ls: cannot access 'b': No such file or directory", "ls a.yaml"),
        ("git status", "fatal: not a git repository (or any of the parent directories): .git", "cd sub && git status"),
    ],
)
def test_a_read_that_a_change_depends_on_is_not_pointed_at_something_else(world, failed, error, worked):
    (learned,) = teach(world, failed, error, worked, files=["a.yaml", "sub/README"])
    assert applied(world, learned, f"{failed} && echo ok && git clean -fd") is None
    assert applied(world, learned, f"{failed} && echo ok; git add .")
    assert applied(world, learned, f"{failed} && echo ok; git clean -fd") == ""


def test_a_line_that_appends_to_a_file_is_corrected_and_one_that_overwrites_it_is_not(world, fix):
    assert applied(world, fix, f"echo a >> notes.md; {WRONG}") == "echo a >> notes.md; ls"
    assert applied(world, fix, f"echo a > notes.md; {WRONG}") == ""
