import pytest

from dejavu import recall
from tests.recall.memory import ABSENT, DECISION, FRONT_MATTER, OPEN_LOOP, document, feedback, impression

REQUIRED = ("id", "scope", "title", "record_path", "updated")
WORDS = [f"word{number}" for number in range(13)]
PATH = "memory/summary.md"

# Each rule is (field, a value that breaks it, the nearest value that does not, level, words of the message).
INDEX_RULES = [
    *((name, bad, impression()[name], "error", f"{name} must be") for name in REQUIRED for bad in (ABSENT, " ", 7)),
    ("keywords", ABSENT, WORDS[:3], "error", "keywords must be a list"),
    ("keywords", "a, b, c", WORDS[:3], "error", "keywords must be a list"),
    ("keywords", ["a", "b", 3], ["a", "b", "3"], "error", "keywords must be a list"),
    ("aliases", "jobs", ["jobs"], "error", "aliases must be a list"),
    ("aliases", [None], [], "error", "aliases must be a list"),
    ("status", "done", "archived", "error", "status must be"),
    ("status", ["active"], ABSENT, "error", "status must be"),
    ("weight", 1.01, 1, "error", "weight must be"),
    ("weight", -0.01, 0, "error", "weight must be"),
    ("weight", "0.5", 0.5, "error", "weight must be"),
    ("weight", True, ABSENT, "error", "weight must be"),
    ("record_path", "memory/../../summary.md", f"memory/../{PATH}", "error", "outside the project"),
    ("record_path", f"/{PATH}", PATH, "error", "outside the project"),
    ("record_path", "memory/gone.md", PATH, "warning", "does not exist"),
    *(("schema_version", bad, 1, "warning", "schema_version") for bad in (2, "1", True, ABSENT)),
    ("scope", "shop", "project:shop", "warning", "scope should be"),
    ("scope", "project:", "project:a", "warning", "scope should be"),
    ("updated", "02/11/2026", "2026-11-02T10:00:00.000Z", "warning", "updated should be"),
    ("updated", "2026-02-30", "2026-02-28", "warning", "updated should be"),
    ("updated", "2026-11-02T25:00", "2026-11-02T23:00+02:00", "warning", "updated should be"),
    ("keywords", WORDS[:2], WORDS[:3], "warning", "3 to 12 keywords"),
    ("keywords", WORDS, WORDS[:12], "warning", "3 to 12 keywords"),
    ("keywords", ["tax", "vat", "Tax"], ["tax", "vat", "taxes"], "warning", "repeated keywords: tax"),
    ("keywords", ["data", "file", "Task"], ["data", "file", "tax"], "warning", "generic keywords: data, file, task"),
]
FEEDBACK_RULES = [
    ("outcome", "great", "overloaded", "error", "outcome must be"),
    ("outcome", ["missed"], "missed", "error", "outcome must be"),
    ("query", " ", "q", "error", "query must be"),
    ("matched_id", 7, "7", "error", "matched_id must be"),
    ("schema_version", 2, 1, "warning", "schema_version"),
    ("created", "today", "2026-11-02T10:00:00Z", "warning", "created should be"),
    ("created", ABSENT, "2026-11-02", "warning", "created should be"),
]
FRONT_MATTER_RULES = [
    *(
        (name, bad, good, "warning", f"{name} is missing")
        for name, good in FRONT_MATTER.items()
        for bad in (ABSENT, "")
    ),
    ("status", "done", '"archived" # since May', "error", "status must be"),
    ("status", "superseded", "superseded\nsuperseded_by: jobs", "warning", "superseded_by"),
    ("scope", "shop", "'project:shop'", "warning", "scope should be"),
    ("updated", "last week", "2026-11-02 # by hand", "warning", "updated should be"),
]
DOCUMENTS = {"summary.md": "", "decisions/queue.md": DECISION, "open-loops/tax.md": OPEN_LOOP}


def assert_clean(memory):
    assert recall.lint(memory.root) == {"ok": True, "error_count": 0, "warning_count": 0, "diagnostics": []}


def assert_only(memory, level, words, path, line=None):
    result = recall.lint(memory.root)
    [found] = result["diagnostics"]
    assert (found["level"], found["path"], found.get("line")) == (level, str(path), line)
    assert words in found["message"]
    counts = (result["ok"], result["error_count"], result["warning_count"])
    assert counts == ((False, 1, 0) if level == "error" else (True, 0, 1))
    return found


