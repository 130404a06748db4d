"""The part of a record that says what was decided."""

import re
from pathlib import Path

from dejavu.recall._markdown import parse
from dejavu.recall._project import read_file, stays_inside
from dejavu.recall._protocol import MAIN_SECTIONS, NOT_RECORDED

_BYTES_READ = 16 * 1024
_MARKDOWN = (".md", ".markdown")
_HIDDEN_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def gist(project: Path, path: str) -> str:
    """The prose of the record's main section, or else of its first one. It is not scrubbed, and may be empty."""
    sections = parse(_HIDDEN_COMMENT.sub("", _read_record(project, path))).sections()
    main = [sections.get(name.lower(), "") for name in MAIN_SECTIONS.values()]
    return next((text for text in [*main, *sections.values()] if text not in ("", NOT_RECORDED)), "")


def _read_record(project: Path, path: str) -> str:
    # The index may come from anyone, and could name `.env` or a link to it.
    if not stays_inside(project, path):
        return ""
    file = (project / path).resolve()
    if file.suffix.lower() not in _MARKDOWN:
        return ""
    try:
        return read_file(file, first=_BYTES_READ).decode("utf-8-sig", "replace")
    except OSError:
        return ""
