import pytest
from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._causes import error_line, output_lines
from tests.core.causes.reading import finding


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        ("Shipping...", "release channel is frozen", "Done in 3s"),
        ("collected 92 items", "2 failed, 90 passed in 3s", ""),
        ("Tests run: 9", "Tests run: 9, Failures: 2, Errors: 0", "done"),
        ("=== RUN TestA", "--- FAIL: TestA (0.00s)", "FAIL\nok  \tshop/b\t0.1s"),
        ("# shop", "./a.go:3:2: undefined: x", "FAIL\tshop [build failed]"),
        ("Compiling p", "error[E0425]: cannot find value `x` in this scope", "error: could not compile `p`"),
        ("running 1 test", "thread 'a' panicked at src/a.rs:3:5:", "note: run with `RUST_BACKTRACE=1`"),
        ("[INFO] BUILD FAILURE", "[ERROR] Failed to execute goal on project shop", "[INFO] Total time: 1 s"),
        ("> build", '✘ [ERROR] Could not resolve "left-pad"', "1 error"),
        ("", "sh: 1: ship: not found", ""),
        ("", "grep: Unmatched ( or \\(", ""),
        ("", "docker: 'docker ps' accepts no arguments", "Run 'docker ps --help' for more information"),
        ("rake aborted!", "the database is asleep", ""),
        ("", "Get-Item: Cannot find path 'a' because it does not exist.", "+ CategoryInfo : ObjectNotFound"),
        ("KeyError: 'a'\nDuring handling of the above exception, another one:", "ValueError: bad port", ""),
        ("raise ImproperlyConfigured(", "django.core.exceptions.ImproperlyConfigured: set SECRET_KEY", ""),
        ("throw err;", "TypeError: a is not a function", "at main (/a/error.js:3:1)\nNode.js v20.1.0"),
        ("warning: unknown setting", "fatal: Needed a single revision", "hint: cannot be helped"),
        ("", "ssh: connect to host example.com port 22: Operation timed out", "fatal: Could not read from remote."),
    ],
)
def test_the_causal_line_is_chosen(before, line, after):
    assert error_line(output_lines(f"{before}\n{line}\n{after}")) == line


@pytest.mark.parametrize(
    "output",
    [
        "8 passed in 0.2s",
        "12 passed, 0 failed",
        "Failures: 0, Errors: 0",
        "No errors found",
        'error: ""',
        '"error": null,',
        "at fail (/app/error.js:3:1)",
        'File "/app/errors.py", line 3, in fail',
        "Node.js v20.1.0",
        "| error.py | 100% |",
        "\ufffd\ufffd error \ufffd",
        "test_error_is_shown PASSED",
        "✓ reports a missing file",
        "Exit code 1",
        "exit status 1",
        "",
    ],
)
def test_useless_evidence_is_never_quoted(output):
    assert error_line(output_lines(output)) == ""


def test_colour_padding_and_line_ends_go():
    assert output_lines("\x1b[31m  error: a\x1b[0m\r\n\r\n10%\r99%\n") == ("error: a", "10%", "99%")


def test_only_the_two_ends_of_long_output_are_kept():
    lines = output_lines("first\n" + "filler\n" * 500_000 + "x" * 5_000 + "\nlast")
    assert (lines[0], lines[-1]) == ("first", "last")
    assert len(lines) <= 80
    assert max(map(len, lines)) <= 400


@given(st.text())
def test_the_error_is_a_line_of_the_output(output):
    lines = output_lines(output)
    assert error_line(lines) in ("", *lines)


@pytest.mark.parametrize(
    "warning",
    [
        "\u2009WARN\u2009 Failed to create bin at .bin/x. ENOENT: no such file or directory, open '/a/x.js'",
        "npm warn tar ENOENT: no such file or directory, open '/a/x.js'",
        "[WARNING] x.js: No such file or directory",
        "2026-01-02 10:00:00 WARNING x.js: No such file or directory",
        "a.c:1:2: warning: x.js: No such file or directory",
        "/a/b.py:3: UserWarning: x.js: No such file or directory",
    ],
)
@pytest.mark.parametrize(
    "error", ["ERR_PNPM_ADDING_TO_ROOT  This adds it to the workspace root", "error: it is frozen"]
)
def test_an_error_line_wins_over_a_warning(warning, error):
    found = finding("pnpm add zod", f"{warning}\n{error}")
    assert (found.cause, found.line) == ("repeated-error", error)
