import pytest

from tests.core.causes.reading import assert_recognised, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("ship 'a", "bash: -c: line 1: unexpected EOF while looking for matching `''", "quoting"),
        ("ship (a)", "bash: -c: line 1: syntax error near unexpected token `a'", "quoting"),
        ('ship "a', 'zsh:1: unmatched "', "quoting"),
        ("ship a)", "(eval):1: parse error near `)'", "quoting"),
        ("ship 'a", "sh: 1: Syntax error: Unterminated quoted string", "quoting"),
        ('ship "a', 'The string is missing the terminator: ".', "quoting"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "shell-syntax", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("node a.js", "SyntaxError: Unexpected token '}'"),
        ("./a.sh", "./a.sh: line 3: syntax error near unexpected token `fi'"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "shell-syntax"
