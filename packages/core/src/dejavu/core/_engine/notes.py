"""Adds what notes have to say to the decision after a call."""

from collections.abc import Sequence
from dataclasses import replace

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.calls import Decision
from dejavu.core._model.notes import Note
from dejavu.core._notes.channels import second_invitation
from dejavu.core._notes.following import follow_notes
from dejavu.core._patterns.results import CallResult
from dejavu.core._session.context import CallContext
from dejavu.core._store.effects import Effect

_MOST_INVITATIONS = 2


def with_notes(
    context: CallContext, result: CallResult, decision: Decision, texts: Sequence[str], *, overcome: bool = False
) -> Decision:
    """`texts` are the notes that came with the call. `overcome` is for a failure that ended and taught nothing."""
    said = [_recalled(context, note) for note in follow_notes(context, result)]
    if texts:
        from dejavu.core._notes.keeping import keep_note

        said += [keep_note(context, result, text) for text in texts]
    elif overcome and _may_invite(context):
        said.append(Decision("note", second_invitation(context.abilities), reason="a failure was overcome"))
    if not (said and context.settings.speaks):
        return decision
    parts = [decision, *said]
    lead = next((each for each in parts if each.action != "none"), said[0])
    message = "\n".join(dict.fromkeys(each.message for each in parts if each.message))
    return replace(lead, message=message, aside=" ".join(each.aside for each in parts if each.aside))


def _recalled(context: CallContext, note: Note) -> Decision:
    from dejavu.core._notes.life import as_told

    scope = context.place.project.id
    context.store.effects.add(scope, Effect("noted", "note", note.key), context.now)
    context.store.log("note-shown", context.now, key=note.key, scope=scope, session=context.session)
    return Decision("note", f"[dejavu] {as_told(note)}", note.key, "a note is about the command that failed")


def _may_invite(context: CallContext) -> bool:
    if not (context.settings.invite_notes and context.settings.speaks and context.heard):
        return False
    return any(context.notebook.claim(context.name("invited", str(turn)), DAY) for turn in range(_MOST_INVITATIONS))
