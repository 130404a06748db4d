"""Tells each session once of a mistake in a `rules.toml`, so that no rule dies silently."""

from dejavu.core._edited_files.rule_files import RuleFile, rule_files
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._session.context import CallContext

_SESSION_SECONDS = 30 * DAY


def is_warning_due(context: CallContext, file: RuleFile) -> bool:
    return bool(file.mistake) and context.notebook.get(_name(context, file)) is None


def take_rule_warnings(context: CallContext) -> str:
    """What the agent is to pass on to the person, or ""."""
    return "\n".join(
        f"[dejavu] WARNING: tell the user about this mistake. The last good rules still apply. {file.mistake}"
        for file in rule_files(context.service, context.place)
        if file.mistake and context.notebook.claim(_name(context, file), _SESSION_SECONDS)
    )


def _name(context: CallContext, file: RuleFile) -> str:
    return context.session_name("rule mistake", file.mistake)
