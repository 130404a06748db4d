"""A field or column that a query asks for and the tool does not have."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dejavu.core._causes.blame import commands, only, shows_file
from dejavu.core._causes.model import Cause, Failure, Finding
from dejavu.core._causes.names import tool
from dejavu.core._causes.wording import matches
from dejavu.core._shell import Command

_WORDINGS = (
    r'Unknown JSON field: "(?P<name>\w+)"',  # gh
    r"Field '(?P<name>\w+)' doesn't exist on type",  # GraphQL
    r'Cannot query field \\?"(?P<name>\w+)',
    r"can't evaluate field (?P<name>\w+) in type",  # Go templates: docker --format, go list -f
    r"field label not supported: (?P<name>[\w.]+)",  # kubectl
    r"unknown field name: (?P<name>\w+)",  # git --format
    r"no such column: (?P<name>[\w.]+)",  # SQLite
    r'column "?(?P<name>[\w.]+)"? does not exist',  # PostgreSQL
    r"Unknown column '(?P<name>[\w.]+)'",  # MySQL
)


def _recognise(failure: Failure) -> Finding | None:
    for match in matches(failure, _WORDINGS):
        name = match["name"]
        mention = re.compile(rf"\b{re.escape(name)}\b")
        askers = [
            command for command in commands(failure) if mention.search(command.source) and not shows_file(command)
        ]
        if culprit := only([command for command in askers if name in _json_fields(command)] or askers):
            asker = tool(culprit)
            if name in _json_fields(culprit):
                advice = f"`{asker} --json` has no field `{name}`. Leave it out; a bare `--json` lists the fields."
                return Finding(CAUSE.name, f"{asker} --json {name}", match.string, advice, True, culprit, True)
            advice = f"There is no field `{name}` in what `{asker}` queries. Look at the schema before you ask."
            return Finding(CAUSE.name, f"{asker} {name}", match.string, advice, False, culprit)
    return None


def _json_fields(command: Command) -> list[str]:
    if command.program != "gh":
        return []
    words = [part for word in command.words for part in word.split("=", 1)]
    return [field for flag, value in pairwise(words) if flag == "--json" for field in value.split(",")]


def _suspects(command: Command) -> Iterator[str]:
    return (f"{tool(command)} --json {field}" for field in _json_fields(command))


CAUSE = Cause("unknown-field", _recognise, _suspects)
