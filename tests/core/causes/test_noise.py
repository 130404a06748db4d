import pytest

from dejavu.core._causes import Failure, is_noise
from tests.core.causes.reading import failure


@pytest.mark.parametrize(
    "output",
    [
        "[Request interrupted by user]",
        "Error: The operation was cancelled",
        "Error: language server is not running",
        "MCP error -32000: Connection closed",
        "Error: transport closed",
        "pull request create failed: HTTP 503: Service Unavailable",
        "curl: (22) The requested URL returned error: 502",
        "Error: Target page, context or browser has been closed",
        "API rate limit exceeded for user",
        "[dejavu] BLOCK: this call was not run\nEVIDENCE: bash: ship: command not found",
    ],
)
def test_the_environments_fault(output):
    assert is_noise(failure("ship", output))


@pytest.mark.parametrize(
    "output",
    [
        "gh: Not Found (HTTP 404)",
        "curl: (22) The requested URL returned error: 403",
        "MCP error -32602: Invalid params",
        "cat: a: No such file or directory",
        "retrying after HTTP 503\nfatal: no such release",
        "error: line 503 is too long",
        "",
    ],
)
def test_the_calls_fault(output):
    assert not is_noise(failure("ship", output))


def test_exit_codes_that_are_no_verdict():
    assert is_noise(failure("ship", "", exit_code=130))
    assert is_noise(failure("gh pr checks 7", "lint\tpending", exit_code=8))
    assert not is_noise(failure("ship", "", exit_code=8))


@pytest.mark.parametrize(
    ("lines", "noise"),
    [
        (("No files found",), True),
        (("ENOENT: no such file or directory, posix_spawn 'rg'",), True),
        (("File does not exist.",), False),
        (("String to replace not found in file.", "String: cancelled by user"), False),
    ],
)
def test_file_tools(lines, noise):
    assert is_noise(Failure("grep", None, lines, None, timed_out=False, hidden=False)) is noise
