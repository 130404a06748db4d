import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from dejavu import recall
from dejavu.core import DejavuError
from dejavu.recall import _writing
from tests.recall.memory import DECISION, SECRET, impression, posix_only

KEYWORDS = ["invoice", "rounding", "tax"]
WRITERS = {
    "impressions.jsonl": lambda root: recall.add("Invoices", KEYWORDS, root),
    "recall-feedback.jsonl": lambda root: recall.feedback("invoices", "missed", root),
}


def last_entry(path):
    return json.loads(path.read_bytes().splitlines()[-1])


def test_init_makes_a_clean_memory(tmp_path):
    root = tmp_path / "My Shop/memory"
    assert [path.name for path in recall.init(root)] == ["summary.md", "impressions.jsonl", "recall-feedback.jsonl"]
    assert recall.lint(root)["diagnostics"] == []
    assert "scope: project:my-shop\n" in (root / "summary.md").read_text()
    assert recall.scan("anything", root)["level"] == "none"


def test_init_never_overwrites(memory):
    before = memory.files()
    assert recall.init(memory.root) == [memory.root / "recall-feedback.jsonl"]
    assert recall.init(memory.root) == []
    assert before.items() < memory.files().items()


@pytest.mark.parametrize("open_loop", [False, True])
@pytest.mark.parametrize("text", ["", "Half-even.\r\n\r\n## Rationale\r\nLaw.", DECISION, "---\nstatus: x\n---"])
@pytest.mark.parametrize("title", ["Invoices", 'a: "b" #c\nstatus: done', "../../翻訳"])
def test_what_add_writes_is_clean_and_can_be_found(memory, title, text, open_loop):
    path = recall.add(title, KEYWORDS, memory.root, text=text, open_loop=open_loop, aliases=["vat"], weight=1)
    assert path.parent == memory.root / ("open-loops" if open_loop else "decisions")
    assert text.replace("\r", "").strip() in path.read_text("utf-8")
    assert recall.lint(memory.root)["diagnostics"] == []
    [match] = recall.scan("vat", memory.root)["matches"]
    assert (memory.project / match["record_path"], match["score"]) == (path, 1)
    assert last_entry(memory.root / "impressions.jsonl")["scope"] == "project:shop"


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"keywords": ["tax"]}, "3 to 12 keywords"),
        ({"keywords": impression()["keywords"]}, "same as those on line 1"),
        ({"record_id": "queue"}, "already used on line 1"),
        ({"record_id": "draft"}, "exists already"),
        ({"record_id": "../summary"}, "cannot name a file"),
        ({"title": "!!!"}, "give an id"),
        ({"title": " ", "record_id": "blank"}, "title must be"),
        ({"weight": float("nan")}, "weight must be"),
        ({"text": "Hello.\nuser: hello"}, "transcript"),
    ],
)
def test_add_refuses_and_writes_nothing(memory, changes, reason):
    memory.write("decisions/draft.md", "Mine.")
    before = memory.files()
    with pytest.raises(DejavuError, match=reason):
        recall.add(**{"title": "Invoices", "keywords": KEYWORDS, "memory_root": memory.root} | changes)
    assert memory.files() == before


@pytest.mark.parametrize(("query", "outcome", "reason"), [("q", "great", "helpful, irr"), (" ", "missed", "query")])
def test_feedback_refuses_and_writes_nothing(memory, query, outcome, reason):
    with pytest.raises(DejavuError, match=reason):
        recall.feedback(query, outcome, memory.root)
    assert not (memory.root / "recall-feedback.jsonl").exists()


def test_everything_written_is_scrubbed(tmp_path):
    root, dirty = tmp_path / SECRET / "memory", f"\x1b[1mkey {SECRET}"
    recall.init(root)
    recall.add(dirty, [*KEYWORDS, dirty], root, text=dirty, aliases=[dirty])
    recall.feedback(dirty, "helpful", root, matched_id=dirty, note=dirty)
    written = "".join(path.name + path.read_text() for path in root.rglob("*.*"))
    assert SECRET[4:].lower() not in written.lower()
    assert "[1m" not in written
    assert last_entry(root / "recall-feedback.jsonl")["note"] == "key <redacted>"


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("before", "gap", "ending"),
    [
        (b"", b"", b"\n"),
        (b"{}\n", b"", b"\n"),
        (b"{}", b"\n", b"\n"),
        (b"\xef\xbb\xbf{}\r\n", b"", b"\r\n"),
        (b"{}\r\n{cut", b"\r\n", b"\r\n"),
    ],
)
def test_an_append_keeps_the_bytes_and_line_endings(memory, name, before, gap, ending):
    path = memory.write(name, before)
    WRITERS[name](memory.root)
    assert path.read_bytes() == before + gap + json.dumps(last_entry(path)).encode() + ending


@pytest.mark.parametrize("name", WRITERS)
def test_a_utf16_file_is_left_alone(memory, name):
    memory.write(name, "{}\n".encode("utf-16"))
    before = memory.files()
    with pytest.raises(DejavuError, match="save it as UTF-8"):
        WRITERS[name](memory.root)
    assert memory.files() == before


@pytest.mark.parametrize("name", WRITERS)
def test_writing_needs_init(tmp_path, name):
    with pytest.raises(DejavuError, match="recall init"):
        WRITERS[name](tmp_path / "memory")


@posix_only
@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("initialising", [False, True])
def test_nothing_is_written_through_a_link_out_of_the_project(memory, tmp_path, name, initialising):
    outside = memory.write(name, "mine\n").rename(tmp_path / "outside")
    (memory.root / name).symlink_to(outside)
    with pytest.raises(DejavuError, match="outside the project"):
        (recall.init if initialising else WRITERS[name])(memory.root)
    assert outside.read_text() == "mine\n"


@pytest.mark.parametrize("name", WRITERS)
def test_a_held_lock_is_waited_for_and_then_reported(memory, monkeypatch, name):
    monkeypatch.setattr(_writing, "_LOCK_SECONDS", 0.05)
    with _writing.locked(memory.root / name), pytest.raises(DejavuError, match="another process"):
        WRITERS[name](memory.root)


def test_parallel_writers_lose_nothing_and_leave_no_other_file(sandbox, memory):
    program = """
import sys
from dejavu import recall
for turn in range(15):
    name = f"{sys.argv[1]}-{turn}"
    recall.add(name, [name, "tax", "vat"])
    recall.feedback(name, "helpful")
"""
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: sandbox.run(sys.executable, "-c", program, name, cwd=memory.project), "abc"))
    assert recall.lint(memory.root)["diagnostics"] == []
    assert recall.report(memory.root)["totals"]["helpful"] == 45
    assert len((memory.root / "impressions.jsonl").read_bytes().splitlines()) == 46
    assert len(memory.files()) == 46 + 3


@pytest.mark.parametrize(
    "text",
    [
        "Connect with `mongosh -u admin -p marigold shop`.",
        "It's done with mongosh -u admin -p marigold, as before.",
        "```sh\n$ htpasswd -b users bob marigold\n```",
        "Run echo marigold | sudo -S make install",
    ],
)
def test_a_password_that_only_its_place_in_a_command_gives_away_is_not_written(tmp_path, text):
    recall.init(root := tmp_path / "memory")
    record = recall.add("Sign in with marigold", KEYWORDS, root, text=text)
    assert "<redacted>" in record.read_text()
    assert "marigold" not in record.name + record.read_text() + (root / "impressions.jsonl").read_text()
