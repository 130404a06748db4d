"""Starting a memory, and adding records and feedback to it."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path

from dejavu.core import DejavuError
from dejavu.core._program import program_name
from dejavu.core._scrub import scrub
from dejavu.core._secrets import conceal_prose
from dejavu.recall._jsonl import entries
from dejavu.recall._markdown import document_problems, parse
from dejavu.recall._project import StrPath, project_of
from dejavu.recall._protocol import (
    FEEDBACK,
    INDEX,
    MAIN_SECTIONS,
    MEMORY_ROOT,
    NOT_RECORDED,
    SCHEMA_VERSION,
    SECTIONS,
    SUMMARY,
)
from dejavu.recall._rules import Fields, Problem, Seen, feedback_problems, impression_problems, is_scope
from dejavu.recall._writing import create, locked, writable

_LONGEST_SLUG = 60
_ID = re.compile(r"\w[\w.-]{0,99}")
_SUMMARY_BODY = "Say in a few lines what this project is, which constraints hold, and what is being worked on."


def init(memory_root: StrPath = MEMORY_ROOT) -> list[Path]:
    """Create the summary, the index and the feedback file, where they are missing. Returns the files created."""
    root = Path(memory_root)
    summary = _document("summary", "Project summary", _folder_scope(root), _SUMMARY_BODY)
    starters = {writable(root, name): text for name, text in {SUMMARY: summary, INDEX: "", FEEDBACK: ""}.items()}
    return [path for path, text in starters.items() if create(path, text)]


def add(
    title: str,
    keywords: Sequence[str],
    memory_root: StrPath = MEMORY_ROOT,
    *,
    text: str = "",
    open_loop: bool = False,
    aliases: Sequence[str] = (),
    weight: float | None = None,
    record_id: str | None = None,
) -> Path:
    """Write a decision, or an open loop, and its line in the index. Returns the record's path.

    `text` is Markdown, and sections that it lacks are added. The id is made from the title unless given. Secrets are
    scrubbed, and a record that the lint would find fault with is refused.
    """
    root = _initialised(memory_root)
    # A password that one of the texts gives away may stand alone in another.
    conceal = partial(conceal_prose, among="\n".join((title, text, *keywords, *aliases)))
    title, text = _line(conceal(title)), conceal(text)
    keywords, aliases = list(map(conceal, keywords)), list(map(conceal, aliases))
    record_id = _line(record_id or _slug(title))
    if not _ID.fullmatch(record_id):
        raise DejavuError(f"{record_id!r} cannot name a file; give an id of letters, digits, dots and dashes")
    folder = "open-loops" if open_loop else "decisions"
    path = writable(root, f"{folder}/{record_id}.md")
    with locked(writable(root, INDEX)) as index:
        earlier = {line: entry for line, entry in entries(index.lines) if not isinstance(entry, str)}
        scope = _scope(root, earlier.values())
        impression: dict[str, object] = {
            "schema_version": SCHEMA_VERSION,
            "id": record_id,
            "scope": scope,
            "title": title,
            "keywords": [_line(keyword) for keyword in keywords],
            "record_path": Path(os.path.relpath(path, project_of(root))).as_posix(),
            "updated": date.today().isoformat(),
        }
        if aliases:
            impression["aliases"] = [_line(alias) for alias in aliases]
        if weight is not None:
            impression["weight"] = weight
        record = _document(record_id, title, scope, _body(text, title, folder))
        _refuse([*impression_problems(impression), *_repeats(impression, earlier)])
        _refuse(problem for problem, _ in document_problems(parse(record), SECTIONS[folder]))
        if not create(path, record, index.newline):
            raise DejavuError(f"{path} exists already; give another id")
        index.append(impression)
    return path


def feedback(
    query: str,
    outcome: str,
    memory_root: StrPath = MEMORY_ROOT,
    *,
    matched_id: str | None = None,
    note: str | None = None,
) -> None:
    """Record that the scan of `query` was `helpful`, `irrelevant`, `missed` or `overloaded`. Secrets are scrubbed."""
    entry = {
        "schema_version": SCHEMA_VERSION,
        "query": _line(query),
        "outcome": outcome,
        "created": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        **{name: _line(value) for name, value in {"matched_id": matched_id, "note": note}.items() if value},
    }
    _refuse(feedback_problems(entry))
    with locked(writable(_initialised(memory_root), FEEDBACK)) as file:
        file.append(entry)


def _initialised(memory_root: StrPath) -> Path:
    root = Path(memory_root)
    if not (root / INDEX).exists():
        raise DejavuError(f"there is no {root / INDEX}; run `{program_name()} recall init` in the project's root")
    return root


def _refuse(problems: Iterable[Problem]) -> None:
    if messages := [message for _, message in problems]:
        raise DejavuError(f"nothing was written: {'; '.join(messages)}")


def _repeats(impression: Fields, earlier: dict[int, Fields]) -> list[Problem]:
    seen = Seen()
    for line, entry in earlier.items():
        seen.note(entry, line)
    return seen.note(impression, max(earlier, default=0) + 1)


def _line(text: str) -> str:
    # Some secrets are only known by their line breaks, and others only without them.
    return conceal_prose(" ".join(conceal_prose(text).split()))


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower())[:_LONGEST_SLUG].strip("-")


def _folder_scope(root: Path) -> str:
    return f"project:{_slug(scrub(Path(project_of(root)).name)) or 'unnamed'}"


def _scope(root: Path, impressions: Iterable[Fields]) -> str:
    """The scope that the project uses already, which outlives a renamed folder."""
    summary = root / SUMMARY
    fields = parse(summary.read_text("utf-8-sig", "replace")).fields if summary.is_file() else None
    scopes = (each["scope"] for each in [*impressions, fields or {}] if is_scope(each.get("scope")))
    return scrub(next(scopes, _folder_scope(root)))


def _body(text: str, title: str, folder: str) -> str:
    """`text`, or else the title, with every section that the folder asks for. Loose text goes under the main one."""
    body = conceal_prose("\n".join(text.splitlines())).strip() or title
    main = MAIN_SECTIONS[folder]
    if parse(body).missing([main]):
        body = f"## {main}\n\n{body}"
    for section in parse(body).missing(SECTIONS[folder]):
        content = date.today() if section == "Opened" else NOT_RECORDED
        body += f"\n\n## {section}\n\n{content}"
    return body


def _document(record_id: str, title: str, scope: str, body: str) -> str:
    # A JSON string is also a YAML string, whatever punctuation the title has.
    quoted = json.dumps(title, ensure_ascii=False)
    fields = f"id: {record_id}\ntitle: {quoted}\nstatus: active\nscope: {scope}\nupdated: {date.today()}"
    return f"---\n{fields}\n---\n\n# {title}\n\n{body}\n"
