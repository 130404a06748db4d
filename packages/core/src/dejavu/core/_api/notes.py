"""The public class that lists, adds and steers a project's notes."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from dejavu.core._api.access import Access
from dejavu.core._api.project import ProjectGates
from dejavu.core._api.values import NoteInfo
from dejavu.core._errors import DejavuError
from dejavu.core._model.notes import Author, Note, Run, Subject
from dejavu.core._notes.forms import ANYTHING, form_of, hidden
from dejavu.core._notes.life import new_note, replaced_by, standing_of
from dejavu.core._notes.mentions import mentions_in
from dejavu.core._notes.proof import Proof, RefusedError, check_bars, clean_text, named_steps
from dejavu.core._program import program_name
from dejavu.core._project.checkout import Checkout, folder_of

_SHORTEST_PREFIX = 2


class Notes:
    """What agents and people have left for later sessions in the project that holds the folder `project`.

    It takes its arguments and its keys, and raises its errors, as `Gates` does.
    """

    def __init__(self, project: str | os.PathLike[str] = ".", *, home: str | os.PathLike[str] | None = None) -> None:
        self._access = Access.of(project, home)

    def list(self, *, all: bool = False) -> tuple[NoteInfo, ...]:
        """Those that are current: a person's first, then the latest used. `all` adds the others, after those."""
        with self._open() as notes:
            found = [info for info in map(notes.info, notes.all()) if all or info.status == "current"]
        return tuple(sorted(found, key=lambda info: info.status != "current"))

    def get(self, key: str) -> NoteInfo:
        """One note."""
        with self._open() as notes:
            return notes.info(notes.resolve(key))

    def add(self, text: str) -> NoteInfo:
        """Add a person's note, which needs no proof. An agent's goes through `Engine.after`, with its call."""
        with self._open(write=True) as notes:
            note = notes.of_person(text)
            for old in replaced_by(note, notes.all()):
                notes.delete(old)
            return notes.save(note, "note-kept")

    def correct(self, key: str, text: str, *, author: Author = "user") -> NoteInfo:
        """Reword a note. An agent cannot reword a person's, nor name a command that the note did not prove."""
        if author not in ("user", "agent"):
            raise DejavuError(f"The author is 'user' or 'agent', and not {author!r}.")
        with self._open(write=True) as notes:
            old = notes.resolve(key)
            if author == "agent":
                return notes.save(notes.reworded(old, text), "corrected", author)
            new = notes.of_person(text)
            subjects = new.subjects or old.subjects
            return notes.save(replace(new, key=old.key, subjects=subjects, disabled=old.disabled), "corrected")

    def enforce(self, key: str) -> NoteInfo:
        """Put a note back in the digest, if it is disabled, stopped or expired. Its premises still count."""
        with self._open(write=True) as notes:
            note = notes.resolve(key)
            subjects = tuple(subject._replace(failures=0) for subject in note.subjects)
            return notes.save(replace(note, disabled=False, subjects=subjects), "enforced")

    def disable(self, key: str) -> NoteInfo:
        """Silence a note until it is enforced again, and take no other from an agent in its place."""
        with self._open(write=True) as notes:
            return notes.save(replace(notes.resolve(key), disabled=True), "disabled")

    def forget(self, key: str) -> NoteInfo:
        """Erase a note, and return it as it last was."""
        with self._open(write=True) as notes:
            note = notes.resolve(key)
            notes.delete(note)
            return notes.info(note)

    @contextlib.contextmanager
    def _open(self, *, write: bool = False) -> Iterator["ProjectNotes"]:
        try:
            with self._access.open(write=write) as project:
                yield ProjectNotes(project, self._access.folder)
        except RefusedError as refusal:
            raise DejavuError(f"The note was not kept: {refusal}.") from None


class ProjectNotes:
    """One project's notes, open in a store transaction."""

    def __init__(self, project: ProjectGates, folder: str) -> None:
        self._service = project.service
        self._table = project.service.store.notes
        self._scope = project.project.id
        place = project.service.workspace.locate(folder)
        self._checkout = Checkout(project.service.workspace, place.worktree)
        self._folder = folder_of(place.folder, place.worktree) or "."

    def all(self) -> list[Note]:
        return self._table.all(self._scope)

    def resolve(self, prefix: str) -> Note:
        if len(prefix) < _SHORTEST_PREFIX:
            raise DejavuError(f"Give at least {_SHORTEST_PREFIX} characters of a key.")
        found = [note for note in self.all() if note.key.startswith(prefix.lower())]
        if not found:
            listing = f"`{program_name()} notes --all` lists them."
            raise DejavuError(f"No note of this project has a key that starts with {prefix!r}. {listing}")
        if len(found) > 1:
            raise DejavuError(f"{prefix!r} could be any of {', '.join(note.key for note in found)}. Give more of it.")
        return found[0]

    def of_person(self, text: str) -> Note:
        text = clean_text(text)
        subjects = [
            Subject(at.step.source, form_of(at), self._folder if at.folder == "." else at.folder)
            for mention in mentions_in(text)
            for at in named_steps(mention, self._checkout)
            if mention.claim == "works" and at.step.effect != "reads"
        ]
        return new_note(text, "user", subjects, self._checkout, self._service.now)

    def reworded(self, note: Note, text: str) -> Note:
        """What the note has proven stands for a session."""
        if note.author == "user":
            raise DejavuError(f"A person wrote the note {note.key}, so it stays. Tell them your fix.")
        text = clean_text(text)
        for folder in {subject.folder for subject in note.subjects}:
            check_bars(text, self._checkout, folder)
        runs = [Run(hidden(subject.form, ""), subject.folder, "worked") for subject in note.subjects]
        Proof(runs, "", self._checkout, self._folder).subjects(text)
        return replace(note, text=text, picked=False)

    def pick(self, key: str) -> None:
        self.save(replace(self.resolve(key), picked=True), "note-picked")

    def save(self, note: Note, event: str, by: str = "user") -> NoteInfo:
        note = replace(note, touched_at=self._service.now)
        self._table.put(self._scope, note)
        self._service.store.log(event, self._service.now, key=note.key, scope=self._scope, by=by)
        return self.info(note)

    def delete(self, note: Note) -> None:
        self._table.delete(self._scope, note.key)
        self._service.store.log("forgotten", self._service.now, key=note.key, scope=self._scope, by="user")

    def info(self, note: Note) -> NoteInfo:
        status, failed_premise = standing_of(note, self._service, self._scope, self._checkout)
        return NoteInfo(
            key=note.key,
            text=note.text,
            author=note.author,
            commands=tuple(subject.command.replace(ANYTHING, "<...>") for subject in note.subjects),
            folders=tuple(subject.folder for subject in note.subjects),
            status=status,
            failed_premise=failed_premise,
            written_at=datetime.fromtimestamp(note.written_at, UTC),
            last_worked=None if note.worked_at is None else datetime.fromtimestamp(note.worked_at, UTC),
        )
