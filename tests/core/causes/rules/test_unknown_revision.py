import pytest

from tests.core.causes.reading import assert_recognised, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        (
            "git log master",
            "fatal: ambiguous argument 'master': unknown revision or path not in the working tree.",
            "master",
        ),
        ("git checkout nope", "error: pathspec 'nope' did not match any file(s) known to git", "nope"),
        ("git fetch origin nope", "fatal: couldn't find remote ref nope", "nope"),
        ("git push origin main", "error: src refspec main does not match any", "main"),
        ("git rebase origin/master", "fatal: invalid upstream 'origin/master'", "origin/master"),
        ("git pull upstream", "fatal: 'upstream' does not appear to be a git repository", "upstream"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "unknown-revision", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest", "fatal: ambiguous argument 'HEAD': unknown revision or path not in the working tree."),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "unknown-revision"
