import pytest

from tests.core.causes.reading import assert_recognised, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("ls *.zz", "zsh:1: no matches found: *.zz", "glob with no match"),
        ("grep -r x --include=*.py .", "(eval):1: no matches found: --include=*.py", "glob with no match"),
        (
            "gh api repos/a/b/pulls?state=all",
            "zsh:1: no matches found: repos/a/b/pulls?state=all",
            "glob with no match",
        ),
        ("ls ~/logs/*.zz", "(eval):1: no matches found: /Users/ana/logs/*.zz", "glob with no match"),
        ("ls *.zz", "fish: No matches for wildcard '*.zz'. See `help expand`.", "glob with no match"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "unmatched-glob", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("ship find x", "No matches found"),
        ("ls *.zz", "ls: cannot access '*.zz': No such file or directory"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "unmatched-glob"
