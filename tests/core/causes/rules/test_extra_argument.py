import pytest

from tests.core.causes.reading import assert_recognised, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("cargo test a b", "error: unexpected argument 'b' found", "cargo test"),
        ("gh pr diff 7 -- a.go", "accepts at most 1 arg(s), received 2", "gh pr diff"),
        ("python3 check.py a.md b.md", "check.py: error: unrecognized arguments: b.md", "python3 check.py"),
        ("flask routes a", "Error: Got unexpected extra argument (a)", "flask routes"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "extra-argument", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("cargo test --nope", "error: unexpected argument '--nope' found"),
        ("cargo test", "error: unexpected argument 'b' found"),
        ("ship now", "accepts 2 arg(s), received 1"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "extra-argument"
