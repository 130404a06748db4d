"""`dejavu` alone: what it knows here, on one screen."""

import textwrap
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text

from dejavu.cli._commands.how import answer_fields
from dejavu.cli._output import as_text, out, print_json
from dejavu.cli._times import ago_text, until_text
from dejavu.core._services.text import iso_time, plural, program_name

if TYPE_CHECKING:
    from dejavu.core._services.overview import ProjectOverview

# With the heading and the next step, 23 lines: a terminal of 24 keeps one for the prompt.
_LINES_FOR_ROWS = 18
_MOST_LINES_A_ROW = 4
_LABEL_WIDTH = 10
_KEY_WIDTH = 6
_WIDEST, _NARROWEST = 120, 40
_MODES = {
    "notes": "it advises, and stops nothing",
    "observe": "it learns, and tells agents nothing",
    "off": "it does nothing",
}


class _Row(NamedTuple):
    text: str
    key: str = ""
    label: str = ""
    """In place of its section's."""


class _Section(NamedTuple):
    label: str
    rows: list[_Row]
    listed_by: str = ""
    """The command that shows the rows for which there is no room."""


def overview(as_json: bool) -> None:
    from dejavu.core._services.overview import project_overview

    here = project_overview()
    if as_json:
        print_json(_as_dict(here))
        return
    program = program_name()
    out.print(_cut(f"dejavu in {as_text(here.project)}", out.width), style="bold")
    if here.paused_until:
        out.print(f"Paused {until_text(here.paused_until)}.", style="yellow")
    elif here.mode in _MODES:
        out.print(f"The mode is {here.mode}: {_MODES[here.mode]}.", style="yellow")
    out.print()
    if sections := [section for section in _sections(here) if section.rows]:
        for line in _fitted(sections):
            out.print(line)
    else:
        out.print("Nothing is known here yet. dejavu learns as your agents work.")
    out.print()
    if step := here.next_step:
        out.print(Text.assemble(_label("Next"), (f"{program} {step.command}", "bold"), f"  {step.why}"))
    else:
        out.print(f"Nothing needs you. `{program} --help` lists the commands.", style="dim")


def _as_dict(here: "ProjectOverview") -> dict[str, object]:
    from dejavu.cli._commands.review import lesson_fields

    return {
        "project": here.project,
        "mode": here.mode,
        "paused": here.paused_until is not None,
        "commands": [answer_fields(answer) for answer in here.commands],
        "lessons": [lesson_fields(lesson) for lesson in here.lessons],
        "rules": [{"key": rule.key, **asdict(rule)} for rule in here.rules],
        "waiting_for_trust": here.waiting_for_trust,
        "lately": [{"text": deed.text, "at": iso_time(deed.at)} for deed in here.lately],
        "next": here.next_step and here.next_step._asdict(),
    }


def _sections(here: "ProjectOverview") -> list[_Section]:
    from dejavu.core._services.rules import instruction

    def rows(kind: str) -> list[_Row]:
        return [_Row(lesson.text, lesson.key) for lesson in here.lessons if lesson.kind == kind]

    commands = [_Row(each.command, each.key, (each.job or "").capitalize()) for each in here.commands]
    # The reasons are for agents. A rule that only adds a note has nothing else to show.
    demands = [replace(rule, say="") if rule.action == "deny" else rule for rule in here.rules]
    waiting = f"{plural(here.waiting_for_trust, 'item')} from the repository, not in force until you trust"
    return [
        _Section("", commands, "how"),
        _Section("Fixes", rows("fix"), "gates --all"),
        _Section("Notes", rows("note"), "notes"),
        _Section("Rules", [_Row(instruction(rule)) for rule in demands], "rule list"),
        _Section("Unsolved", rows("mistake"), "gates"),
        _Section("Waiting", [_Row(waiting)] if here.waiting_for_trust else []),
        _Section("Lately", [_Row(f"{ago_text(deed.at)}: {deed.text}") for deed in here.lately], "log"),
    ]


def _fitted(sections: list[_Section]) -> list[Text]:
    """Long rows give up lines first, and then the longest sections give up rows."""
    longest = min(max(len(section.rows) for section in sections), _LINES_FOR_ROWS)
    limits = [(longest, lines) for lines in range(_MOST_LINES_A_ROW, 1, -1)]
    limits += [(rows, 1) for rows in range(longest, 0, -1)]
    layouts = ([line for section in sections for line in _lines(section, *limit)] for limit in limits)
    return next(lines for lines in layouts if len(lines) <= _LINES_FOR_ROWS)


def _lines(section: _Section, most_rows: int, most_lines: int) -> list[Text]:
    width = min(max(out.width, _NARROWEST), _WIDEST) - _LABEL_WIDTH - _KEY_WIDTH - 2
    # A line that says "1 more" would take that row's place for nothing.
    shown = section.rows if len(section.rows) <= most_rows + 1 else section.rows[:most_rows]
    lines, label = [], section.label
    for row in shown:
        parts = textwrap.wrap(as_text(row.text), width, break_on_hyphens=False)
        first, *rest = [*parts[: most_lines - 1], " ".join(parts[most_lines - 1 :])]
        line = Text.assemble(_label(row.label or label), _cut(first, width))
        if row.key:
            line.align("left", _LABEL_WIDTH + width + 2)
            line.append(row.key[:_KEY_WIDTH], "dim")
        lines += [line, *(Text.assemble(_label(""), _cut(part, width)) for part in rest if part)]
        label = ""
    if hidden := len(section.rows) - len(shown):
        lines.append(Text.assemble(_label(""), (f"and {hidden} more: {program_name()} {section.listed_by}", "dim")))
    return lines


def _label(text: str) -> Text:
    return Text(text.ljust(_LABEL_WIDTH), "blue")


def _cut(text: str, width: int) -> Text:
    line = Text(text)
    line.truncate(width, overflow="ellipsis")
    return line
