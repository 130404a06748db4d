import pytest

from tests.core.causes.reading import assert_recognised, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("rm a.py b.py", "rm: cannot remove 'a.py': No such file or directory", "a.py"),
        ("rm out/a.py", "rm: out/a.py: No such file or directory", "out/a.py"),
        (
            "Remove-Item a.py",
            "Remove-Item: Cannot find path 'C:\\shop\\a.py' because it does not exist.",
            "<path>/a.py",
        ),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "nothing-to-remove", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("rm src", "rm: cannot remove 'src': Is a directory"),
        ("make clean", "rm: cannot remove 'a.o': No such file or directory"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "nothing-to-remove"


def test_only_a_bare_name_is_a_habit_across_projects():
    assert finding("rm a.py", "rm: a.py: No such file or directory").portable
    assert not finding("rm out/a.py", "rm: out/a.py: No such file or directory").portable
