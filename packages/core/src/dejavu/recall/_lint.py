"""Checking a project's memory files."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from dejavu.recall._jsonl import entries
from dejavu.recall._markdown import document_problems, parse
from dejavu.recall._project import StrPath, project_of, read_file
from dejavu.recall._protocol import FEEDBACK, INDEX, MEMORY_ROOT, SECTIONS, SUMMARY
from dejavu.recall._results import Diagnostic, LintResult
from dejavu.recall._rules import Fields, Problem, Seen, feedback_problems, impression_problems, is_text, path_problems


def lint(memory_root: StrPath = MEMORY_ROOT) -> LintResult:
    """Check the index, the feedback, the summary, the decisions and the open loops in `memory_root`."""
    root = Path(memory_root)
    diagnostics = [
        *_lint_lines(
            root / INDEX, partial(_index_problems, project_of(root), Seen()), missing=("error", f"{INDEX} is missing")
        ),
        *_lint_lines(root / FEEDBACK, lambda entry, _: feedback_problems(entry), missing=None),
        *_lint_document(root / SUMMARY, ()),
    ]
    for folder, sections in SECTIONS.items():
        for path in sorted((root / folder).rglob("*.md")):
            diagnostics += _lint_document(path, sections)
    errors = sum(each["level"] == "error" for each in diagnostics)
    return {
        "ok": not errors,
        "error_count": errors,
        "warning_count": len(diagnostics) - errors,
        "diagnostics": diagnostics,
    }


def diagnostic(problem: Problem, path: Path, line: int | None = None, fields: Fields | None = None) -> Diagnostic:
    found: Diagnostic = {"level": problem[0], "message": problem[1], "path": str(path)}
    if line:
        found["line"] = line
    if fields and is_text(fields.get("id")):
        found["id"] = fields["id"]
    return found


def _index_problems(project: str, seen: Seen, record: Fields, line: int) -> Iterator[Problem]:
    yield from impression_problems(record)
    yield from seen.note(record, line)
    if is_text(record.get("record_path")):
        yield from path_problems(project, record["record_path"])


def _lint_lines(
    path: Path, rules: Callable[[Fields, int], Iterable[Problem]], *, missing: Problem | None
) -> Iterator[Diagnostic]:
    try:
        lines = read_file(path).splitlines()
    except OSError as error:
        yield from _unreadable(path, error, missing)
        return
    for line, entry in entries(lines):
        if isinstance(entry, str):
            yield diagnostic(("error", entry), path, line)
        else:
            yield from (diagnostic(problem, path, line, entry) for problem in rules(entry, line))


def _lint_document(path: Path, sections: Iterable[str]) -> Iterator[Diagnostic]:
    try:
        document = parse(read_file(path).decode("utf-8-sig"))
    except OSError as error:
        yield from _unreadable(path, error, ("warning", f"{path.name} is missing"))
    except UnicodeDecodeError:
        yield diagnostic(("warning", "the file is not UTF-8, so it was not checked; save it as UTF-8"), path)
    else:
        for problem, line in document_problems(document, sections):
            yield diagnostic(problem, path, line, document.fields)


def _unreadable(path: Path, error: OSError, missing: Problem | None) -> Iterator[Diagnostic]:
    if not isinstance(error, FileNotFoundError | NotADirectoryError):
        yield diagnostic(("error", f"the file cannot be read: {error.strerror}"), path)
    elif missing:
        yield diagnostic(missing, path)
