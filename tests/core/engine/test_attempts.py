"""Calls that share a pattern with a failing one, and differ from it in a way that may be the fix."""

import pytest

from dejavu.core import Outcome

NO_PYTHON = "bash: python: command not found"


@pytest.mark.parametrize(
    ("gated", "error", "fix"),
    [
        ("export LEVEL=16 && ship", "error: frozen", "export LEVEL=22 && ship"),
        ("export TOKEN=aaa111 && ship", "error: frozen", "export TOKEN=bbb222 && ship"),
        ("source /a/env && ship", "error: frozen", "source /b/env && ship"),
        ("cd $A && ./ship", "error: frozen", "cd $B && ./ship"),
        ("ship", "error: no terminal", "yes | ship"),
        ("ship", "error: frozen", "MODE=x bash -c ship"),
        ("ship", "error: frozen", "brew install ship && ship"),
        ("ship $FILE", "error: too many arguments", 'ship "$FILE"'),
        ("ship", "error: ship.toml not found", "cd app && ship"),
        ("./run.sh", "bash: ./run.sh: Permission denied", "chmod +x ./run.sh && ./run.sh"),
        ("ship > /etc/out", "bash: /etc/out: Permission denied", "ship > out.txt"),
        ("ship | jq .a", "jq: error: cannot index", "ship | jq .b"),
        ("ship | grep ok", "", "ship"),
        ("cd nope && ship", "bash: cd: nope: No such file or directory", "ship"),
        ("gen && ship", "The token '&&' is not a valid statement separator in this version.", "gen; ship"),
        ("python a.py", NO_PYTHON, "conda activate ml && python a.py"),
        ("python a.py", NO_PYTHON, 'eval "$(pyenv init -)" && python a.py'),
        ("python a.py", NO_PYTHON, "./setup.sh && python a.py"),
        ("go mod tdy", "go mod: unknown command\nRun 'go help mod' for usage.", "go mod tidy"),
        ("git commit --no-pager", "error: unknown option `no-pager'", "git --no-pager commit"),
        ("git pull -C api", "error: unknown switch `C'", "git -C api pull"),
        ("docker compose up -d -f a.yml", "unknown shorthand flag: 'f' in -f", "docker compose -f a.yml up -d"),
        ("cargo --release install", "error: unexpected argument '--release' found", "cargo install --release"),
        ("terraform apply -chdir=a", "flag provided but not defined: -chdir", "terraform -chdir=a apply"),
        ("docker run app --rm", "error: unknown option '--rm'", "docker run --rm app"),
        ("docker run app --fast", "error: unknown option '--fast'", "docker run other --fast"),
        ("java -jar a.jar -Xmx1g", "Unknown option: '-Xmx1g'", "java -Xmx1g -jar a.jar"),
        ("java -jar a.jar --fast", "Unknown option: '--fast'", "java -jar b.jar --fast"),
        ("ruby a.rb --fast", "invalid option: --fast (OptionParser::InvalidOption)", "ruby b.rb --fast"),
        ("python3 -u a.py --fast", "a.py: error: unrecognized arguments: --fast", "python3 -u b.py --fast"),
        ("go run ./cmd/a -fast", "flag provided but not defined: -fast", "go run ./cmd/b -fast"),
        ("ssh web ship --fast", "unknown flag: --fast", "ssh db ship --fast"),
        ("pnpm -F web gen --fast", "error: unknown option '--fast'", "pnpm -F api gen --fast"),
        ("dotnet a.dll --fast", "unknown flag: --fast", "dotnet b.dll --fast"),
        ("pwsh a.ps1 -Fast", "A parameter cannot be found that matches parameter name 'Fast'.", "pwsh b.ps1 -Fast"),
        ("python3 a.py add --fast", "a.py: error: unrecognized arguments: --fast", "python3 a.py remove --fast"),
        ("ship -v add --force", "unknown flag: --force", "ship -v remove --force"),
        ("ship db add --force", "unknown flag: --force", "ship db remove --force"),
        ("kubectl create secret generic a --cert c", "unknown flag: --cert", "kubectl create secret tls a --cert c"),
        ("git commit --amend=yes", "error: unknown option `amend=yes'", "git commit --amend"),
        ("ship --mode=fast", "error: unsupported option '--mode=fast'", "ship --mode=safe"),
        ("ship --mode fast", "invalid option --mode: must be safe or slow", "ship --mode safe"),
    ],
)
def test_a_mended_line_runs_and_the_failing_one_does_not(world, gated, error, fix):
    world.promote(gated, error=error)
    assert world.attempt(fix, "a").action == "none"
    assert world.attempt(gated, "b").action == "deny"


