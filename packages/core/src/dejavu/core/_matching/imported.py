"""Finds imported gates by the predecessor's spelling of a command.

It kept no commands, only lower-cased and masked signatures, so our keys cannot be had from its records. Instead a
live command is spelled its way. That spelling is coarser than ours, so once an imported gate has failed here, it
denies only the exact commands that did.
"""

import hashlib
import re

from dejavu.core._model.gates import fingerprint
from dejavu.core._patterns.keys import Match
from dejavu.core._regex import regex
from dejavu.core._scrub import scrub_for_key
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script

PREFIX = "p-"
MAX_LENGTH = 4_000

_QUOTED = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_COMMENT = regex(rf"({_QUOTED})|(?:^|\s)#.*")
_CMD = regex(r"""^cmd(?:\.exe)?\s+/[ck]\s+(["']?)(.*)\1$""", re.DOTALL)
_CODE = regex(
    r"(\b(?:python[\d.]*|py|node|bun|deno|ruby|perl|php|bash|sh|zsh|pwsh|powershell)(?:\.exe)?"
    rf"(?:\s+[\w.=-]++){{0,4}}?\s+(?:-[cer]|--eval|-command)\s*)({_QUOTED})"
)
_RUNNERS = tuple(
    (regex(pattern), spelling)
    for pattern, spelling in (
        (r"\b(?:npm|pnpm|yarn|bun)\s+run\b", "run"),
        (r"\bnpm\s+test\b", "run test"),
        (r"\b(?:bunx|pnpm\s+(?:dlx|exec)|yarn\s+dlx)\b", "npx"),
    )
)
_MASKS = tuple(
    (regex(pattern), mask)
    for pattern, mask in (
        (_QUOTED, "<str>"),
        (r"\b[a-z]++://\S+", "<url>"),
        (r"\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b", "<uuid>"),
        (r"\b\d{1,3}(?:\.\d{1,3}){3}\b", "<ip>"),
        (r"\b\d{4}-\d\d-\d\d(?:t[\d:.]+z?)?", "<date>"),
        (r"(?<![\w.~/-])(?:[a-z]:[\\/]|/)[^\s;|&<>()]+", "<path>"),
        (r"(?<!<code:)\b(?=\d*[a-f])[\da-f]{7,64}\b", "<hash>"),
    )
)
# Whether digits inside a word were masked is not recorded, so both spellings are tried.
_NUMBERS = (regex(r"(<code:\w+>)|\b\d[\d.]*+(?!\w)"), regex(r"(<code:\w+>)|\d[\d.]*+"))


def key_of_signature(signature: str) -> str:
    """Blanks are left out, since its releases padded masks differently."""
    return PREFIX + fingerprint("".join(signature.split()))


def imported_matches(context: CallContext, script: Script) -> list[Match]:
    if not (script.main and context.service.store.gates.has_key_starting(PREFIX)):
        return []
    parts = [(script.source, script.main), *((step.source, (step,)) for step in script.steps)]
    return [Match(key, "imported", steps) for source, steps in parts for key in _keys_of_command(source)]


def _keys_of_command(source: str) -> set[str]:
    if len(source) > MAX_LENGTH:
        return set()
    text = _COMMENT.sub(lambda match: match[1] or "", scrub_for_key(source).lower()).strip()
    text = renamed = _CODE.sub(_hash_code, _CMD.sub(r"\2", text))
    for pattern, spelling in _RUNNERS:
        renamed = pattern.sub(spelling, renamed)
    keys = set()
    # Records from before it renamed the runners were never rewritten.
    for variant in {text, renamed}:
        for pattern, mask in _MASKS:
            variant = pattern.sub(mask, variant)
        keys |= {key_of_signature(number.sub(lambda match: match[1] or "<n>", variant)) for number in _NUMBERS}
    return keys


def _hash_code(match: re.Match[str]) -> str:
    digest = hashlib.sha1(match[2][1:-1].encode(), usedforsecurity=False).hexdigest()
    return f"{match[1]}<code:{digest[:8]}>"
