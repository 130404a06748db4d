"""Works out what identifies a command from one run to the next."""

import hashlib
import itertools
from collections.abc import Sequence

from dejavu.core._catalogue import Usage
from dejavu.core._regex import regex
from dejavu.core._scrub import scrub_for_key
from dejavu.core._shell.masker import PROSE_OPTIONS, Masker
from dejavu.core._shell.masks import MASK
from dejavu.core._shell.model import Signature
from dejavu.core._shell.statements import Redirect, Statement
from dejavu.core._shell.tables import names

# These decide keys, which are stored, so they cannot follow the catalogue.
_GIT_PROSE_OPTIONS = PROSE_OPTIONS | names("-m -am -qm -sm")
_OPAQUE = regex(r"<(?!n>|code:)|\$")
_RELATIVE_PATH = regex(r"(?<![^ ='])(?!-)(?:\.\.?(?!\S)|[\w.*-]++[/\\]|[\w*.-]*\.[A-Za-z]\w*+(?![^ :']))")


def sign(usage: Usage, statement: Statement, files: Sequence[Redirect]) -> Signature:
    """`files` are the redirections that belong to the command's identity."""
    masker = Masker()
    written = tuple(statement.words or statement.assignments)
    words = written[len(written) - len(usage.words) :]
    start = [masker.word(word) for word in statement.assignments] if statement.words else []
    if wrappers := written[: -len(words)]:
        start += [masker.program(wrappers[0]), *map(masker.word, wrappers[1:])]
    program = masker.program(words[0])
    arguments = _arguments(usage, words, masker)
    if statement.stdin is not None:
        arguments.append(code_mask(statement.stdin))
    for operator, path in files:
        arguments.append(f"{operator} {masker.word(path)}")
    masked = " ".join((*start, program, *arguments))
    text = scrub_for_key(masked)
    return Signature(
        text=text,
        # Another secret may be the fix, so the secrets count as one last value.
        values=tuple(masker.values) if text == masked else (*masker.values, masked),
        concrete=_is_concrete(usage, program, arguments),
        portable=not (usage.has("per-project") or usage.is_wrapped_by("per-project") or _RELATIVE_PATH.search(text)),
    )


def combine(signatures: Sequence[Signature]) -> Signature:
    if len(signatures) == 1:
        return signatures[0]
    return Signature(
        text=" && ".join([signature.text for signature in signatures]),
        values=tuple([value for signature in signatures for value in signature.values]),
        concrete=any(signature.concrete for signature in signatures),
        portable=all(signature.portable for signature in signatures),
    )


def _arguments(usage: Usage, words: tuple[str, ...], masker: Masker) -> list[str]:
    if inline := usage.inline:
        before, after = words[1 : inline.start], words[inline.end :]
        return [*map(masker.word, before), inline.option, code_mask(inline.code), *map(masker.word, after)]
    prose = _GIT_PROSE_OPTIONS if usage.tool == "git" else PROSE_OPTIONS
    return [
        masker.hide(word) if previous in prose else masker.word(word) for previous, word in itertools.pairwise(words)
    ]


def code_mask(code: str) -> str:
    code = code.strip()
    return code if MASK.fullmatch(code) else f"<code:{hashlib.sha256(code.encode()).hexdigest()[:8]}>"


def _is_concrete(usage: Usage, program: str, arguments: list[str]) -> bool:
    """A general-purpose program is told apart by what it is given, so some of that must be left."""
    if not usage.program or "$" in usage.program or MASK.fullmatch(program):
        return False
    subcommand = usage.subcommand
    if not usage.general or (subcommand and usage.has("several-tasks")) or "run" in subcommand[:-1]:
        return True
    operands = [word.strip("'") for word in arguments if not word.startswith("-") and word not in subcommand]
    if any(word.startswith("<code:") or not (MASK.fullmatch(word) or word.startswith("$")) for word in operands):
        return True
    return not any(map(_OPAQUE.search, arguments)) if subcommand else not operands
