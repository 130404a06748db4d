"""Tells each session once of a mistake in a `rules.toml` or a shared `gates.json`, so that neither dies silently."""

from collections.abc import Iterable

from dejavu.core._edited_files.rule_files import RuleFile, rule_files
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._session.context import CallContext

_SESSION_SECONDS = 30 * DAY


def due_mistakes(context: CallContext, files: Iterable[RuleFile]) -> list[str]:
    shared = context.store.shared_files.in_use
    mistakes = [file.mistake for file in (*files, shared) if file and file.mistake]
    return [mistake for mistake in mistakes if context.notebook.get(_name(context, mistake)) is None]


def take_rule_warnings(context: CallContext) -> str:
    """What the agent is to pass on to the person, or ""."""
    return "\n".join(
        f"[dejavu] WARNING: tell the user about this mistake. The last good rules still apply. {mistake}"
        for mistake in due_mistakes(context, rule_files(context.service, context.place))
        if context.notebook.claim(_name(context, mistake), _SESSION_SECONDS)
    )


def _name(context: CallContext, mistake: str) -> str:
    return context.session_name("rule mistake", mistake)
