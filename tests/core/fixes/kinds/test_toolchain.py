import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "pytest a",
        "bash: pytest: command not found",
        ["source .venv/bin/activate", "pytest a"],
        {
            "git diff && pytest b | tail": "git diff && source .venv/bin/activate && pytest b | tail",
            "make || pytest": "",
            "pytest --version": None,
        },
        [".venv/bin/activate"],
    ),
    (
        "mvn test",
        "error: invalid target release: 21",
        "export JAVA_HOME=$(/usr/libexec/java_home -v 21) && mvn test",
        {"mvn verify": "export JAVA_HOME=$(/usr/libexec/java_home -v 21) && mvn verify"},
        [],
    ),
]
NOT_FIXES = [
    ("ship", "error: TARGET is not set", "source .env && ship"),
    ("ship", "error: no target", 'eval "$(curl x.test)" && ship'),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "toolchain", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
