"""The names and values that the Deja Vu protocol fixes."""

SCHEMA_VERSION = 1

MEMORY_ROOT = "memory"
INDEX = "impressions.jsonl"
SUMMARY = "summary.md"
FEEDBACK = "recall-feedback.jsonl"

STATUSES = ("active", "superseded", "archived")
OUTCOMES = ("helpful", "irrelevant", "missed", "overloaded")
DEFAULT_WEIGHT = 0.5

# The `##` sections that a record has, by the folder that it is in.
SECTIONS = {
    "decisions": ("Decision", "Rationale", "Consequences"),
    "open-loops": ("Owner", "Opened", "Next trigger", "Why it matters"),
}
# The section that says the most, and what `add` writes under one that it has no text for.
MAIN_SECTIONS = {"decisions": "Decision", "open-loops": "Why it matters"}
NOT_RECORDED = "Not recorded."
