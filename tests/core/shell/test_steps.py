import pytest

from dejavu.core._shell import parse, step_results


def test_each_word_has_its_bytes():
    line = """é=1; (cd 'a b' && X="ü" uv run pytest 2>&1 -q $a/$b.txt | tail); cat <<EOF >out\nx\nEOF"""
    data, steps = line.encode(), parse(line).steps
    assert [data[slice(*span)].decode() for span in steps[2].spans] == ["uv", "run", "pytest", "-q", "$a/$b.txt"]
    assert [data[slice(*span)].decode() for span in steps[2].assignment_spans] == ['X="ü"']
    assert data[slice(*steps[1].span)] == b"cd 'a b'"


@pytest.mark.parametrize("line", ["bash -c 'ls a'", "\x1b[0mls a", "ls a\r\n"])
def test_a_step_whose_bytes_are_not_the_lines_own_has_no_range(line):
    step = parse(line).steps[-1]
    assert (step.program, step.span, step.spans) == ("ls", None, ())


@pytest.mark.parametrize(
    ("line", "exited_zero", "blamed", "output", "expected"),
    [
        ("a && b", True, None, "", "worked, worked"),
        ("a; b", True, None, "", "unknown, worked"),
        ("a && b", False, None, "", "unknown, unknown"),
        ("cd x && b", False, None, "", "worked, failed"),
        ("a && b && c; d", True, 1, "", "worked, failed, never ran, worked"),
        ("a | tail && c", True, None, "", "unknown, worked, worked"),
        ("a || b && c", True, None, "", "unknown, unknown, worked"),
        ("a && (b; c) && d", False, 0, "", "failed, never ran, never ran, never ran"),
        ("! a && b", False, 1, "", "unknown, failed"),
        ("x && (cd api && V=1 pytest); echo $?; y", False, None, "3 passed", "worked, worked, worked, unknown, failed"),
        ("make gen && pytest | tail", True, None, "1 failed, 2 passed", "worked, failed, worked"),
        ("pytest a; pytest b; true", True, None, "2 passed", "unknown, unknown, worked"),
        ("ruff check | tail", True, None, "All checks passed!", "worked, worked"),
        ("a && bash -c 'b && c'", False, 2, "", "worked, unknown, failed, never ran"),
    ],
)
def test_each_step_has_a_result(line, exited_zero, blamed, output, expected):
    script = parse(line)
    step = None if blamed is None else script.steps[blamed]
    assert ", ".join(step_results(script, exited_zero=exited_zero, blamed=step, lines=[output])) == expected


HARMLESS = {
    "read": "ls -l; rg a b; git log -3; git branch -a; gh pr view 3; gh run list; docker ps; kubectl get pods;"
    " curl -sL http://a.test; sed -n 1p a; npm view a; gh api repos/a/b; go env",
    "test": "uv run pytest; npm test; npm run test:unit; cargo test; go test ./...; ./gradlew clean test; bin/test a;"
    " python manage.py test; python tests/runtests.py; bundle exec rspec; npm test -- --watchAll=false; mvn -pl a test",
    "lint": "ruff check; cargo clippy; go vet; make lint; mise run lint",
    "types": "mypy .; npx tsc --noEmit; pnpm typecheck; yarn check-types",
    "format": "cargo fmt --check; ruff format --check; npm run format:check; gofmt -l .",
    "build": "make; cargo build; npm run build",
}


@pytest.mark.parametrize(("job", "lines"), HARMLESS.items())
def test_known_reads_and_checks_change_nothing(job, lines):
    steps = parse(lines).steps
    assert {step.source: ("read" if step.reads else step.job, step.is_harmless) for step in steps} == {
        step.source: (job, True) for step in steps
    }


def test_all_else_is_taken_to_change_things():
    lines = (
        "ship list; ./migrate.py --dry-run; curl -X POST http://a.test; find . -exec rm {} +; sed -i s/a/b/ f; ls > f;"
        " npm ci; npm run list; npm run test:update; npx jest -u; pytest --snapshot-update; cargo fmt; ruff format;"
        " ruff check --fix; make test deploy; terraform test; nox -s release; docker build --push .; sudo ls; git push;"
        " git branch -D a; gh api -X DELETE a; python -c 'x'; npm audit fix; rake db:test:prepare; git push --dry-run;"
        " mvn deploy; awk '{system($1)}' f; docker run a pytest; git stash; vitest --watch; ./manage.py test_mail"
    )
    assert [step.source for step in parse(lines).steps if step.is_harmless] == []
