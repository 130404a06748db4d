"""ast-grep rules for the gates whose mistake can be seen in a script without running it."""

import json
import re
from collections.abc import Callable
from typing import Any

from dejavu.core._gates.messages import CORRECTION_LENGTH, one_line
from dejavu.core._model.gates import Gate
from dejavu.core._scrub import anonymise

Rule = dict[str, Any]

_PLAIN_WORDS = re.compile(r"[\w.:+-]+(?: [\w.:+-]+)*")


def propose(gate: Gate) -> Rule | None:
    build, subject = _BUILDERS.get(gate.pattern.kind), gate.pattern.text
    # A cause that only adds notes is one that a command does not show.
    if not (build and gate.phase in ("active", "taught") and gate.trusted and gate.pattern.ceiling == "blocking"):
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
    """What worked in the culprit's place, when the correction is a plain swap."""
    swap = re.match(rf"Use `({_PLAIN_WORDS.pattern})` instead of `{re.escape(word)}`", gate.correction.text)
    # A flag may carry a value, which a swap would drop.
    return swap[1] if swap and not word.startswith("-") else None


_BUILDERS: dict[str, Callable[..., Rule]] = {
    "missing-program": _word_after,
    "unknown-subcommand": _word_after,
    "unknown-flag": _flag,
}
