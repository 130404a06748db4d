"""`dejavu review`: go through what is new, one key for each lesson."""

import sys
import textwrap
from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from dejavu.cli._commands import steer
from dejavu.cli._output import JsonFlag, as_text, err, out, print_json
from dejavu.core import DejavuError
from dejavu.core._services.text import plural, program_name

if TYPE_CHECKING:
    from dejavu.core._services.lessons import Lesson

_KEYS = "[k]eep  [e]dit  [d]rop  make a [r]ule  [s]kip  [q]uit"
_KINDS = {
    "recipe": "A command that works",
    "fix": "A fix",
    "note": "An agent's note",
    "mistake": "A mistake with no known fix",
}


def review(as_json: JsonFlag = False) -> None:
    """Keep, edit or drop what is new, or make it a rule. It takes one key for each lesson.

    Without a terminal it only lists them, and they stay new.
    """
    from dejavu.core._services.lessons import lessons, unreviewed

    new = unreviewed(lessons())
    if as_json:
        print_json([lesson_fields(lesson) for lesson in new])
        return
    if not new:
        out.print("Nothing is new since your last review.")
        return
    is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
    for number, lesson in enumerate(new, 1):
        _print(lesson, f"{number} of {len(new)}")
        if is_interactive and not _decide(lesson):
            break
        out.print()
    if not is_interactive:
        out.print(f"To keep, edit or drop them, run `{program_name()} review` in a terminal.", style="dim")
    elif left := len(unreviewed(lessons())):
        out.print(f"Left for next time: {plural(left, 'lesson')}.")
    else:
        out.print("That was all.")


def lesson_fields(lesson: "Lesson") -> dict[str, object]:
    return {
        "key": lesson.key,
        "kind": lesson.kind,
        "text": lesson.text,
        "sessions": lesson.sessions,
        "scope": "global" if lesson.is_global else "project",
    }


def _print(lesson: "Lesson", position: str) -> None:
    where = ", for all projects" * lesson.is_global
    seen = f", from {plural(lesson.sessions, 'session')}" * bool(lesson.sessions)
    out.print(f"{position}. {_KINDS[lesson.kind]}{seen}{where} ({lesson.key})", style="dim")
    _print_indented(lesson.text, "bold")
    if lesson.error:
        _print_indented(f"The error: {lesson.error}", "dim")


def _print_indented(text: str, style: str) -> None:
    indent = " " * 4
    lines = textwrap.wrap(
        as_text(text), out.width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
    out.print("\n".join(lines), style=style)


def _decide(lesson: "Lesson") -> bool:
    """Whether to go on to the next."""
    while True:
        out.print(_KEYS, style="blue")
        while (key := typer.getchar().lower()) not in (*_ACTIONS, "s", "q", ""):
            pass
        if key not in _ACTIONS:
            return key == "s"
        try:
            if _ACTIONS[key](lesson):
                return True
        except DejavuError as error:
            err.print(f"error: {error}")


def _keep(lesson: "Lesson") -> bool:
    from dejavu.core._services.lessons import mark_reviewed

    mark_reviewed(lesson)
    out.print("Kept.")
    return True


def _edit(lesson: "Lesson") -> bool:
    if not (text := _ask("What should agents be told? (empty goes back)")):
        return False
    steer.correct(lesson.key, text, by_agent=False)
    return True


def _drop(lesson: "Lesson") -> bool:
    # Disabled and not forgotten, or it would be learned again.
    steer.disable(lesson.key)
    return True


def _make_rule(lesson: "Lesson") -> bool:
    from dejavu.cli._commands import rule
    from dejavu.core._services.lessons import mark_reviewed

    draft = lesson.as_rule
    if not (when := _ask("Which command should the rule be about?", draft.when)):
        return False
    # The draft's replacement fits only the draft's words.
    use = draft.use if when == draft.when else ""
    say = as_text(draft.say if use else draft.say or lesson.text * (lesson.kind != "mistake"))
    rule.add(when, use=use, say=say, note=draft.action == "note", is_global=lesson.is_global)
    mark_reviewed(lesson)
    return True


def _ask(question: str, default: str = "") -> str:
    answer: str = typer.prompt(question, as_text(default), show_default=bool(default), prompt_suffix=" ")
    return answer.strip()


_ACTIONS: dict[str, Callable[["Lesson"], bool]] = {"k": _keep, "e": _edit, "d": _drop, "r": _make_rule}
"""Each says whether the lesson is settled."""
