import json
import os
import unicodedata
from itertools import groupby
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dejavu import recall
from dejavu.recall._matching import Ranking, tokens
from tests.recall.memory import ABSENT, impression, posix_only

VECTORS = Path(__file__).parent / "vectors"
EXPECTED = [json.loads(line) for line in (VECTORS / "expected.jsonl").read_bytes().splitlines()]
SAVED_AS = {
    "clean": lambda data: data,
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n \t\n"),
    "no final newline": bytes.rstrip,
}


def ids(result):
    return [match["id"] for match in result["matches"]]


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("vector", EXPECTED, ids=lambda vector: vector["query"])
def test_gives_the_reference_result(memory, vector, form):
    memory.write("impressions.jsonl", SAVED_AS[form]((VECTORS / "impressions.jsonl").read_bytes()))
    result = {"query": vector["query"], **recall.scan(vector["query"], memory.root)}
    # As text, since 1.0 == 1.
    assert json.dumps({key: result[key] for key in vector}) == json.dumps(vector)
    assert result["diagnostics"] == []


@given(st.text() | st.text(st.characters(codec="ascii")))
def test_tokens_are_the_distinct_runs_of_letters_and_digits(text):
    runs = groupby(
        unicodedata.normalize("NFC", text).lower(), lambda character: unicodedata.category(character)[0] in "LN"
    )
    words = ["".join(run) for is_word, run in runs if is_word]
    assert tokens(text) == list(dict.fromkeys(word for word in words if len(word.encode("utf-16-le")) > 2))


def test_a_lone_letter_of_two_utf16_units_is_a_token(memory):
    letter = "\N{MATHEMATICAL SCRIPT CAPITAL X}"
    memory.index(impression(title="x", keywords=[letter, "axis"]))
    [match] = recall.scan(f"{letter} x plot scale", memory.root)["matches"]
    assert (match["matched_keywords"], match["score"]) == ([letter], 0.4375)


@pytest.mark.parametrize(("keyword", "query"), [("cre\u0300me", "cr\xe8me"), ("cr\xe8me", "CRE\u0300ME")])
def test_an_accent_matches_however_it_was_typed(memory, keyword, query):
    memory.index(impression(keywords=[keyword]))
    assert recall.scan(query, memory.root)["matches"][0]["matched_keywords"] == ["cr\xe8me"]


def test_says_what_it_loaded_and_where_to_write(memory):
    result = recall.scan("queue", memory.root)
    assert result["budget"].pop("why_loaded")
    assert result["budget"] == {"impression_scan": 1, "summaries_loaded": 0, "detail_records_loaded": 0}
    assert result["feedback_hint"] == {
        "outcomes": ["helpful", "irrelevant", "missed", "overloaded"],
        "write_to": "memory/recall-feedback.jsonl",
    }
    assert "memory/decisions/" in result["writeback_hint"]["after_work"][0]
    assert "bootstrap_hint" not in result


def test_without_an_index_it_says_how_to_start(tmp_path):
    result = recall.scan("queue", tmp_path / "memory")
    assert (result["matched"], result["level"], result["budget"]["impression_scan"]) == (False, "not_initialized", 0)
    assert [each["id"] for each in result["diagnostics"]] == ["missing-impressions"]
    assert result["bootstrap_hint"]["required_files"] == ["memory/summary.md", "memory/impressions.jsonl"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        (b'{"id": "cut', "invalid JSON"),
        (b"{} {}", "Extra data"),
        (b'{"weight": NaN}', "NaN"),
        pytest.param(b"[" * 100_000, "invalid JSON", id="deep"),
        (b'{"id": "caf\xe9"}', "UTF-8"),
        (b"null", "not a JSON object"),
        (b'"queue"', "not a JSON object"),
        *((impression(**{name: 7}), name) for name in ("id", "title", "record_path", "scope", "updated", "status")),
        (impression(title=ABSENT), "title"),
        (impression(keywords="queue"), "keywords"),
        (impression(keywords=["queue", 7]), "keywords"),
        (impression(aliases={"queue": 1}), "aliases"),
        (impression(weight="1"), "weight"),
        (impression(weight=True), "weight"),
    ],
)
def test_a_damaged_line_is_reported_and_the_scan_goes_on(memory, line, error):
    index = memory.index(impression(id="before"), b"", line, impression(id="after"))
    result = recall.scan("queue", memory.root)
    assert ids(result) == ["before", "after"]
    [found] = result["diagnostics"]
    assert (found["id"], found["line"], found["path"]) == ("invalid-line-3", 3, str(index))
    assert error in found["error"]


