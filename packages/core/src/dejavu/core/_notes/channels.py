"""The ways in which an agent hands a note over, and the words that ask for one."""

from dataclasses import replace
from itertools import takewhile

from dejavu.core._model.calls import Abilities, Call
from dejavu.core._model.notes import NOTE_LENGTH
from dejavu.core._program import program_name
from dejavu.core._regex import regex
from dejavu.core._shell import Step, parse
from dejavu.core._shell.comments import split_notes

_MOST_NOTES = 4
_LINE = regex(r"(?:[-*#] )?(`*)dejavu:note:? (?P<text>.*)\1")
_WHAT = f"TEXT is the exact command, in backticks, and why, within {NOTE_LENGTH} characters."


def invitation(abilities: Abilities) -> str:
    return (
        "[dejavu] If a command here (to test, commit, ...) takes you failed calls or digging to get right, and neither"
        f" the docs nor dejavu told you, tell later sessions: {_how(abilities)}. {_WHAT}"
        " One such line for each command, and none if all works as expected. Make no call just for this."
    )


def second_invitation(abilities: Abilities) -> str:
    return (
        "[dejavu] That works now. If a later session would hit the same failure, and the docs do not warn of it,"
        f" {_how(abilities, 'your next shell call, if you need one anyway,')}. {_WHAT}"
    )


def take_notes(call: Call) -> tuple[Call, tuple[str, ...]]:
    """The call without the comments that are notes, and the text of each note in it."""
    if call.tool != "bash" or "dejavu" not in call.subject:
        return call, ()
    line, texts = split_notes(call.subject)
    return replace(call, subject=line), (*texts, *given_to_command(line))[:_MOST_NOTES]


def given_to_command(line: str) -> list[str]:
    """The TEXT of each `dejavu note TEXT`. Only the hook knows the session, so only it can prove one."""
    steps = parse(line).steps if " note " in line else ()
    given = (step.arguments[1:] for step in steps if is_note_command(step))
    return [words[-1] for words in given if words and not words[-1].startswith("-")]


def is_note_command(step: Step) -> bool:
    return step.tool == "dejavu" and step.arguments[:1] == ("note",)


def typed_by_agent(text: str | None) -> str:
    """The name of the notebook's mark for a text that an agent is about to give to the command.

    One mark stands for all that the shell will expand, since what they become is not known.
    """
    return "note typed" if text is None or "$" in text else f"note typed\0{text}"


def notes_in_message(message: str) -> list[str]:
    """Only the lines that end a message count, and so not a file or an output that it quotes."""
    found = map(_LINE.fullmatch, filter(None, map(str.strip, reversed(message.splitlines()))))
    return [each["text"] for each in takewhile(bool, found) if each][:_MOST_NOTES][::-1]


def _how(abilities: Abilities, call: str = "the call that gets it right, or any later one,") -> str:
    if abilities.note_channel == "message":
        return "end your final message with the line `dejavu:note TEXT`"
    if abilities.note_channel == "command":
        return f"end {call} with `&& {program_name()} note 'TEXT'`"
    return f"end {call} with the shell comment `# dejavu:note TEXT`"
