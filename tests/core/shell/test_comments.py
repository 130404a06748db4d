import random
import subprocess

import pytest

from dejavu.core._shell.comments import without_comments_for_dejavu
from tests.wired import posix_only


@pytest.mark.parametrize(
    ("line", "rest"),
    [
        ("acmectl wipe # dejavu:proceed", "acmectl wipe"),
        ("acmectl wipe\t#dejavu:proceed\n", "acmectl wipe\n"),
        ("# dejavu:proceed\nacmectl wipe", "acmectl wipe"),
        ("a | b # it is safe # dejavu:proceed", "a | b"),
        ("é # dejavu:note Use `a -s`, not $(b) or <<EOF; it's é\nc # dejavu:proceed", "é\nc"),
        ("cat <<EOF # dejavu:proceed\n# dejavu:proceed\nEOF", "cat <<EOF\n# dejavu:proceed\nEOF"),
        ("a \\\n  b # dejavu:proceed", "a \\\n  b"),
        ("a # why\nb # dejavu:proceed", "a # why\nb"),
    ],
)
def test_a_comment_for_dejavu_is_taken_off(line, rest):
    assert without_comments_for_dejavu(line) == rest


@pytest.mark.parametrize(
    "line",
    [
        "a # why",
        "echo '# dejavu:proceed'",
        'git commit -m "a\n# dejavu:proceed"',
        "echo a#dejavu:proceed",
        "echo a\\ # dejavu:proceed",
        "echo 'a # dejavu:proceed",
        "# dejavu:proceed",
        "echo dejavu:proceed \ud800",
    ],
)
def test_anything_else_is_left(line):
    assert without_comments_for_dejavu(line) == line


@posix_only
def test_the_shell_does_the_same_with_what_is_left(tmp_path):
    pieces = [" ", " ", "a", "\\", "\\\n", "\\ ", "\r", "'", '"', "${x:-", "}", "\nshow ", ";show ", "#", "é"]
    pieces += ["# dejavu:proceed", " # dejavu:note `x`"] * 2
    chooser = random.Random(1)
    lines = {"show " + "".join(chooser.choices(pieces, k=chooser.randint(2, 6))) for _ in range(600)}
    changed = [(line, rest) for line in sorted(lines) if (rest := without_comments_for_dejavu(line)) != line]
    assert len(changed) > 100

    def outputs(lines):
        each = 'show() { printf "<%s>" "$@"; }; for line; do eval "$line" 2>/dev/null; printf "\\0"; done'
        return subprocess.run(["bash", "-c", each, "bash", *lines], cwd=tmp_path, env={}, capture_output=True).stdout

    typed, stripped = (outputs(side).split(b"\0")[:-1] for side in zip(*changed, strict=True))
    assert [pair for pair, one, other in zip(changed, typed, stripped, strict=True) if one != other] == []
