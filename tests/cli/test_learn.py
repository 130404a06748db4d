import re

import pytest

from tests.adapters import sample_history, write_history

WITH_HISTORY = ("claude", "codex", "copilot", "crush", "gemini", "opencode")


@pytest.fixture
def history(sandbox):
    """The captured session of each host, kept from expiring however long ago it was captured."""
    sandbox.env |= {"DEJAVU_TTL_DAYS": "36500", "DEJAVU_NOISE_TTL_DAYS": "36500"}
    return [write_history(host, sandbox.home, project=sandbox.project) for host in WITH_HISTORY]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_mistakes_of_six_hosts_are_added_up_once(sandbox, history):
    before = files(sandbox.home)
    report = sandbox.dejavu_json("learn")
    assert report["hosts"] == {"claude": 9, "codex": 13, "copilot": 8, "crush": 7, "gemini": 9, "opencode": 7}
    [mistake] = [each for each in report["mistakes"] if each["pattern"] == "missing program: nosuchcmd"]
    assert (mistake["status"], mistake["failures"], mistake["project"]) == ("blocking", 3, str(sandbox.project))
    again = sandbox.dejavu_json("learn")
    assert (again["calls"], again["unchanged"], again["mistakes"]) == (0, 6, report["mistakes"])
    after = files(sandbox.home)
    assert {
        path: data for path, data in after.items() if "dejavu" not in path.relative_to(sandbox.home).parts
    } == before


def test_a_dry_run_tells_what_it_skipped_and_the_fixes_and_writes_nothing(sandbox, history):
    history[0].write_text(sample_history("claude") + '{"type": "user", "mess', encoding="utf-8")
    before = files(sandbox.root)
    shown = sandbox.dejavu("learn", "--dry-run").stdout
    assert shown.startswith("Would learn from 53 calls in 6 transcripts")
    assert f"Skipped 1 record: cut off or damaged. The first is {history[0]}: line 33\n" in shown
    assert re.search(r"missing program: nosuchcmd\n +Fix: none known yet", shown)
    assert files(sandbox.root) == before


@pytest.mark.parametrize(("since", "calls"), [("2026-01-01", 9), ("0d", 0)])
def test_one_host_since_a_time(sandbox, history, since, calls):
    report = sandbox.dejavu_json("learn", "--host", "claude", "--since", since)
    assert (report["transcripts"], report["calls"]) == (1, calls)


def test_without_history_it_says_so(sandbox):
    assert sandbox.dejavu("learn").stdout.startswith("No history was found.")


@pytest.mark.parametrize(
    ("option", "code", "advice"),
    [("--since=soon", 2, "30d"), ("--host=vi", 1, "claude, codex"), ("--host=cursor", 1, "through its hooks")],
)
def test_a_bad_option_is_explained(sandbox, option, code, advice):
    done = sandbox.dejavu("learn", option, check=False)
    assert done.returncode == code
    assert advice in done.stderr