@pytest.mark.parametrize(
    ("template", "error", "code"),
    [
        ("docker run node:{}", "error: unsupported engine", 1),
        ("timeout {} ship", "", 124),
        ('ssh build "python job{}.py"', NO_PYTHON, 127),
    ],
)
def test_a_version_a_time_limit_or_a_blamed_text_is_denied_only_as_it_failed(world, template, error, code):
    for session, value in (("one", 14), ("one", 15), ("two", 16)):
        world.fail(template.format(value), session, error=error, code=code)
    assert world.attempt(template.format(22), "a").action == "none"
    assert world.attempt(template.format(15), "b").action == "deny"


@pytest.mark.parametrize(
    ("template", "values", "new"),
    [
        ("pip install {} --fast", "aaa", "pip install -q b --fast"),
        ("git -C {} commit --fast", "aaa", "git commit -m 'Fix it' --fast"),
        ("gh pr merge {} --fast", "777", "gh pr merge --fast 8"),
        ("ship send {} --fast", "aab", "ship send c --fast"),
        ("ship send --fast {}", "aaa", "ship send src/b.txt --fast"),
        ("java -jar a.jar {}.txt --fast", "aaa", "java -jar a.jar b.txt --fast"),
        ("python3 a.py {} --fast", "aab", "python3 a.py c --fast"),
    ],
)
def test_an_unknown_flag_is_denied_whatever_it_is_to_work_on(world, template, values, new):
    for session, value in zip("aab", values, strict=True):
        world.fail(template.format(value), session, error="unknown flag: --fast")
    assert world.attempt(new).action == "deny"


def test_a_slow_build_that_the_host_timed_out_is_noted_and_never_denied(world):
    said = [world.report(Outcome("failure", timed_out=True), "npm run build", session) for session in "ab"]
    assert "longer timeout" in said[-1].message
    assert world.attempt("npm run build").action == "none"


@pytest.mark.parametrize(
    ("gated", "error", "fix", "advice"),
    [
        ("npm run dev", 'npm error Missing script: "dev"', "cd web && npm run dev", "`dev` is not defined here"),
        ("git pull -C api", "error: unknown switch `C'", "git -C api pull", "`git pull --help`"),
        ("ship db add --all", "unknown flag: --all", "ship db remove --all", "`ship db --help`"),
        ("ship --mode=fast", "unsupported option --mode=fast", "ship --mode=safe", "`ship --help`"),
        ("pip install a", "bash: pip: command not found", "pip3 install a", "`pip3` instead of `pip`"),
        ("python a.py", NO_PYTHON, "source env/bin/activate && python a.py", "RUN: source env/bin/activate && p"),
    ],
)
def test_the_fix_working_does_not_disarm_the_gate(world, gated, error, fix, advice):
    (world.project / "env/bin").mkdir(parents=True)
    (world.project / "env/bin/activate").touch()
    for session in "aab":
        world.fail(gated, session, error=error)
        world.succeed(fix, session)
    reminder = world.attempt(gated)
    assert reminder.action == "deny"
    assert advice in reminder.message


@pytest.mark.parametrize("line", ["./unfreeze.sh && ship --job 7", "ship --job 8"])
def test_a_success_that_may_hold_for_the_gated_call_leaves_it_at_a_note(world, line):
    world.promote("ship --job 7")
    world.succeed(line)
    assert world.attempt("ship --job 7", "next").action == "none"


def test_a_lost_exit_status_does_not_heal_a_silent_failure(world):
    key = world.promote("ship", error="")
    for _ in range(3):
        world.succeed("ship; echo $?", output="1")
    assert world.status(key) == "blocking"


@pytest.mark.parametrize(
    "errors",
    [
        [f"Error: deployment dpl_{id_} failed" for id_ in ("cv755B9kk0qa", "9uFwHGhbvAxC", "Zp41mmTq8rLw")],
        [f"AccessDenied, RequestId: {id_}" for id_ in ("EEW6FHSP72GYSM2P", "Q8XK2MZ7PLT0WNVR", "7HJS9QWT3KZP1XNM")],
        [f"{day} 10:11:12 UTC 2026 error: denied" for day in ("Mon Jan 5", "Tue Jan 6", "Sun Feb 1")],
        [f"error: pod api-7d9f8b6c5-{suffix} is not ready" for suffix in ("evvkc", "x2kqz", "p9mtw")],
        [f"error: gave up after {time}" for time in ("1m38s", "2m4s", "1m59s")],
    ],
)
def test_ids_and_time_stamps_do_not_make_an_error_another(world, errors):
    for session, error in zip("aab", errors, strict=True):
        world.fail("./deploy.sh", session, error=error)
    assert world.attempt("./deploy.sh").action == "deny"


