"""The manual's example host. `tests/live` runs it in the real agent."""

from tests.example_host import TESTS, install_example
from tests.wired import hooks_in, posix_only, put, second_environment


@posix_only
def test_it_installs_with_a_hook_that_answers_and_passes_its_own_tests(sandbox):
    python = second_environment(sandbox.root / "environment")
    install_example(sandbox.root / "environment")

    sandbox.run(python, "-m", "dejavu.cli", "install", "qwen")

    assert "PreToolUse" in hooks_in(sandbox.home / ".qwen/settings.json")
    assert "Qwen" not in sandbox.run(python, "-m", "dejavu.cli", "doctor").stdout
    tests = put(sandbox.project / "test_qwen.py", TESTS)
    assert "2 passed" in sandbox.run(python, "-m", "pytest", "--disable-plugin-autoload", tests).stdout
