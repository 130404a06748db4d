import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dejavu import recall
from dejavu.recall._jsonl import indented
from tests.recall.memory import feedback, impression

SCAN, LINT, REPORT = "deja-vu-scan-memory", "deja-vu-lint-memory", "deja-vu-feedback-report"


@pytest.fixture
def script(sandbox, memory):
    return lambda name, *words, **options: sandbox.run(sandbox.scripts / name, *words, cwd=memory.project, **options)


@pytest.mark.parametrize(
    ("name", "words", "command"), [(SCAN, ["queue", "--force"], "scan"), (LINT, [], "lint"), (REPORT, [], "report")]
)
def test_script_command_and_library_agree(script, memory, name, words, command):
    memory.feedback(feedback(created="today"))
    expected = getattr(recall, command)(*filter(None, [" ".join(words)]), memory.root)
    words = [*words, "--memory-root", memory.root]
    assert json.loads(script(name, *words).stdout) == expected
    assert json.loads(script("dejavu", "recall", command, *words).stdout) == expected


@pytest.mark.parametrize(
    ("words", "level"),
    [
        (["queue"], "strong"),
        (["--memory-root=elsewhere", "queue"], "not_initialized"),
        (["--memory-root", "elsewhere", "--file", "memory/impressions.jsonl", "queue"], "strong"),
        (["--", "--help", "queue"], "weak"),
    ],
)
def test_scan_options(script, words, level):
    assert json.loads(script(SCAN, *words).stdout)["level"] == level


@pytest.mark.parametrize("words", [[SCAN], [SCAN, " "], [SCAN, "queue", "--file"], [LINT, "stray"], [REPORT, "--oops"]])
def test_misuse_gives_usage_and_exit_2(script, words):
    done = script(*words, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"usage: {words[0]}")


def test_help(script):
    assert script(SCAN, "--help").stdout.startswith(f"usage: {SCAN}")


@pytest.mark.parametrize("words", [[LINT], ["dejavu", "recall", "lint", "--json"]])
def test_a_lint_error_is_exit_1(script, memory, words):
    memory.index(b"{oops")
    done = script(*words, check=False)
    assert (done.returncode, json.loads(done.stdout)["error_count"]) == (1, 1)


def test_an_unreadable_index_is_one_line_of_error(script):
    done = script(SCAN, "--file", "memory", "queue", check=False)
    assert (done.returncode, done.stderr) == (1, "error: [Errno 22] Not a regular file: 'memory'\n")


def test_any_title_is_printed_in_any_locale(script, memory):
    memory.index(impression(title="翻訳 \ud800"))
    done = script(SCAN, "queue", env={"PYTHONIOENCODING": "ascii"})
    assert json.loads(done.stdout)["matches"][0]["title"] == "翻訳 \ud800"


SCALARS = st.booleans() | st.integers() | st.floats(0, 1) | st.text()


@given(st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8))
def test_results_are_printed_as_the_json_module_would(value):
    assert indented(value) == json.dumps(value, indent=2, ensure_ascii=False)


def test_large_output_survives_a_pipe_and_a_reader_that_leaves(script, sandbox, memory):
    memory.index(*[b"{oops"] * 5_000)
    assert len(json.loads(script(SCAN, "queue").stdout)["diagnostics"]) == 5_000
    command = [sandbox.scripts / SCAN, "queue"]
    with subprocess.Popen(
        command, cwd=memory.project, env=sandbox.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as scan:
        scan.stdout.close()
        assert scan.stderr.read() == b""


def test_the_scan_imports_nothing_slow(sandbox, memory):
    program = """
import os, sys
loaded = set(sys.modules)
from dejavu.recall._scripts import scan
scan()
print(*set(sys.modules) - loaded, file=sys.stderr)
"""
    imported = sandbox.run(sys.executable, "-c", program, "queue", cwd=memory.project).stderr.split()
    assert "dejavu.recall._scan" in imported
    assert {name for name in imported if not name.startswith("dejavu.recall")} <= {
        "__future__",
        "_json",
        "dejavu",
        "errno",
        "gc",
    }
