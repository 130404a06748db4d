import pytest

from dejavu.core._shell import parse


def only(line):
    (command,) = parse(line).main
    return command


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("timeout -k 5 9s uv run --with x python -X dev -m pytest -q", "pytest -q"),
        ("sudo -u web env -u A B=1 nice -n 5 ship x", "ship x"),
        ("npx -y -p typescript tsc", "tsc"),
        ("pnpm -F web exec eslint .", "eslint ."),
        ("mise x node@20 -- node a.js", "node a.js"),
        ("conda run -n py python a.py", "python a.py"),
        ("uv tool run ruff", "ruff"),
        ("/usr/bin/python3.12 -m pip list", "pip list"),
        ("python a.py -m x", "python a.py -m x"),
        ("uv pip install run", "uv pip install run"),
        ("npm run exec", "npm run exec"),
        ("command -v ship", "command -v ship"),
        ("env", "env"),
    ],
)
def test_wrappers_are_looked_through(line, words):
    assert only(line).words == tuple(words.split())


@pytest.mark.parametrize(
    ("line", "subcommand"),
    [
        ("gh pr view 7", "pr view"),
        ("gh api repos/x/y", "api"),
        ("git -C api -c a=b log main", "log"),
        ("git stash pop", "stash pop"),
        ("git stash -m wip", "stash"),
        ("docker compose -f a.yml up web", "compose up"),
        ("npm run test:ci", "run test:ci"),
        ("pnpm -F web lint", "lint"),
        ("yarn workspace web build", "build"),
        ("cargo +nightly fmt", "fmt"),
        ("make -j 4 -C sub A=1 dist", "dist"),
        ("frob sync now", "sync"),
        ("frob --name value", ""),
        ("frob a.txt", ""),
        ("grep todo src", ""),
        ("python script", ""),
    ],
)
def test_subcommand(line, subcommand):
    assert only(line).subcommand == tuple(subcommand.split())


@pytest.mark.parametrize(
    "line",
    [
        *("rg TODO", "git grep x", "ls src", "cat a", "sed -n 1p a", "[ -f a ]", "which ship", "command -v ship"),
        *("Test-Path x", "get-childitem", "findstr.exe x a", "curl -sf localhost/health", "ship --help"),
        *("pytest | tail -8", "pytest |& tee log", "pytest | Select-Object -Last 8", "pytest > out.txt"),
        *("cd api && mypy .", "CI=1 jest", '$env:A="1"; Start-Sleep 2; jest', "ruff check . && mypy ."),
        *('cmd /c "pytest"', 'pwsh -Command "rg x"', "bash -c 'cd a && pytest'", "time pytest", "sudo -E pytest"),
        *("uv run pytest", "python -m pytest", "timeout 60 pytest", "npx tsc@5", ".venv/bin/pytest", "mypy $(cat l)"),
        *("npm test", "npm run build:release", "pnpm -F web lint", "yarn tsc", "bun run check-types", "node --test"),
        *("make", "make check", "make -j 4 clean all", "mise run test:ci", "./gradlew :app:testDebugUnitTest"),
        *("tests/runtests.py admin", "python3 tests/runtests.py", "python test_a.py", "python manage.py test"),
        *("go vet ./...", "go build ./...", "cargo clippy", "cargo fmt --check", "black --check .", "gofmt -l ."),
        *("git status", "git diff --exit-code", "git branch", "git config user.name", "git stash list"),
        *("gh pr checks 7", "gh run watch", "gh api repos/x/y", "systemctl status x", "docker compose ps"),
        *("docker compose exec web pytest", "node e2e-test.ts", "grep -e --fix a", "eslint --fix ."),
    ],
)
def test_diagnostics(line):
    assert parse(line).diagnostic


@pytest.mark.parametrize(
    "line",
    [
        *("mkdir diff", "./tsc-wrap.sh", "(ship && rg ok log)", "ship | grep ok", "ship pytest.ini", "cd test"),
        *("make deploy", "make nope", "make -j deploy", "make test deploy", "make clean", "./build.sh"),
        *("npm run deploy", "npm run build-and-deploy", "npm ci", "npm install jest", "pip install pytest"),
        *("git push", "git checkout test", "git branch -d test", "git config user.name Ana", "git stash"),
        *("gh pr merge 7", "gh api -X DELETE repos/x/y", "systemctl start x", "docker run --name test app"),
        *("python a.py", "python -c 'import pytest'", "go run ./cmd/ship", "bash -c 'ship; pytest'", "black ."),
        *("sed -i s/a/b/ f", "cat > f <<EOF\nx\nEOF", "find . -delete", "echo hi", ""),
    ],
)
def test_not_diagnostics(line):
    assert not parse(line).diagnostic


@pytest.mark.parametrize(
    ("change", "line"),
    [
        *(("install", line) for line in ("npm i", "yarn", "pnpm add x", "uv sync", "uv pip install x", "go mod tidy")),
        *(("install", line) for line in ("python3 -m pip install x", "sudo apt-get -y install jq", "sh -c 'npm ci'")),
        *(("edit", line) for line in ("mv a b", "rm a", "mkdir a", "chmod +x a", "patch -p1", "Remove-Item a")),
        *(("edit", line) for line in ("git checkout a", "git pull", "git stash pop", "tar xf a.tar", "gen > a.go")),
        *(("edit", line) for line in ("ruff format", "ruff check --fix", "prettier -w .", "npm run fmt", "black .")),
        *(("edit", line) for line in ("go generate ./...", "npx prisma generate", "perl -pi -e s/a/b/ f")),
        *((None, line) for line in ("ship", "ship >/dev/null", "ship > run.log", "ship 2> errors", "tee run.log")),
        *((None, line) for line in ("pytest > out.txt", "sed s/i/j/ f", "git branch", "git stash list", "git push")),
        *((None, line) for line in ("ruff format --check", "npm run format:check", "pip install --dry-run x")),
    ],
)
def test_change(change, line):
    assert only(line).change == change


@pytest.mark.parametrize(
    ("line", "writes"),
    [
        ("cat > a.py <<EOF\nx\nEOF", ["a.py"]),
        ("cat <<EOF >> a.py\nx\nEOF", ["a.py"]),
        ("> a", ["a"]),
        ("tee -a a b", ["a", "b"]),
        ("cp -r a b", ["b"]),
        ("sed -i '' s/a/b/ a b", ["a", "b"]),
        ("Set-Content -Path a.py -Value x", ["a.py"]),
        ("ship < a 2>&1 >/dev/null 2>NUL", []),
    ],
)
def test_writes(line, writes):
    assert list(only(line).writes) == writes
