"""From a host's events to one decision."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dejavu.core._calls import Decision
from dejavu.core._engine import Disk, Gatekeeper
from dejavu.core._hook.request import Request
from dejavu.core._settings import Settings
from dejavu.core._store import Store
from dejavu.core.hosts import After, Before, Event, Notebook, Prompted, SessionEnded, SessionStarted

_ECHO_SECONDS = 2
_SESSION_SECONDS = 30 * 24 * 3600


def decide(event: Event, request: Request, store: Store, settings: Settings) -> Decision:
    now = event.at if isinstance(event, After) and event.at is not None else request.at
    disk = Disk(request.env.get("PATH"))
    gatekeeper = Gatekeeper(store, settings, disk, lambda: now)
    match event:
        case Before(call):
            return gatekeeper.before(call)
        case After(call, outcome):
            return gatekeeper.after(call, outcome)
        case SessionStarted(session, cwd, reason, once):
            seconds = _SESSION_SECONDS if once else _ECHO_SECONDS
            if store.notebook(lambda: now).claim(f"start:{session}:{reason}", seconds):
                return gatekeeper.session_started(session, cwd)
            return Decision(reason="this session's start was already reported")
        case SessionEnded(session):
            gatekeeper.session_ended(session)
            return Decision(reason="the session has ended")
        case Prompted(cwd=cwd):
            if settings.mode == "observe":
                return Decision(reason="the mode is observe")
            return _recall(event, Path(disk.locate(cwd).worktree or cwd), store.notebook(lambda: now))


def join(decisions: Sequence[Decision]) -> Decision:
    """One decision for all. A denial leads, and carries the notes, since each of those is given only once."""
    spoken = sorted((each for each in decisions if each.action != "none"), key=lambda each: each.action != "deny")
    if not spoken:
        return Decision()
    return replace(spoken[0], message="\n\n".join(dict.fromkeys(each.message for each in spoken)))


def _recall(prompt: Prompted, root: Path, notebook: Notebook) -> Decision:
    if not (root / "memory" / "impressions.jsonl").is_file():
        return Decision(reason="the project has no memory/impressions.jsonl")
    from dejavu.recall._pointer import pointer

    text = pointer(root, prompt.text, lambda name: notebook.claim(f"recall:{prompt.session}:{name}", _SESSION_SECONDS))
    return Decision("note", text, reason="the prompt is familiar") if text else Decision(reason="no new record matches")
