"""The summary and the records: Markdown under a front matter of `name: value` lines."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dejavu.recall._rules import Problem, header_problems, is_text

_REQUIRED_FIELDS = ("id", "title", "status", "scope", "updated")

_FIELD = re.compile(r"([\w-]+)\s*:(.*)")
_QUOTED = re.compile(r"""(["'])(.*?)\1\s*+(?:#.*)?""")
_COMMENT = re.compile(r"(?:^|\s)#")
_FENCE = re.compile(r"\s*(`{3,}+(?=[^`]*$)|~{3,})")
_SECTION = re.compile(r" {0,3}##\s(.*)")
_ANY_HEADING = re.compile(r" {0,3}#{1,6}\s")
_CHAT = re.compile(r"\s*(user|assistant|system):", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Document:
    fields: dict[str, str] | None
    """None if there is no front matter."""
    prose: list[tuple[int, str]]
    """The numbered lines of the body that are outside code fences."""

    def missing(self, sections: Iterable[str]) -> list[str]:
        headings = (_SECTION.match(line) for _, line in self.prose)
        present = {_section_name(heading[1]) for heading in headings if heading}
        return [section for section in sections if section.lower() not in present]

    def sections(self) -> dict[str, str]:
        """The prose under each `##` heading, by its lower-cased name, and under "" what precedes them."""
        lines: dict[str, list[str]] = defaultdict(list)
        name = ""
        for _, line in self.prose:
            if heading := _SECTION.match(line):
                name = _section_name(heading[1])
            elif not _ANY_HEADING.match(line):
                lines[name].append(line.strip())
        return {name: "\n".join(text) for name, text in lines.items()}


def _section_name(heading: str) -> str:
    return " ".join(heading.split()).rstrip("#: ").lower()


def parse(text: str) -> Document:
    lines = [(number, line.rstrip()) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip()]
    rules = [position for position, (_, line) in enumerate(lines) if line == "---"]
    if len(rules) < 2 or rules[0] != 0:
        return Document(None, list(_outside_fences(lines)))
    fields = (_FIELD.match(line) for _, line in lines[1 : rules[1]])
    return Document(
        {field[1]: _value(field[2].strip()) for field in fields if field},
        list(_outside_fences(lines[rules[1] + 1 :])),
    )


def _value(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return quoted[2] if quoted else _COMMENT.split(text)[0].strip()


def _outside_fences(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    opened = ""
    for number, line in lines:
        if opened:
            if line.lstrip().startswith(opened):
                opened = ""
        elif fence := _FENCE.match(line):
            opened = fence[1]
        else:
            yield number, line


def document_problems(document: Document, sections: Iterable[str]) -> Iterator[tuple[Problem, int | None]]:
    """Each problem, with its line if it has one."""
    for problem in _front_matter_problems(document.fields):
        yield problem, None
    for section in document.missing(sections):
        yield ("warning", f'the section "## {section}" is missing'), None
    if chat := [number for number, line in document.prose if _CHAT.match(line)]:
        yield ("warning", "this reads like a chat transcript; keep the conclusion only"), chat[0]


def _front_matter_problems(fields: dict[str, str] | None) -> Iterator[Problem]:
    if fields is None:
        yield "warning", "there is no front matter between two --- lines"
        return
    given = {name: value for name, value in fields.items() if is_text(value)}
    for name in _REQUIRED_FIELDS:
        if name not in given:
            yield "warning", f"{name} is missing from the front matter"
    yield from header_problems(given)
    if given.get("status") == "superseded" and "superseded_by" not in given:
        yield "warning", "a superseded record should have superseded_by"