def test_error_codes_do(world):
    for session, code in zip("aab", ("P1001", "P2002", "P3009"), strict=True):
        world.fail("./deploy.sh", session, error=f"Error: {code}")
    assert world.attempt("./deploy.sh").action == "none"


def test_a_file_has_one_key_by_absolute_and_by_relative_path(world):
    in_full = f"{world.project}/bin/ship {world.project}/site.toml"
    for session, line in zip("aab", (in_full, "./bin/ship site.toml", in_full), strict=True):
        world.fail(line, session)
    assert [gate.pattern.text for gate in world.commands()] == ["./bin/ship site.toml"]
    assert world.attempt(in_full, "c").action == "deny"
    assert world.attempt(f"cd {world.project} && ./bin/ship site.toml", "d").action == "deny"


def test_a_line_that_leaves_a_file_behind_is_blocked_too(world):
    world.promote("touch started && ship")
    world.block("touch started && ship")
    assert world.attempt("touch started && ship").action == "deny"


@pytest.mark.parametrize("step", ["docker compose up -d db", "aws sso login", "brew services start postgresql"])
def test_starting_a_service_or_logging_in_lifts_a_block(world, step):
    world.promote("ship")
    world.block("ship")
    world.succeed(step)
    assert world.attempt("ship").action == "none"


def test_an_override_is_logged_once_whether_or_not_its_outcome_comes(world):
    world.promote("ship")
    call = world.call("ship # dejavu:proceed")
    assert [world.keeper.before(call).action for _ in range(2)] == ["none", "none"]
    assert len(world.events("override")) == 1


def test_a_closed_pipe_is_no_failure(world):
    world.promote("ship | head -1", error="", code=141)
    assert world.gates() == []


@pytest.mark.parametrize(
    ("line", "error", "secret"),
    [
        ("ship --token hunter2abc", "error: hunter2abc was refused", "hunter2"),
        ("ship --token=hunter2abc", "error: invalid option --token=hunter2abc", "hunter2"),
        ("ssh samira@prod", "samira@prod: Permission denied (password).", "samira"),
        ("redis-cli -a hunter2 ping", "error: refused", "hunter2"),
        ("echo hunter2 | docker login --password-stdin", "error: refused", "hunter2"),
        ("ship prod", "-----BEGIN RSA PRIVATE " + "KEY-----\n" + "hunter2A" * 8, "hunter2"),
        ("openssl rsa -passin pass:hunter2", "error: refused", "hunter2"),
        ("login AKIA" + "X" * 16 + " " + "hunter2/" * 5, "error: refused", "hunter2"),
    ],
)
def test_a_secret_reaches_no_file(world, line, error, secret):
    world.promote(line, error=error)
    files = [path for path in world.sandbox.root.rglob("*") if path.is_file()]
    assert world.gates()
    assert [path.name for path in files if secret.encode() in path.read_bytes()] == []


def test_a_home_folder_does_not_give_away_its_owner(world):
    world.promote("cat /home/samira", error="cat: /home/samira: Permission denied")
    assert "samira" not in world.file.read_text()


@pytest.mark.parametrize(
    ("failed", "error", "worked"),
    [
        ("ship", "error: frozen", "ship --verbose"),
        ("ship", "error: frozen", "ship --dry-run=client"),
        ("ship", "error: frozen", "DRY_RUN=1 ship"),
        ("ship --prod", "error: frozen", "ship --staging"),
        ("ship --dry-run", "error: frozen", "ship"),
        ("ship a --dry-run", "error: unknown option --dry-run", "ship a"),
        ("git push", "error: rejected", "git push --mirror"),
        ("git switch x", "error: local changes", "git switch --discard-changes x"),
        ("git checkout x", "error: local changes", "git checkout -B x"),
        ("git rebase --continue", "error: conflict", "git rebase --abort"),
        ("terraform apply", "Error: locked", "terraform apply -lock=false"),
        ("terraform apply", "Error: locked", "terraform apply -destroy"),
        ("docker compose down", "error: in use", "docker compose down --volumes"),
        ("npm run db", 'npm error Missing script: "db"', "npm run db:reset"),
        ("make deploy-prod", "make: *** No rule to make target 'deploy-prod'.  Stop.", "make deploy-dev"),
        ("kill 123", "kill: (123) - No such process", "kill 456"),
        ("trash a.txt", "bash: trash: command not found", "unlink a.txt"),
        ("frob start", "bash: frob: command not found", "npm start"),
    ],
)
def test_a_harmful_evasive_or_unrelated_success_is_no_advice(world, failed, error, worked):
    world.fail(failed, error=error, code=2)
    world.succeed(worked)
    assert {gate.correction.author for gate in world.gates()} == {"default"}
