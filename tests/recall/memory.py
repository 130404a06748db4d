"""A project's memory folder, written by hand. What it writes by default is lint-clean."""

import json
import os

import pytest

FRONT_MATTER = {
    "id": "queue",
    "title": "Job queue",
    "status": "active",
    "scope": "project:shop",
    "updated": "2026-11-02",
}
DECISION = "## Decision\n\nPostgres.\n\n## Rationale\n\nOne store.\n\n## Consequences\n\nPolling.\n"
OPEN_LOOP = "## Owner\n\n## Opened\n\n## Next trigger\n\n## Why it matters\n"
SECRET = "ghp_" + "a1B2" * 9
ABSENT = object()

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")


def _changed(fields, changes):
    return {name: value for name, value in (fields | changes).items() if value is not ABSENT}


def impression(**changes):
    fields = {
        "schema_version": 1,
        "keywords": ["queue", "postgres", "worker"],
        "record_path": "memory/decisions/queue.md",
    }
    return _changed(fields | FRONT_MATTER, changes)


def feedback(**changes):
    return _changed({"schema_version": 1, "query": "queue", "outcome": "helpful", "created": "2026-11-02"}, changes)


def document(body=DECISION, **changes):
    return (
        "---\n"
        + "".join(f"{name}: {value}\n" for name, value in _changed(FRONT_MATTER, changes).items())
        + f"---\n{body}"
    )


class Memory:
    def __init__(self, project):
        self.project = project
        self.root = project / "memory"
        self.write("summary.md", document("A shop.\n"))
        self.write("decisions/queue.md", document())
        self.index(impression())

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def index(self, *entries):
        return self.write("impressions.jsonl", _lines(entries))

    def feedback(self, *entries):
        return self.write("recall-feedback.jsonl", _lines(entries))

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


def _lines(entries):
    return b"".join((each if isinstance(each, bytes) else json.dumps(each).encode()) + b"\n" for each in entries)
