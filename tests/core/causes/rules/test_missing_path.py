import pytest

from tests.core.causes.reading import assert_recognised, behind_pipe, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("ls docs/", "ls: cannot access 'docs/': No such file or directory", "docs"),
        ("ls /home/ana/shop/docs", "ls: /home/ana/shop/docs: No such file or directory", "<path>/docs"),
        ("rg x src tests", "rg: tests: No such file or directory (os error 2)", "tests"),
        ("sed -n 1p a.go", "sed: can't read a.go: No such file or directory", "a.go"),
        ("wc -l a.go", "wc: a.go: open: No such file or directory", "a.go"),
        ("head a.md", "head: cannot open 'a.md' for reading: No such file or directory", "a.md"),
        ("target/debug/app", "zsh:1: no such file or directory: target/debug/app", "target/debug/app"),
        ("./run.sh", "bash: line 1: ./run.sh: No such file or directory", "run.sh"),
        ("./run.sh", "sh: 1: ./run.sh: not found", "run.sh"),
        ("ship < nofile", "dash: 1: cannot open nofile: No such file", "nofile"),
        (
            "python3 no.py",
            "python3: can't open file '/home/ana/shop/no.py': [Errno 2] No such file or directory",
            "no.py",
        ),
        ("python3 a.py", "FileNotFoundError: [Errno 2] No such file or directory: 'data/in.csv'", "data/in.csv"),
        ("node gone.js", "Error: Cannot find module '/app/gone.js'", "gone.js"),
        ("node a.js", "Error: ENOENT: no such file or directory, open 'out/a.json'", "out/a.json"),
        ("pytest tests/gone.py", "ERROR: file or directory not found: tests/gone.py", "tests/gone.py"),
        ("go run nofile.go", "stat nofile.go: no such file or directory", "nofile.go"),
        ("go build ./nodir", "stat /home/ana/p/nodir: directory not found", "nodir"),
        ("java -jar no.jar", "Error: Unable to access jarfile no.jar", "no.jar"),
        ("git add nope", "fatal: pathspec 'nope' did not match any files", "nope"),
        ("Get-Content nofile", "Get-Content: Cannot find path 'C:\\shop\\nofile' because it does not exist.", "nofile"),
        ("ship a.json", "open a.json: The system cannot find the file specified.", "a.json"),
        ("ruby gone.rb", "ruby: No such file or directory -- gone.rb (LoadError)", "gone.rb"),
        ("tar xzf a.tgz", "tar (child): a.tgz: Cannot open: No such file or directory", "a.tgz"),
        ("mypy gone.py", "gone.py: error: Cannot read file: No such file or directory", "gone.py"),
        ("file -E a", "a: ERROR: cannot stat `a' (No such file or directory)", "a"),
        ("javac Gone.java", "error: file not found: Gone.java", "Gone.java"),
        ("tsc -p gone", "error TS5058: The specified path does not exist: 'gone'.", "gone"),
        ("tsc gone.ts", "error TS6053: File 'gone.ts' not found.", "gone.ts"),
        ("cargo run --manifest-path x/a.toml", "error: manifest path `x/a.toml` does not exist", "x/a.toml"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "missing-path", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("ls a", "ls: cannot open directory 'a': Permission denied"),
        ("ship", "ship: cannot start process: No such file or directory"),
        ("pytest", "FAILED test_a.py::test_no_such_file"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "missing-path"


def test_the_path_is_kept_as_the_command_would_resolve_it():
    found = finding("cd api && python3 no.py", "python3: can't open file '/shop/api/no.py': [Errno 2] No such file")
    assert (found.needs_path, found.blamed.directory, found.portable) == ("no.py", "api", False)


def test_searching_a_log_for_a_file_name_is_no_failure():
    assert behind_pipe("grep conf.py ci.log", "cat: docs/conf.py: No such file or directory") is None


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("psql -l", 'psql: error: connection to server on socket "/run/a" failed: No such file or directory'),
        ("openssl x509 -in a.pem", "40:error:80000002:system library:file_open:No such file or directory:a.c:266"),
        ("ship", "ship: No such file or directory (while starting)"),
        ("git show main:a.txt", "fatal: path 'a.txt' does not exist in 'main'"),
        ("ship", "error: path `a.b` does not exist"),
    ],
)
def test_prose_and_the_programs_own_name_are_no_path(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "missing-path"
