import pytest

from tests.core.causes.reading import assert_recognised, finding, foreseen


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        (
            "gh pr view 7 --json state,merged",
            'Unknown JSON field: "merged"\nAvailable fields:',
            "gh pr view --json merged",
        ),
        (
            "gh api graphql -f query='{ viewer { nope } }'",
            "gh: Field 'nope' doesn't exist on type 'User'",
            "gh api nope",
        ),
        (
            "docker ps --format '{{.Nope}}'",
            'template: :1:2: executing "" at <.Nope>: can\'t evaluate field Nope in type *formatter.X',
            "docker ps Nope",
        ),
        ("sqlite3 a.db 'select nope from t'", "Error: in prepare, no such column: nope", "sqlite3 nope"),
        ("psql -c 'select nope from t'", 'ERROR:  column "nope" does not exist', "psql nope"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "unknown-field", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest", "sqlite3.OperationalError: no such column: nope"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "unknown-field"


def test_foreseen_among_other_fields():
    unknown = ("unknown-field", "gh pr view --json merged")
    assert unknown in foreseen("gh pr view 9 --json=merged,title")
    assert unknown not in foreseen("gh pr view 9 --json mergedAt")
