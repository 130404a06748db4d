"""ast-grep rules for the gates whose mistake can be seen in a script without running it."""

import json
import re
from collections.abc import Callable
from typing import Any

from dejavu.core._causes import cause_named, suspects
from dejavu.core._messages import CORRECTION_LENGTH, one_line
from dejavu.core._model.gates import Gate
from dejavu.core._regex import regex
from dejavu.core._scrub import anonymise
from dejavu.core._shell import parse

Rule = dict[str, Any]

_PLAIN_WORDS = regex(r"[\w.:+-]+(?: [\w.:+-]+)*")


def propose(gate: Gate) -> Rule | None:
    build, subject = _BUILDERS.get(cause_named(gate.pattern.kind).lacks or ""), gate.pattern.text
    if not (build and gate.phase in ("active", "taught") and gate.trusted and _is_shown_by_command(gate)):
        return None
    if not _PLAIN_WORDS.fullmatch(subject) or "--" in subject.split():
        return None
    rule = {
        "id": f"dejavu-{gate.pattern.kind}-{gate.key}",
        "language": "bash",
        "severity": "error",
        "message": gate.pattern.title,
        # Not in `message`, where ast-grep would take a `$NAME` for one of its variables.
        "note": anonymise(one_line(gate.correction.text, CORRECTION_LENGTH)),
        "rule": build(*subject.split()),
    }
    if fix := _replacement(gate, subject.split()[-1]):
        rule["fix"] = fix
    return rule


def as_yaml(rule: Rule) -> str:
    """JSON values are valid YAML, and need no thought about quoting."""
    return "".join(f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in rule.items())


def _program(name: str) -> Rule:
    return {"kind": "command_name", "regex": f"^{re.escape(name)}$"}


def _word_after(program: str, *words: str) -> Rule:
    """The last word, where they all come straight after the program."""
    rule = _program(program)
    for word in words:
        rule = {"kind": "word", "regex": f"^{re.escape(word)}$", "follows": rule}
    return rule


def _flag(*words: str) -> Rule:
    *owner, flag = words
    return {
        "any": [{"kind": "word"}, {"kind": "concatenation"}],
        "regex": f"^{re.escape(flag)}(=|$)",
        "inside": {"kind": "command"},
        "follows": _word_after(*owner) | {"stopBy": {"kind": "word", "regex": "^--$"}},
    }


def _replacement(gate: Gate, word: str) -> str | None:
    """What worked in the word's place, when the gate's fix is a plain swap."""
    if gate.fix is None or gate.correction.author != "learned" or gate.correction.foreign:
        return None
    fix = gate.fix.fix
    new = " ".join(fix.new)
    # A flag may carry a value, which a swap would drop.
    return new if fix.old == (word,) and _PLAIN_WORDS.fullmatch(new) and not word.startswith("-") else None


def _is_shown_by_command(gate: Gate) -> bool:
    return any((gate.pattern.kind, gate.pattern.text) in suspects(step) for step in parse(gate.pattern.text).steps)


_BUILDERS: dict[str, Callable[..., Rule]] = {
    "program": _word_after,
    "subcommand": _word_after,
    "flag": _flag,
}
