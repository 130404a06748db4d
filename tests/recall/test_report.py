import pytest

from dejavu import recall
from tests.recall.memory import feedback, impression


def test_without_feedback_there_is_nothing_to_report(memory):
    totals = {"helpful": 0, "irrelevant": 0, "missed": 0, "overloaded": 0}
    assert recall.report(memory.root) == {
        "feedback_file_found": False,
        "totals": totals,
        "diagnostics": [],
        "routes": [],
    }


def test_counts_by_route_with_the_worst_first_and_skips_bad_lines(memory):
    memory.feedback(
        *[feedback(matched_id="queue")] * 3,
        b"{oops",
        feedback(outcome="great"),
        feedback(outcome="missed", created="today"),
        feedback(outcome="irrelevant", matched_id="mail"),
        feedback(outcome="overloaded", matched_id="mail"),
    )
    result = recall.report(memory.root)
    assert result["feedback_file_found"]
    assert result["totals"] == {"helpful": 3, "irrelevant": 1, "missed": 1, "overloaded": 1}
    assert [each["line"] for each in result["diagnostics"]] == [4, 5]
    assert [[route[key] for key in ("matched_id", *result["totals"])] for route in result["routes"]] == [
        ["mail", 0, 1, 0, 1],
        ["unmatched", 0, 0, 1, 0],
        ["queue", 3, 0, 0, 0],
    ]


@pytest.mark.parametrize(
    ("matched_id", "weight", "history", "advice"),
    [
        ("queue", 0.5, [("helpful", "queue")], []),
        ("queue", 0.9, [("helpful", "queue")] * 2, ["Raise the weight from 0.9 to 1."]),
        ("queue", 1, [("helpful", "queue")] * 2, []),
        ("queue", 0.5, [("missed", "the cron queue")], ["this record for the queries that missed: cron."]),
        (
            "",
            0.5,
            [("missed", "vat rate"), ("missed", "rate")],
            ["existing record for the queries that missed: rate, vat."],
        ),
        ("queue", 0.7, [("irrelevant", "web worker")], ["queries: worker.", "Lower the weight from 0.7 to 0.5."]),
        ("queue", 0, [("irrelevant", "web worker")], ["queries: worker."]),
        ("queue", 0.5, [("irrelevant", "worker queue"), ("helpful", "queue")], ["queries: worker."]),
        ("queue", 0.5, [("overloaded", "queue")], ["give each part its own keywords."]),
        ("typo", 0.5, [("helpful", "queue")], ["no record with this id."]),
    ],
)
def test_advice(memory, matched_id, weight, history, advice):
    memory.index(b"{oops", impression(weight=weight))
    memory.feedback(*(feedback(matched_id=matched_id, outcome=outcome, query=query) for outcome, query in history))
    [route] = recall.report(memory.root)["routes"]
    for suggestion, ending in zip(route["suggestions"], advice, strict=True):
        assert suggestion.endswith(ending)
