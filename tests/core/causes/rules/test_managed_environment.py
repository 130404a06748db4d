import pytest

from tests.core.causes.reading import assert_recognised, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("pip3 install --user a", "error: externally-managed-environment", "pip install"),
        (
            "uv pip install --system a",
            "error: The interpreter at /usr is externally managed, and indicates the following:",
            "pip install",
        ),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "managed-environment", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pip install nope", "ERROR: No matching distribution found for nope"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "managed-environment"
