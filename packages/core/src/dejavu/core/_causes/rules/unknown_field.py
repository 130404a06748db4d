"""A field or column that a query asks for and the tool does not have."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dejavu.core._causes.blame import only, shows_file, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import tool
from dejavu.core._causes.wording import matches
from dejavu.core._shell import Step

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


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        name = match["name"]
        mention = re.compile(rf"\b{re.escape(name)}\b")
        askers = [step for step in steps(failure) if mention.search(step.source) and not shows_file(step)]
        if blamed := only([step for step in askers if name in _json_fields(step)] or askers):
            asker = tool(blamed)
            if name in _json_fields(blamed):
                subject = f"{asker} --json {name}"
                advice = f"`{asker} --json` has no field `{name}`. Leave it out; a bare `--json` lists the fields."
                return Diagnosis(CAUSE.name, subject, match.string, advice, True, blamed, word=name, in_line=True)
            return Diagnosis(CAUSE.name, f"{asker} {name}", match.string, blamed=blamed, word=name)
    return None


def _json_fields(step: Step) -> list[str]:
    if step.program != "gh":
        return []
    words = [part for word in step.words for part in word.split("=", 1)]
    return [field for flag, value in pairwise(words) if flag == "--json" for field in value.split(",")]


def _suspects(step: Step) -> Iterator[str]:
    return (f"{tool(step)} --json {field}" for field in _json_fields(step))


CAUSE = Cause("unknown-field", _recognise, _suspects, lacks="field")
