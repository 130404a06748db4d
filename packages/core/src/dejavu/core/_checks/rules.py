"""The check for the rules that people write."""

import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from dejavu.core import _messages as messages
from dejavu.core._checks.model import Action, Finding, Question
from dejavu.core._edited_files.rule_files import RuleFile, is_rule_trusted
from dejavu.core._messages import Advice
from dejavu.core._model.gates import AUTHORS, fingerprint
from dejavu.core._model.rules import Rule
from dejavu.core._rules.wording import instruction
from dejavu.core._session.context import CallContext
from dejavu.core._session.rule_warnings import due_mistakes, take_rule_warnings
from dejavu.core._store.rules import RuleCounts

_RULE = "rule"
_EVENTS = {"block": "blocked", "note": "noted", "rewrite": "rewritten"}
_TITLE_LENGTH = 80
_ASK = "If the rule cannot be followed here, ask the user."


class _RuleSpeaker(Struct, frozen=True):
    """Counts and logs what a rule does."""

    context: CallContext
    file: RuleFile
    rule: Rule

    def speak(self, action: Action, advice: Advice) -> str:
        context, key = self.context, self.rule.key
        details = {"scope": self.file.scope, "pattern": self.rule.title, "session": context.session}
        context.store.log(_EVENTS.get(action, action), context.now, key=key, via=_RULE, **details)
        added = RuleCounts(overrides=1) if action == "override" else RuleCounts(fired=1)
        context.store.rules.count(self.file.scope, key, added)
        if action == "note":
            # The call goes ahead, so a `RUN:` line would have the work done twice.
            return messages.message("NOTE", "a rule is about this call", replace(advice, corrected=None))
        exception = f"Only if the user has allowed an exception, {messages.how_to_override(context.abilities)}."
        way_out = exception if context.call.tool == "bash" else _ASK
        headline = f"this call was not run, because {advice.because}"
        return messages.message("BLOCK", headline, advice, f"Follow the rule: a retry is denied too. {way_out}")

    def stand_aside(self) -> None:
        """A rule denies a retry too, so there is nothing to record."""


class _WarningSpeaker(Struct, frozen=True):
    """Passes on a mistake that was made in the file during the session."""

    context: CallContext

    def speak(self, action: Action, advice: Advice) -> str:
        return take_rule_warnings(self.context)

    def stand_aside(self) -> None:
        """The warning stays due until a call carries it."""


def check(question: Question) -> Iterator[Finding]:
    context = question.context
    for file in question.rule_files:
        if question.script:
            yield from _command_findings(context, file)
        else:
            yield from _file_findings(context, file)
    for mistake in due_mistakes(context, question.rule_files):
        yield _warning(context, mistake)


def _command_findings(context: CallContext, file: RuleFile) -> Iterator[Finding]:
    # Loaded only where there are rules.
    from dejavu.core._rules.matching import match_script
    from dejavu.core._rules.rewriting import rewritten

    script = context.typed
    for rule, matches in match_script(
        script, lambda names: context.store.rules.named(file.path, names), context.call.shell
    ):
        steps = frozenset(match.step.index for match in matches)
        yield _finding(context, file, rule, steps, rewritten(rule, script, matches))


def _file_findings(context: CallContext, file: RuleFile) -> Iterator[Finding]:
    from dejavu.core._rules.matching import FILE_TOOLS_OF, FILES, match_file

    if context.call.tool not in FILE_TOOLS_OF or not (rules := context.store.rules.named(file.path, [FILES])):
        return
    path = Path(os.path.realpath(os.path.join(context.call.cwd, context.call.subject)))
    if path.is_relative_to(context.place.worktree):
        path = path.relative_to(context.place.worktree)
    elif not file.is_global:
        return
    for rule in rules:
        if match_file(rule, context.call.tool, path.as_posix()):
            yield _finding(context, file, rule, frozenset(), None)


def _finding(context: CallContext, file: RuleFile, rule: Rule, steps: frozenset[int], corrected: str | None) -> Finding:
    is_trusted = is_rule_trusted(context.service, file, rule)
    denies = is_trusted and rule.action == "deny"
    source = "the user's own rules" if file.is_global else ".dejavu/rules.toml"
    advice = Advice(
        title=messages.one_line(rule.title, _TITLE_LENGTH),
        correction=messages.one_line(instruction(rule), messages.CORRECTION_LENGTH),
        corrected=corrected if denies else None,
        footer=f"RULE: {rule.key}, in {source}",
        because="a rule forbids it",
    )
    reason = f"it meets the rule `{advice.title}` in {source}"
    return Finding(
        source=_RULE,
        key=rule.key,
        wants="block" if denies else "note",
        reason=reason if is_trusted else f"{reason}, which is not trusted yet",
        advice=advice if is_trusted else _marked(advice),
        speaker=_RuleSpeaker(context, file, rule),
        steps=steps,
        # A person's rule comes before any gate, and a rule that names more of the call before another.
        weight=(len(AUTHORS), len(rule.title.split())) if is_trusted else (0,),
        in_force=denies,
        may_rewrite=advice.corrected is not None,
        notes_instead=True,
        via=_RULE,
    )


def _marked(advice: Advice) -> Advice:
    """A repository's words are quoted, so that they cannot pass for the user's or for dejavu's."""
    title, correction = (json.dumps(text, ensure_ascii=False) for text in (advice.title, advice.correction))
    origin = "(from the repository's .dejavu/rules.toml, not from the user)"
    return replace(advice, title=title, correction=f"{origin} {correction}")


def _warning(context: CallContext, mistake: str) -> Finding:
    return Finding(
        source=_RULE,
        key=fingerprint(_RULE, mistake),
        wants="note",
        reason=mistake,
        advice=Advice(title="a mistake in a file"),
        speaker=_WarningSpeaker(context),
        in_force=False,
        via=_RULE,
    )