@pytest.mark.parametrize(("field", "bad", "good", "level", "words"), INDEX_RULES)
def test_index_rule(memory, field, bad, good, level, words):
    found = assert_only(memory, level, words, memory.index(b"", impression(**{field: bad})), 2)
    assert found.get("id") == (None if field == "id" else "queue")
    memory.index(impression(**{field: good}))
    assert_clean(memory)


@pytest.mark.parametrize(
    ("second", "level", "words"),
    [
        (impression(keywords=WORDS[:3]), "error", "id is already used on line 1"),
        (impression(id="jobs", keywords=["Worker", "queue", "postgres"]), "warning", "same as those on line 1"),
    ],
)
def test_rule_across_records(memory, second, level, words):
    assert_only(memory, level, words, memory.index(impression(), second), 2)
    memory.index(impression(), impression(id="jobs", keywords=["queue", "postgres", "worker", "cron"]))
    assert_clean(memory)


@pytest.mark.parametrize(("field", "bad", "good", "level", "words"), FEEDBACK_RULES)
def test_feedback_rule(memory, field, bad, good, level, words):
    assert_only(memory, level, words, memory.feedback(feedback(**{field: bad})), 1)
    memory.feedback(feedback(**{field: good}))
    assert_clean(memory)


@pytest.mark.parametrize("name", ["impressions.jsonl", "recall-feedback.jsonl"])
def test_bad_json(memory, name):
    assert_only(memory, "error", "invalid JSON", memory.write(name, "\n{oops}\n"), 2)
    memory.write(name, "\n")
    assert_clean(memory)


@pytest.mark.parametrize(("name", "level"), [("impressions.jsonl", "error"), ("summary.md", "warning")])
def test_a_missing_or_unreadable_file(memory, name, level):
    assert_clean(memory)
    path = memory.root / name
    path.unlink()
    assert_only(memory, level, f"{name} is missing", path)
    path.mkdir()
    assert_only(memory, "error", "cannot be read", path)


@pytest.mark.parametrize("name", DOCUMENTS)
@pytest.mark.parametrize(("field", "bad", "good", "level", "words"), FRONT_MATTER_RULES)
def test_front_matter_rule(memory, name, field, bad, good, level, words):
    assert_only(memory, level, words, memory.write(name, document(DOCUMENTS[name], **{field: bad})))
    memory.write(name, document(DOCUMENTS[name], **{field: good}))
    assert_clean(memory)


@pytest.mark.parametrize("start", ["", "---\nid: never closed\n", "Text\n---\nid: late\n---\n"])
def test_no_front_matter(memory, start):
    assert_only(memory, "warning", "no front matter", memory.write("decisions/queue.md", start + DECISION))


@pytest.mark.parametrize(
    ("name", "heading"), [(name, line) for name, body in DOCUMENTS.items() for line in body.split("\n") if "##" in line]
)
def test_missing_section(memory, name, heading):
    for wrong in ("", f"#{heading}", f"```\n{heading}\n```"):
        assert_only(memory, "warning", heading, memory.write(name, document(DOCUMENTS[name].replace(heading, wrong))))
    memory.write(name, document(DOCUMENTS[name].replace(heading, heading.upper())))
    assert_clean(memory)


@pytest.mark.parametrize("speaker", ["user:", "Assistant:", "  system:"])
def test_chat_transcript(memory, speaker):
    assert_only(memory, "warning", "transcript", memory.write("summary.md", document(f"\n{speaker} hello\n")), 9)
    memory.write("summary.md", document(f"The {speaker} is named here.\n```yaml\n{speaker} postgres\n```\n"))
    assert_clean(memory)


def test_a_bom_crlf_and_blank_lines_change_nothing(memory):
    memory.feedback(feedback())
    for path, content in memory.files().items():
        path.write_bytes(b"\xef\xbb\xbf\r\n" + content.replace(b"\n", b" \r\n\r\n"))
    assert_clean(memory)


def test_another_encoding_is_named(memory):
    assert_only(memory, "warning", "not UTF-8", memory.write("summary.md", document().encode("utf-16")))
