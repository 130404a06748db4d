"""The digest's lines from notes. They get the room that is left, and that of the lines which they repeat."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from dejavu.core._digest.model import Line, Rank
from dejavu.core._digest.phrases import plain_phrase
from dejavu.core._model.notes import Note
from dejavu.core._notes.forms import form_of, is_within
from dejavu.core._notes.life import as_told, standing_of
from dejavu.core._notes.mentions import Mention
from dejavu.core._notes.proof import named_steps
from dejavu.core._session.context import CallContext

_ENOUGH_IN_COMMON = 0.6


def with_note_lines(
    context: CallContext, lines: Sequence[Line], is_news: Callable[[Line], bool], room: int, bullet: str
) -> list[Line]:
    """`lines` fit in `room`, and so does what is returned. Only a general habit gives way to a note."""
    chosen = list(lines)
    for note in _current(context):
        new = Line(note.key, as_told(note), Rank.NOTE, wordings=((note.text,),))
        if not is_news(new):
            continue
        repeated = [line for line in chosen if line.rank < Rank.NOTE and _says(context, note, line)]
        keys = tuple(key for line in repeated for key in line.keys)
        wanted = [*(line for line in chosen if line not in repeated), replace(new, merged_keys=keys)]
        for attempt in (wanted, [line for line in wanted if line.rank != Rank.HABIT]):
            if sum(len(bullet + line.text) for line in attempt) <= room:
                chosen = attempt
                break
    return chosen


def _current(context: CallContext) -> Iterator[Note]:
    scope = context.place.project.id
    notes = context.store.notes.all(scope)
    return (note for note in notes if standing_of(note, context.service, scope, context.checkout)[0] == "current")


def _says(context: CallContext, note: Note, line: Line) -> bool:
    """Whether the note gives the line's command, whole."""
    if line.command:
        steps = list(named_steps(Mention(line.command, "works"), context.checkout))
        return bool(steps) and all(
            any(at.folder == each.folder and is_within(form_of(at), each.form) for each in note.subjects)
            for at in steps
        )
    if line.quoted:
        words = set(re.findall(r"\w{4,}", line.quoted.lower()))
        return len(words & set(re.findall(r"\w{4,}", note.text.lower()))) >= _ENOUGH_IN_COMMON * len(words) > 0
    commands = [plain_phrase(subject.command) for subject in note.subjects]
    return any(
        all(plain_phrase(phrase) in command for phrase in wording)
        for wording in line.wordings
        for command in commands
        if wording
    )
