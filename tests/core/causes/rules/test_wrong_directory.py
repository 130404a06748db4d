import pytest

from tests.core.causes.reading import assert_recognised, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("cd src && go build", "bash: line 1: cd: src: No such file or directory", "cd to a relative path"),
        ("cd web/ && ship", "(eval):cd:1: no such file or directory: web/", "cd to a relative path"),
        ("cd nodir; ship", "dash: 1: cd: can't cd to nodir", "cd to a relative path"),
        (
            "cd nodir; ship",
            "Set-Location: Cannot find path 'C:\\shop\\nodir' because it does not exist.",
            "cd to a relative path",
        ),
        ("git log", "fatal: not a git repository (or any of the parent directories): .git", "no .git"),
        (
            "npm test",
            "npm error enoent ENOENT: no such file or directory, open '/a/package.json'",
            "no package.json",
        ),
        ("cargo build", "error: could not find `Cargo.toml` in `/a` or any parent directory", "no Cargo.toml"),
        (
            "go build ./...",
            "pattern ./...: directory prefix . does not contain main module or its selected dependencies",
            "no go.mod",
        ),
        ("make", "make: *** No targets specified and no makefile found.  Stop.", "no Makefile"),
        (
            "uv sync",
            "error: No `pyproject.toml` found in current directory or any parent directory",
            "no pyproject.toml",
        ),
        (
            "mvn test",
            "[ERROR] The goal requires a project to execute but there is no POM in this directory (/a).",
            "no pom.xml",
        ),
        ("docker compose up", "no configuration file provided: not found", "no compose.yaml"),
        ("cd api; ship", "cd: The directory 'api' does not exist", "cd to a relative path"),
        ("rake db", "rake aborted!\nNo Rakefile found (looking for: rakefile, Rakefile)", "no Rakefile"),
        (
            "cmake -S . -B out",
            'CMake Error: The source directory "/shop" does not appear to contain CMakeLists.txt.',
            "no CMakeLists.txt",
        ),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "wrong-directory", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("cd /srv/gone", "bash: cd: /srv/gone: No such file or directory"),
        ("make lint", 'return errors.New("not a git repository")'),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "wrong-directory"
