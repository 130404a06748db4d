import pytest

from tests.core.causes.reading import assert_recognised, behind_pipe, finding, foreseen


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("python a.py", "bash: line 1: python: command not found", "python"),
        ("python a.py", "/bin/bash: python: command not found", "python"),
        ("python -V", "zsh:1: command not found: python", "python"),
        ("cd api && tree -L 2", "(eval):1: command not found: tree", "tree"),
        ("nosuch", "dash: 1: nosuch: not found", "nosuch"),
        ("nosuch", '"nosuch": executable file not found in $PATH', "nosuch"),
        ("nosuch", "fish: Unknown command: nosuch", "nosuch"),
        ("python a.py", "Command 'python' not found, did you mean:", "python"),
        (
            "wc -l a",
            "wc: The term 'wc' is not recognized as a name of a cmdlet, function, script file, or executable program.",
            "wc",
        ),
        (
            "wc -l a",
            "wc : The term 'wc' is not recognized as the name of a cmdlet, function, script file, or operable",
            "wc",
        ),
        (
            "make gen",
            "'make' is not recognized as an internal or external command,\noperable program or batch file.",
            "make",
        ),
        ("timeout 5 a", "zsh:1: command not found: timeout", "timeout"),
        ("timeout 5 ship", "timeout: failed to run command \u2018ship\u2019: No such file or directory", "ship"),
        ("env A=1 ship", "env: 'ship': No such file or directory", "ship"),
        ("sudo ship", "sudo: ship: command not found", "ship (run indirectly)"),
        ("python3 a.py", "Python was not found; run without arguments to install from the Microsoft Store", "python3"),
        ("npm run build", "> nosuchtool\nsh: 1: nosuchtool: not found", "nosuchtool (run indirectly)"),
        (
            "make",
            "make: protoc: No such file or directory\nmake: *** [Makefile:2: all] Error 127",
            "protoc (run indirectly)",
        ),
        (
            "uv run ship",
            "error: Failed to spawn: `ship`\n  Caused by: No such file or directory (os error 2)",
            "ship (run indirectly)",
        ),
        (
            "go generate",
            'a.go:3: running "stringer": exec: "stringer": executable file not found in $PATH',
            "stringer (run indirectly)",
        ),
        ("docker exec web psql", "bash: psql: command not found", "psql (run indirectly)"),
        ("poetry run frob", "Command not found: frob", "frob (run indirectly)"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "missing-program", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("kubectl get pod web", "Error from server: web: not found"),
        ("./run.sh", "bash: ./run.sh: No such file or directory"),
        ("gh api repos/a/b", "gh: Not Found (HTTP 404)"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "missing-program"


def test_a_search_for_the_words_is_no_failure():
    assert behind_pipe("grep -r python logs", "logs/ci.txt:bash: python: command not found") is None


def test_the_lesson_is_portable_and_ends_when_the_program_arrives():
    found = finding("python a.py", "bash: python: command not found")
    assert (found.portable, found.needs_program) == (True, "python")
    assert "python3" in found.advice


def test_powershell_gets_its_own_stand_in():
    assert "Measure-Object" in finding("wc -l a", "wc : The term 'wc' is not recognized as the name of a cmdlet").advice
    assert "Measure-Object" not in finding("wc -l a", "bash: wc: command not found").advice


@pytest.mark.parametrize("command", ["python c.py", "timeout 9 python c.py", "A=1 python -m x", "true && python"])
def test_foreseen(command):
    assert ("missing-program", "python") in foreseen(command)


@pytest.mark.parametrize(
    "command",
    [
        "python3 c.py",
        "uv run python",
        ".venv/bin/python",
        "PATH=bin python",
        "env PATH=bin python",
        "command -v python",
        "which python",
    ],
)
def test_not_foreseen_where_it_may_be_found(command):
    assert ("missing-program", "python") not in foreseen(command)
