"""Whatever is around a step, applying a fix changes only its own bytes, and only once."""

from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._fixes import Located, corrected, describe, edits_for, is_safe
from dejavu.core._fixes.registry import KINDS
from dejavu.core._model.fixes import Fix
from dejavu.core._project.checkout import Checkout
from dejavu.core._shell import parse

# Each fix, with a step that it is for and what that becomes.
CASES = [
    (Fix("dialect", ("bsd-sed",)), "sed -i s/a/b/ f", "sed -i '' s/a/b/ f"),
    (Fix("spelling", (), ("python",), ("python3",)), "A=1 python  'a b.py'", "A=1 python3  'a b.py'"),
    (Fix("wrapper", ("*",), ("timeout",)), "timeout 5 make", "make"),
    (Fix("package-manager", ("dependencies",), ("npm",), ("pnpm",)), "npm i -D a", "pnpm add -D a"),
    (Fix("runner", (), ("pytest",), ("uv", "run", "pytest")), 'pytest -k "é"', 'uv run pytest -k "é"'),
    (Fix("toolchain", ("yarn",), (), ("nvm use",)), "yarn build", "nvm use && yarn build"),
    (Fix("no-wait", ("vitest",), (), ("--run",)), "vitest a.ts", "vitest --run a.ts"),
    (Fix("sign-off", ("git", "commit"), (), ("-s",)), "git commit -m 'a; b'", "git commit -s -m 'a; b'"),
    (Fix("flag", ("cargo", "test"), ("--lib",)), "cargo test --lib a", "cargo test a"),
    (Fix("flag-value", ("rg",), ("-t", "tsx"), ("-t", "ts")), "rg -t tsx a", "rg -t ts a"),
    (Fix("added-flag", ("go", "test"), (), ("-tags", "e2e")), "go test ./a", "go test -tags e2e ./a"),
    (Fix("field", ("gh", "pr", "view"), ("b",)), "gh pr view --json a,b", "gh pr view --json a"),
    (Fix("path", (), ("a.yml",), ("a.yaml",)), "cat 'a.yml'", "cat a.yaml"),
    (Fix("missing-operand", ("rg",), ("tests",)), "rg a tests src", "rg a src"),
    (Fix("trunk", ("git",), ("main",), ("master",)), "git diff main..a", "git diff master..a"),
    (Fix("task", ("make",), ("test",), ("check",)), "make test", "make check"),
    (Fix("folder", ("npm", "test"), (), ("web",)), "npm test", "(cd web && npm test)"),
    (Fix("variable", ("mypy",), (), ("PYTHONPATH=src",)), "mypy a", "PYTHONPATH=src mypy a"),
    (Fix("test-runner", (), ("pytest",), ("bin/test",)), "pytest a.py", "bin/test a.py"),
    (Fix("renamed-flag", ("ship",), ("--dry",), ("--dry-run",)), "ship --dry", "ship --dry-run"),
    (Fix("install", ("jq",), ("jq",), ("brew", "install", "jq")), "jq . a", "brew install jq && jq . a"),
    (Fix("added-wrapper", ("flutter",), (), ("fvm",)), "flutter test", "fvm flutter test"),
    (Fix("dropped-wrapper", ("pytest",), ("trim",)), "trim pytest -q", "pytest -q"),
    (Fix("cache", ("uv",), (), ("UV_CACHE_DIR=/tmp/uv",)), "uv run a", "UV_CACHE_DIR=/tmp/uv uv run a"),
    (Fix("ends-hang", ("make", "spec"), (), ("WATCH=0",)), "make spec", "make spec WATCH=0"),
    (Fix("path-prefix", (), ("shop",), ("src/shop",)), "cat shop/a.py", "cat src/shop/a.py"),
    (Fix("run-first", ("go", "test"), (), ("go generate",)), "go test", "go generate && go test"),
]
# The step is also mentioned where it is only text.
BEFORE = ["ls é && ", "true; ", "echo {quoted}\n", "# {step}\n", "cat <<'EOF'\n{step}\nEOF\n", "  ", "x='ü'; "]
AFTER = [" 2>&1", " | tail -3", " && echo {quoted}", "; echo $?", "  # {step}", "\ncat <<EOF\n{step}\nEOF"]
WORDS = st.text(st.sampled_from("ab -=/.*$`'\";&|()\né"), max_size=8) | st.sampled_from(
    sorted({word for fix, _, _ in CASES for word in (*fix.target, *fix.old, *fix.new)})
)


def apply(fix, line):
    script = parse(line)
    # As the engine does, with a fix held to the folder that it was learned in.
    steps = [Located(script, step, checkout=Checkout(None, "/shop")) for step in script.steps if step.directory == "."]
    return corrected(script, [edit for at in steps for edit in edits_for(fix, at) or ()])


@given(st.sampled_from(CASES), st.lists(st.sampled_from(BEFORE), max_size=3), st.sampled_from(["", *AFTER]))
def test_a_fix_changes_only_its_own_bytes_parses_and_applies_once(case, before, after):
    fix, step, expected = case
    start, end = ("".join(parts).format(step=step, quoted=repr(step.replace("'", ""))) for parts in (before, after))
    result = apply(fix, start + step + end)
    assert result == start + expected + end
    assert parse(result).parsed
    assert apply(fix, result) is None


def test_every_case_is_safe_and_right_by_itself():
    assert [(is_safe(fix), apply(fix, step)) for fix, step, _ in CASES] == [(True, line) for _, _, line in CASES]


@given(st.sampled_from(KINDS), *[st.lists(WORDS, max_size=3).map(tuple)] * 3, st.sampled_from(CASES))
def test_a_fix_from_a_file_is_refused_or_brings_in_no_step_of_its_own(kind, target, old, new, case):
    fix = Fix(kind.name, target, old, new)
    if is_safe(fix):
        assert describe(fix)
        result = apply(fix, case[1]) or case[1]
        assert (
            kind.is_preparation
            or kind.name == "run-first"
            or [step.role for step in parse(result).steps].count("main") == 1
        )
