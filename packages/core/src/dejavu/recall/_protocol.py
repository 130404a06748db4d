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
