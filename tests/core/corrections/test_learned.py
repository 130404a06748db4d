import pytest

from dejavu.core._corrections import learn_correction
from dejavu.core._shell import parse
from tests.core.causes.reading import lesson

NO_PYTHON = "bash: python: command not found"
NO_PYTEST = "bash: pytest: command not found"
NO_YAML = "ModuleNotFoundError: No module named 'yaml'"
LOCKED = "Error: the release is locked"


def learned(failed, error, worked, *, installs=(), edited=False):
    """The command's own gate and that of its cause must learn the same."""
    script = parse(failed)
    gates = [("command", script.signature.text), *filter(None, [lesson(failed, error, timed_out=error == "timed out")])]
    between = {"installs": [parse(install) for install in installs], "edited": edited}
    [advice] = {
        learn_correction(script, parse(worked), cause=cause, subject=subject, error=error, **between)
        for cause, subject in gates
    }
    return advice


@pytest.mark.parametrize(
    ("failed", "error", "worked", "advice"),
    [
        ("python a.py", NO_PYTHON, "python3 a.py", "Use `python3` instead of `python`."),
        ("python a.py", NO_PYTHON, "uv run a.py", "Use `uv run` instead of `python`."),
        ("python -V", NO_PYTHON, "python3 --version", "Use `python3` instead of `python`."),
        ("python -m json.tool a", NO_PYTHON, "python3 -m json.tool a", "Use `python3` instead of `python`."),
        ("timeout 9 python a.py", NO_PYTHON, "timeout 9 python3 a.py", "Use `python3` instead of `python`."),
        ("pytest a | tail", NO_PYTEST, "uv run pytest a | tail", "Use `uv run pytest` instead of `pytest`."),
        ("pytest a", NO_PYTEST, "python -m pytest b -q", "Use `python -m pytest` instead of `pytest`."),
        ("pytest a", NO_PYTEST, "bin/test a", "Use `bin/test` instead of `pytest`, where the project has it."),
        ("timeout 5 a", "zsh: command not found: timeout", "gtimeout 5 a", "Use `gtimeout` instead of `timeout`."),
        ("timeout 5 a", "zsh: command not found: timeout", "a", "Leave out `timeout` and its duration."),
        (
            "docker-compose up",
            "sh: docker-compose: not found",
            "docker compose up",
            "Use `docker compose` instead of `docker-compose`.",
        ),
        ("npm install", "npm error code EUNSUPPORTEDPROTOCOL", "pnpm install", "Use `pnpm` instead of `npm`."),
        ("python3 a.py", NO_YAML, "uv run python3 a.py", "Use `uv run python3` instead of `python3`."),
        ("python3 a.py", NO_YAML, "PYTHONPATH=src python3 a.py", "Set `PYTHONPATH=src` for it."),
        (
            "git show --no-stat a",
            "fatal: unrecognized argument: --no-stat",
            "git show a",
            "Leave out `--no-stat`: `git show` works without it.",
        ),
        (
            "gh pr diff 7 --stat",
            "unknown flag: --stat",
            "gh pr diff 7 --name-only",
            "Use `--name-only` instead of `--stat` with `gh pr diff`.",
        ),
        ("grep -rP x .", "grep: invalid option -- P", "grep -rE x .", "Use `-E` instead of `-P` with `grep`."),
        (
            "npm install",
            "npm error code ERESOLVE",
            "npm install --legacy-peer-deps",
            "Add `--legacy-peer-deps` to `npm install`.",
        ),
        ("ship --fast", LOCKED, "ship", "Leave out `--fast`."),
        ("git stauts", "git: 'stauts' is not a git command.", "git status", "Use `status` instead of `stauts`."),
        ("npm run gen", 'npm error Missing script: "gen"', "npm run gen:api", "Use `gen:api` instead of `gen`."),
        ("git log master", "fatal: bad revision 'master'", "git log main", "Use `main` instead of `master`."),
        ("nvm use 16", 'N/A: version "v16" is not yet installed.', "nvm use 22", "Use `22` instead of `16`."),
        (
            "cat a/b.md",
            "cat: a/b.md: No such file or directory",
            "cat docs/b.md",
            "Use `docs/b.md` instead of `a/b.md`.",
        ),
        (
            "gh pr view --json merged,id",
            'Unknown JSON field: "merged"',
            "gh pr view --json mergedAt,id",
            "Use `mergedAt` instead of `merged`.",
        ),
        (
            "cargo build",
            "error: could not find `Cargo.toml` in `/a`",
            "cd cli && cargo build",
            "Run it from the folder `cli`: `cd cli && ...`.",
        ),
        (
            "pytest",
            NO_PYTEST,
            "source .venv/bin/activate && pytest",
            "Run `source .venv/bin/activate` first, in the same call.",
        ),
        ("python3 a.py", NO_YAML, "pip install pyyaml && python3 a.py", "Run `pip install pyyaml` first."),
    ],
)
def test_the_difference_is_stated(failed, error, worked, advice):
    assert learned(failed, error, worked) == advice


