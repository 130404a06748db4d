"""For a host whose agent leaves its notes in a message."""

from dataclasses import replace

from dejavu.core._model.calls import Call, Outcome
from dejavu.core._model.notes import NOTE_TOOL
from dejavu.core._notes.channels import notes_in_message
from dejavu.core.hosts._events import After


def noted(message: str, turn: Call, at: float | None = None) -> list[After]:
    """An event for each `dejavu:note TEXT` that ends the agent's message. `turn` gives the session, folder and id."""
    return [
        After(replace(turn, tool=NOTE_TOOL, subject=text, id=f"{turn.id}:note:{number}"), Outcome("success"), at)
        for number, text in enumerate(notes_in_message(message))
    ]
