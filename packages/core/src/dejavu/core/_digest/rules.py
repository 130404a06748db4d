"""The digest's lines from rules."""

from collections.abc import Iterator

from dejavu.core._digest.model import Line, Rank
from dejavu.core._edited_files.rule_files import RuleFile, all_rules, is_rule_trusted
from dejavu.core._messages import one_line
from dejavu.core._model.rules import Rule
from dejavu.core._rules.wording import instruction
from dejavu.core._session.context import CallContext

_LENGTH = 240


def rule_lines(context: CallContext) -> Iterator[Line]:
    """Those that have fired most come first, since not all may fit."""
    rules = all_rules(context.service, context.place)
    lines = [_line(context, file, rule) for file, rule in rules if is_rule_trusted(context.service, file, rule)]
    yield from sorted(lines, key=lambda line: line.turns, reverse=True)


def _line(context: CallContext, file: RuleFile, rule: Rule) -> Line:
    fired = context.store.rules.counts(file.scope, rule.key).fired
    return Line(rule.key, one_line(instruction(rule), _LENGTH), Rank.RULE, fired)
