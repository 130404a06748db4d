"""Which prompts the hook finds familiar. With `-s`, the first test prints how often it is right."""

from pathlib import Path

import pytest

from dejavu.recall._pointer import pointer
from tests.recall.memory import impression

PROMPTS = Path(__file__).parent / "prompts"
UNRELATED = "-"
INVOICES = impression(title="Banker's method", keywords=["invoice", "rounding", "tax", "cent"])
PASTED = " ".join(f"frame{number}" for number in range(300))


def told(memory, prompt):
    return pointer(memory.project, prompt, lambda name: True) or ""


@pytest.mark.parametrize("name", ["tuning", "held-out"])
def test_it_names_the_record_for_most_related_prompts_and_seldom_speaks_on_others(memory, name):
    """Each line has a record's id, or `-` for none, and a prompt. They are model-written and model-labelled."""
    memory.write("impressions.jsonl", (PROMPTS / "impressions.jsonl").read_bytes())
    rows = [line.split("\t") for line in (PROMPTS / f"{name}.tsv").read_text("utf-8").splitlines()]
    found = [f"/{label}.md`" in told(memory, prompt) for label, prompt in rows if label != UNRELATED]
    spoke = [bool(told(memory, prompt)) for label, prompt in rows if label == UNRELATED]
    print(f"\n{name}: found {sum(found)} of {len(found)}, spoke on {sum(spoke)} of {len(spoke)}")
    assert min(len(found), len(spoke)) >= 50
    assert sum(found) >= 0.8 * len(found)
    assert sum(spoke) <= 0.02 * len(spoke)


@pytest.mark.parametrize(
    "prompt",
    [
        "Some invoices are off by two cents once taxes are rounded, can you look into why?",
        "INVOICES, TAXED",
        f"Why are invoices rounded like this?\n{PASTED}",
        f"{PASTED}\nWhy are invoices rounded like this?",
        f"{PASTED} invoices rounded taxes {PASTED}",
    ],
    ids=["sentence", "capitals", "before a log", "after a log", "three keywords in the middle"],
)
def test_keywords_count_in_any_form_whatever_else_is_said(memory, prompt):
    memory.index(INVOICES)
    assert "is familiar" in told(memory, prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "Give the cards rounded corners",
        "Round this, round that, and keep rounding",
        "What is a banker's method?",
        f"invoice {PASTED} rounding",
        f"{PASTED} invoice rounding {PASTED}",
    ],
    ids=["one keyword", "repeated", "title only", "far apart", "in pasted text"],
)
def test_words_that_may_be_there_by_chance_bring_nothing(memory, prompt):
    memory.index(INVOICES)
    assert told(memory, prompt) == ""


def test_a_phrase_counts_when_its_words_are_together(memory):
    memory.index(impression(keywords=["feature flag", "rollout", "toggle"]))
    assert told(memory, "Hide the basket behind feature flags")
    assert not told(memory, "Add a verbose flag on the feature branch")


def test_a_word_that_many_records_have_counts_for_less(memory):
    prompt = "Queue the Acme newsletter for Monday"
    queue = impression(title="Jobs", keywords=["acme", "postgres", "worker"], aliases=["queue up tasks"])
    memory.index(queue)
    assert told(memory, prompt)
    memory.index(queue, *(impression(id=f"r{n}", title="Other", keywords=["acme", f"topic{n}"]) for n in range(9)))
    assert not told(memory, prompt)


def test_weight_settles_a_tie_and_can_weaken_a_match(memory):
    memory.index(impression(), impression(id="heavy", title="Heavy", weight=0.9))
    assert "Heavy" in told(memory, "The Postgres workers are slow")
    memory.index(impression(weight=0))
    assert "may be familiar" in told(memory, "A job is stuck in the queue")


@pytest.mark.parametrize("change", [{"status": "superseded"}, {"keywords": "queue"}, {"record_path": "../queue.md"}])
def test_a_record_that_the_scan_skips_gives_way_to_the_next(memory, change):
    memory.index(impression(title="Skipped", **change), impression())
    assert "Job queue" in told(memory, "The Postgres workers are slow")