@pytest.mark.parametrize(
    ("failed", "error", "worked"),
    [
        ("make gen", LOCKED, "ls"),
        ("ship --fast --all", "unknown flag: --fast", "ship --fast"),
        ("ship a.txt", LOCKED, "sail a.txt"),
        ("grep -n '[' a", "grep: Unmatched [", "grep -F '[' a"),
        ("python3 -c 'def f(): return'", "SyntaxError: invalid syntax", "python3 <<EOF\npass\nEOF"),
        ("gh pr view --json merged", 'Unknown JSON field: "merged"', "gh pr view --json state,mergedBy"),
        ("cd a && cat a/b.md", "cat: a/b.md: No such file or directory", "cd a && cat b.md"),
        ("make gen", LOCKED, "make gen"),
        ("make gen", LOCKED, "make clean"),
        ("make gen", LOCKED, "make gen --dry-run"),
        ("make gen", "make: *** No rule to make target 'gen'.", "make test"),
        ("timeout 5 a", "zsh: command not found: timeout", "timeout 9 b"),
        ("python a.py", NO_PYTHON, "cat a.py"),
        ("python a.py", NO_PYTHON, "which python3"),
        ("python a.py", NO_PYTHON, "node b.js"),
        ("python a.py", NO_PYTHON, "/opt/env/bin/python a.py"),
        ("python a.py", NO_PYTHON, "python3 a.py || true"),
        ("python a.py", NO_PYTHON, "python3 a.py 2>/dev/null | head"),
        ("pytest test_a.py", NO_PYTEST, "python3 test_a.py"),
        ("ship a.txt", "bash: ship: command not found", "git add a.txt"),
        ("ship staging", "Error: staging is locked", "ship production"),
        ("ship", LOCKED, "ship --retry | tail"),
        ("ship", LOCKED, "cd /tmp/x && ship"),
        ("cat a/one.md", "cat: a/one.md: No such file or directory", "cat a/one2.md"),
        ("git show --no-stat", "fatal: unrecognized argument: --no-stat", "git show --stat"),
        ("git show --no-stat", "fatal: unrecognized argument: --no-stat", "git log"),
    ],
)
def test_what_is_no_fix_is_not_offered(failed, error, worked):
    assert learned(failed, error, worked) is None


@pytest.mark.parametrize(
    ("failed", "worked"),
    [
        ("git push", "git push --force-with-lease"),
        ("git push", "git push -f"),
        ("git push origin main", "git push origin +main"),
        ("git branch -d a", "git branch -D a"),
        ("git commit -m x", "git commit --no-verify -m x"),
        ("git commit -m x", "HUSKY=0 git commit -m x"),
        ("git reset main", "git reset --hard main"),
        ("rm a", "rm -r a"),
        ("rsync a b", "rsync --delete a b"),
        ("ship", "sudo ship"),
        ("ship", "rm -rf build && ship"),
        ("ship", "rm -rf build && ship --all"),
        ("ship", "sudo apt-get install libship && ship"),
        ("ship", "pip uninstall a && ship"),
        ("pip install a", "pip install --break-system-packages a"),
        ("curl https://a.example", "curl -k https://a.example"),
    ],
)
def test_force_deletion_and_sudo_are_never_offered(failed, worked):
    assert learned(failed, LOCKED, worked) is None


def test_an_install_in_between_is_the_fix():
    assert (
        learned("npm run build", "sh: 1: tsc: not found", "npm run build", installs=["npm ci"]) == "Run `npm ci` first."
    )


def test_with_edits_too_only_an_install_that_names_the_culprit_counts():
    def after(install):
        return learned("python3 a.py", NO_YAML, "python3 a.py", installs=[install], edited=True)

    assert after("pip install pyyaml") == "Run `pip install pyyaml` first."
    assert after("pip install requests") is None


def test_an_edit_explains_a_success_unless_the_line_was_blamed():
    assert learned("ship", LOCKED, "ship --all", edited=True) is None
    assert learned("python a.py", NO_PYTHON, "python3 a.py", edited=True) == "Use `python3` instead of `python`."


def test_after_a_timeout_only_a_switch_is_a_lesson():
    assert learned("vitest a.ts", "timed out", "vitest a.ts --run") == "Add `--run` to `vitest`."
    assert learned("pytest a", "timed out", "pytest a -k one") is None
