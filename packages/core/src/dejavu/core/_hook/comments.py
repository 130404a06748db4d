"""Keeps dejavu's comments from the hosts that would stumble over them, while the engine still sees them."""

from dataclasses import replace

from dejavu.core._messages import OVERRIDE, OVERRIDE_CALL
from dejavu.core._model.calls import Call, Decision
from dejavu.core._shell.comments import without_comments_for_dejavu
from dejavu.core.hosts import Notebook

_DAY = 86_400
_ECHO_SECONDS = 60
_OVERRIDE_SECONDS = 600


def without_comments(call: Call, decision: Decision) -> Decision:
    """The decision, made into a rewrite if the line that is about to run has such a comment."""
    if call.tool != "bash" or decision.action == "deny":
        return decision
    command = without_comments_for_dejavu(decision.command or call.subject)
    if decision.action != "rewrite" and command == call.subject:
        return decision
    return replace(decision, action="rewrite", command=command)


def with_override(notebook: Notebook, call: Call) -> Call:
    """The call with the overriding comment, if the agent's last command was the call that stands for one."""
    asked, granted = f"{call.caller}:override", f"{call.caller}:override:{call.id}"
    if call.subject.strip() == OVERRIDE_CALL:
        notebook.put(asked, "yes", _OVERRIDE_SECONDS)
        return call
    if notebook.get(asked):
        notebook.put(asked, "", 0)
        # A second copy of the hook has to come to the same verdict.
        notebook.put(granted, "yes", _ECHO_SECONDS if call.id else 0)
    elif not notebook.get(granted):
        return call
    # At the start, it is a comment whatever the line holds.
    return replace(call, subject=f"{OVERRIDE}\n{call.subject}")


def remember_comments(notebook: Notebook, call: Call) -> None:
    """The host will report how the line ended without them."""
    name = _name(replace(call, subject=(plain := without_comments_for_dejavu(call.subject))))
    if plain != call.subject:
        # In hex, which the notebook encrypts whole and does not scrub, so that it comes back as the same call.
        notebook.put(name, call.subject.encode(errors="replace").hex(), _DAY)
    elif not call.id and notebook.get(name):
        notebook.put(name, "", 0)


def with_comments(notebook: Notebook, call: Call) -> Call:
    """A call that has ended, as the engine saw it start."""
    typed = notebook.get(_name(call))
    return replace(call, subject=bytes.fromhex(typed).decode()) if typed else call


def _name(call: Call) -> str:
    return f"{call.caller}:commented:{call.id}:{call.subject}"
