"""Keeps the note that came with a call, or says why not."""

import re

from dejavu.core._model.calls import Decision
from dejavu.core._model.notes import Note
from dejavu.core._notes.channels import is_note_command
from dejavu.core._notes.following import steps_of
from dejavu.core._notes.life import new_note, replaced_by, without_disproved_premises
from dejavu.core._notes.proof import Proof, RefusedError, check_bars, clean_text
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.checkout import folder_of
from dejavu.core._session.context import CallContext


def keep_note(context: CallContext, result: CallResult, text: str) -> Decision:
    """A note that is kept is shown to the person. The agent hears only of one that is not."""
    scope = context.place.project.id
    try:
        note = _proven(context, result, text)
        _replace_older(context, note)
    except RefusedError as refusal:
        # The reason may quote a command, which the log never holds.
        context.store.log("note-refused", context.now, scope=scope, session=context.session)
        message = f"[dejavu] Your note was not kept: {refusal}. Add it to a later call if you make one anyway."
        return Decision("note", message, reason=f"the note was refused: {refusal}")
    context.store.notes.put(scope, note)
    context.store.log("note-kept", context.now, key=note.key, scope=scope, session=context.session, by="agent")
    return Decision(key=note.key, reason="the note was kept", aside=f"dejavu kept note {note.key}: {note.text}")


def _proven(context: CallContext, result: CallResult, text: str) -> Note:
    # To the command, the whole note would be a doubtful value.
    line = "\n".join(step.source for step in result.script.steps if not is_note_command(step)) if result.script else ""
    text = clean_text(text, line)
    # What is left in a doubtful value's place is a placeholder, which matches any.
    lines = (line, *re.findall(r"`([^`]+)`", text))
    text = context.values(*lines).remove_from(text)
    start = folder_of(context.call.cwd, context.place.worktree) or "."
    check_bars(text, context.checkout, start)
    has_failed = any(ran.ending == "failed" and not ran.step.optional for ran in steps_of(context, result))
    if has_failed or not result.succeeded:
        raise RefusedError("its call failed")
    session = context.call.session
    reads = [ran.as_run(session) for ran in steps_of(context, result, reads=True)]
    proof = Proof([*reads, *context.store.notes.runs(context.session)], session, context.checkout, start)
    subjects = proof.subjects(text)
    for subject in subjects:
        # The same words may run another script there.
        check_bars(f"`{subject.command}`", context.checkout, subject.folder)
    note = new_note(text, "agent", subjects, context.checkout, context.now)
    is_from_history = context.store.sessions.live_span(session) is None
    return note if is_from_history else without_disproved_premises(note, context.checkout)


def _replace_older(context: CallContext, note: Note) -> None:
    table, scope = context.store.notes, context.place.project.id
    older = replaced_by(note, table.all(scope))
    if any(old.disabled or (old.author == "user" and old.key == note.key) for old in older):
        raise RefusedError("the user has decided what is said of that command. Tell them what you found")
    for old in older:
        if old.author == "agent":
            table.delete(scope, old.key)