JSON = st.recursive(st.none() | st.booleans() | st.floats() | st.integers() | st.text(), st.lists, max_leaves=3)


@given(st.dictionaries(st.sampled_from([*impression(), "aliases", "weight"]), JSON, max_size=2))
def test_no_field_value_stops_the_scan_or_takes_a_score_out_of_range(changes):
    lines = [json.dumps(each).encode() for each in (impression(**changes), impression(id="sound"))]
    matches = Ranking("queue", lines).best(VECTORS, count=5)
    assert "sound" in [match["id"] for match in matches]
    assert all(0 < match["score"] <= 1 for match in matches)


@pytest.mark.parametrize(("weight", "score"), [(5, 1), pytest.param(10**400, 1, id="huge"), (-9, 0)])
def test_a_weight_out_of_range_follows_the_formula(memory, weight, score):
    memory.index(impression(weight=weight))
    assert recall.scan("queue", memory.root)["score"] == score


def test_a_unicode_line_separator_does_not_end_a_line(memory):
    memory.index(json.dumps(impression(title="a\u2028b\x85c"), ensure_ascii=False).encode())
    assert ids(recall.scan("queue", memory.root)) == ["queue"]


@pytest.fixture
def linked(memory):
    outside = memory.project.parent / "project-other"
    (outside / "deep").mkdir(parents=True)
    (outside / "private.md").touch()
    links = {"file.md": outside / "private.md", "folder": outside / "deep", "gone.md": outside / "gone.md"}
    for name, target in (links | {"loop": "loop", "inner.md": "decisions/queue.md"}).items():
        (memory.root / name).symlink_to(target)
    return memory


@posix_only
@pytest.mark.parametrize(
    "path",
    [
        *("../private.md", "memory/../../private.md", "../project-other/private.md", "..\\private.md"),
        *("/srv/private.md", "C:\\private.md", "\\\\server\\private.md", "file:///private.md"),
        *("~/private.md", "$HOME/private.md", "%USERPROFILE%/private.md", "private\0.md"),
        *("memory/file.md", "memory/folder/new.md", "memory/gone.md", "memory/folder/../private.md"),
        *("memory/loop/../file.md", "memory/absent/../file.md"),
    ],
)
def test_a_path_that_leaves_the_project_is_not_offered(linked, path):
    linked.index(impression(id="leaves", record_path=path, weight=1), impression())
    result = recall.scan("queue", linked.root)
    assert (ids(result), result["score"]) == (["queue"], 0.875)
    assert [(each["line"], each["error"]) for each in result["diagnostics"]] == [
        (1, "record_path is outside the project")
    ]
    assert json.dumps(path) not in json.dumps(result)


@posix_only
@pytest.mark.parametrize("path", ["memory/inner.md", "memory/../README.md", "./docs/a..b.md", "memory\\summary.md"])
def test_a_path_that_stays_inside_is_offered_even_in_a_linked_project(linked, tmp_path, path):
    linked.index(impression(record_path=path))
    (tmp_path / "alias").symlink_to(linked.project)
    assert recall.scan("queue", tmp_path / "alias/memory")["matches"][0]["record_path"] == path


@posix_only
def test_a_named_index_is_judged_by_its_own_project(linked):
    assert ids(recall.scan("queue", file=linked.index(impression(record_path="memory/file.md")))) == []


@posix_only
def test_an_index_that_is_a_pipe_is_refused(tmp_path):
    os.mkfifo(tmp_path / "impressions.jsonl")
    with pytest.raises(OSError, match="Not a regular file"):
        recall.scan("queue", tmp_path)


def test_every_public_name_is_there_and_documented():
    assert all(getattr(recall, name).__doc__ for name in recall.__all__)
    assert not hasattr(recall, "tokens")
