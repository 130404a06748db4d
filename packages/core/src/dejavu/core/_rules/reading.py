"""From the bytes of a `rules.toml` to its rules and its mistakes."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NamedTuple, get_args

from msgspec import Struct

from dejavu.core._catalogue import entry_for
from dejavu.core._model.rules import Rule, RuleAction
from dejavu.core._regex import regex
from dejavu.core._rules.matching import FILE_TOOLS_OF
from dejavu.core._rules.phrases import phrase_of
from dejavu.core._scrub import REDACTED, scrub
from dejavu.core._secrets import conceal, holds_secret

MAX_BYTES = 256 * 1024
MAX_RULES = 1_000
FIELDS = tuple(field.name for field in fields(Rule))
TABLE = "rule"

_ACTIONS: tuple[RuleAction, ...] = get_args(RuleAction)
_LONGEST_TEXT = 1_000
_BARE_COMMAND = regex(r"[a-z]{1,14}(?: [a-z]{1,14})?(?: --[a-z-]{1,24}| -[a-z])?")
_HEADER = regex(rf"""\s*\[\[\s*["']?{TABLE}["']?\s*]]""")
_PLACE = regex(r" \(at (?:line (\d+), column \d+|end of document)\)")


class Mistake(NamedTuple):
    line: int
    text: str


class Reading(Struct, frozen=True):
    """The rules that could be read, in the file's order, and what is wrong with the rest."""

    rules: tuple[Rule, ...] = ()
    mistakes: tuple[Mistake, ...] = ()


class FieldError(ValueError):
    """What is wrong with one field of a rule. Its text never quotes a value."""

    def __init__(self, field: str, text: str) -> None:
        super().__init__(text)
        self.field = field


def read_rules(content: bytes) -> Reading:
    if len(content) > MAX_BYTES:
        return _unreadable(1, f"The file is over the limit of {MAX_BYTES // 1024} KiB.")
    try:
        text = content.decode("utf-8-sig")
        document = tomllib.loads(text)
    except UnicodeDecodeError as error:
        return _unreadable(content.count(b"\n", 0, error.start) + 1, "The file must be saved as UTF-8.")
    except RecursionError:
        return _unreadable(1, "Its values are nested too deeply.")
    except ValueError as error:
        place = _PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        return _unreadable(line, f"This is not TOML: {scrub(_PLACE.sub('', str(error)))[:80]}.")
    return _read_document(document, text.split("\n"))


def _unreadable(line: int, text: str) -> Reading:
    return Reading(mistakes=(Mistake(line, text),))


def _read_document(document: dict[str, Any], lines: list[str]) -> Reading:
    tables = document.pop(TABLE, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        return _unreadable(_line_of(TABLE, lines, 1), f"Each rule must start with a line [[{TABLE}]].")
    if len(tables) > MAX_RULES:
        return _unreadable(1, f"The file is over the limit of {MAX_RULES:,} rules.")
    stray = f"stands outside any rule. Each rule starts with a line [[{TABLE}]]."
    mistakes = [Mistake(_line_of(name, lines, 1), f"{_shown(name)} {stray}") for name in list(document)[:1]]
    headers = [number for number, line in enumerate(lines, 1) if _HEADER.match(line)]
    rules = []
    for position, table in enumerate(tables):
        try:
            rules.append(rule_from(table))
        except FieldError as error:
            start = headers[position] if position < len(headers) else 1
            mistakes.append(Mistake(_line_of(error.field, lines, start), str(error)))
    return Reading(tuple(rules), tuple(sorted(mistakes)))


def _line_of(name: str, lines: list[str], start: int) -> int:
    """Where a name is set, from line `start` to the end of its rule."""
    for number in range(start, len(lines) + 1):
        line = lines[number - 1]
        if name and line.partition("=")[0].strip(" \t\r\"'[]") == name:
            return number
        if start > 1 and number > start and _HEADER.match(line):
            break
    return start


def rule_from(table: Mapping[str, object]) -> Rule:
    """The rule that a table describes, without any secret that it holds. Raises `FieldError`."""
    for name in table:
        if name not in FIELDS:
            raise FieldError(name, f"A rule has no field {_shown(name)}. Its fields are {', '.join(FIELDS)}.")
    text = {name: _text(name, table.get(name, "")) for name in FIELDS if name != "unless"}
    exceptions = table.get("unless", [])
    if not isinstance(exceptions, list | tuple):
        exceptions = [exceptions]
    rule = Rule(
        when=_without_secrets(text["when"]),
        tool=text["tool"].lower(),
        path=scrub(text["path"]).replace("\\", "/"),
        use=_without_secrets(text["use"]),
        unless=tuple(filter(None, (_without_secrets(_text("unless", each)) for each in exceptions))),
        say=scrub(" ".join(text["say"].split())),
        action=_action(text["action"].lower() or "deny"),
    )
    if rule.when:
        _check_command_rule(rule)
    else:
        _check_file_rule(rule)
    return rule


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise FieldError(name, f"`{name}` must be text in quotes.")
    if len(value) > _LONGEST_TEXT:
        raise FieldError(name, f"`{name}` is over the limit of {_LONGEST_TEXT:,} characters.")
    # A no-break space, as copied from a web page, would keep the rule from ever meeting a call.
    return re.sub(r"[^\S\n]", " ", value).strip()


def has_no_value(command: str) -> bool:
    """A program, a subcommand and one bare flag, as most rules are. Searching a thousand would hold up a call."""
    if not _BARE_COMMAND.fullmatch(command):
        return False
    return not any("password" in trait for trait in entry_for(command.partition(" ")[0]).traits)


def _without_secrets(command: str) -> str:
    """A wildcard takes a secret's place, so that the rule still meets its calls."""
    if not has_no_value(command) and holds_secret(command):
        command = conceal(command)
    return scrub(command).replace(REDACTED, "*")


def _action(text: str) -> RuleAction:
    for action in _ACTIONS:
        if text == action:
            return action
    raise FieldError("action", '`action` must be "deny" or "note".')


def _check_command_rule(rule: Rule) -> None:
    if rule.path or rule.tool not in ("", "bash"):
        raise FieldError("path" if rule.path else "tool", "A rule has either `when`, or `tool` and `path`.")
    for name, text in (("when", rule.when), ("use", rule.use)):
        if text and (text.startswith("-") or not phrase_of(text)):
            shape = "one program and its words, with no pipe, chain or redirection"
            raise FieldError(name, f"`{name}` must be {shape}.")
    if rule.use.split() == rule.when.split():
        raise FieldError("use", "`use` must differ from `when`.")


def _check_file_rule(rule: Rule) -> None:
    if not rule.path:
        raise FieldError("", "A rule needs either `when`, or `tool` and `path`.")
    if rule.tool not in FILE_TOOLS_OF:
        raise FieldError("tool", '`tool` must be "edit" or "write".')
    if rule.use:
        raise FieldError("use", "`use` is for rules about commands. Put the advice in `say`.")


def _shown(name: str) -> str:
    """A name from the file, which may be a repository's, kept too short and plain to instruct anybody."""
    return f"`{re.sub(r'[^A-Za-z0-9_-]', '?', scrub(name))[:24]}`"
