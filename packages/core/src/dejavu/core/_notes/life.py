"""A note's life: kept in place of older ones, renewed when its command works, and silent once it is not true."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from dejavu.core._fixes import Located
from dejavu.core._gates.service import GateService
from dejavu.core._model.gates import fingerprint
from dejavu.core._model.notes import KEY_PREFIX, Author, Note, Subject
from dejavu.core._model.premises import Premise
from dejavu.core._notes.forms import ANYTHING
from dejavu.core._project.checkout import Checkout
from dejavu.core._project.premises import broken_premise, premises_of
from dejavu.core._shell import parse

Standing = Literal["current", "stopped", "lapsed", "expired", "disabled"]

FAILURES_TO_STOP = 2


def new_note(text: str, author: Author, subjects: Sequence[Subject], checkout: Checkout, now: float) -> Note:
    """Notes on the same commands have the same key."""
    key = KEY_PREFIX + fingerprint(*(sorted(_topics(subjects)) or [text]))[1:]
    if author == "user":
        return Note(key, text, author, tuple(subjects), now, now)
    premises = dict.fromkeys(premise for subject in subjects for premise in _premises(subject, checkout))
    return Note(key, text, author, tuple(subjects), now, now, worked_at=now, premises=tuple(premises))


def without_disproved_premises(note: Note, checkout: Checkout) -> Note:
    """For a note whose commands have just worked, and so cannot rest on what does not hold."""
    return replace(note, premises=tuple(each for each in note.premises if not broken_premise(checkout, [each])))


def replaced_by(note: Note, others: Sequence[Note]) -> list[Note]:
    """One that is also about other commands still has something to say."""
    topics = _topics(note.subjects)
    return [old for old in others if old.key == note.key or (old.subjects and _topics(old.subjects) <= topics)]


def standing_of(note: Note, service: GateService, scope: str, checkout: Checkout) -> tuple[Standing, str | None]:
    """With the premise that no longer holds, in words. A person's note stands until they take it back."""
    if note.disabled:
        return "disabled", None
    if note.author == "user":
        return "current", None
    if service.has_lapsed(scope, note.touched_at, service.settings.ttl_days):
        return "expired", None
    if any(subject.failures >= FAILURES_TO_STOP for subject in note.subjects):
        return "stopped", None
    broken = broken_premise(checkout, note.premises)
    return ("lapsed" if broken else "current"), broken


def having_worked(note: Note, subject: Subject, now: float) -> Note:
    return replace(with_failures(note, subject, 0), worked_at=now, touched_at=now)


def with_failures(note: Note, subject: Subject, failures: int) -> Note:
    subjects = (each._replace(failures=failures) if each == subject else each for each in note.subjects)
    return replace(note, subjects=tuple(subjects))


def as_told(note: Note) -> str:
    """What an agent reads: whose words they are, and where their commands run if they do not say."""
    whose = "The user's note" if note.author == "user" else "An earlier agent's note"
    folders = dict.fromkeys(
        each.folder for each in note.subjects if each.folder != "." and each.folder not in note.text
    )
    where = f" (ran in {', '.join(f'`{folder}`' for folder in folders)})" if folders else ""
    return f"{whose}{where}: {note.text}"


def _topics(subjects: Sequence[Subject]) -> set[str]:
    return {f"{subject.folder}\0{subject.form.work}" for subject in subjects}


def _premises(subject: Subject, checkout: Checkout) -> Iterator[Premise]:
    script = parse(subject.command)
    at = Located.of(script, script.steps[-1], subject.folder, checkout)
    yield from premises_of(at.classified, checkout, subject.folder, script=subject.command)
    if ANYTHING not in subject.form.launcher:
        yield Premise("command", subject.command, folder=subject.folder)
