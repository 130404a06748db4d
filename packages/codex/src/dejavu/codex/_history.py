"""Codex's transcripts: one rollout file for each thread."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from dejavu.codex._rollout import MARKERS, Rollout
from dejavu.core.hosts import After, Skipped, Transcript, home_folder, read_json_lines


def history(env: Mapping[str, str]) -> list[Transcript]:
    folder = Path(env.get("CODEX_HOME") or home_folder(env) / ".codex")
    kept = (folder / "sessions", folder / "archived_sessions")
    return [Transcript(path, _read) for sessions in kept for path in sessions.rglob("rollout-*.jsonl")]


def _read(path: Path) -> Iterator[After | Skipped]:
    return read_json_lines(path, MARKERS, Rollout().calls_in)
