"""Works out what identifies a command from one run to the next."""

import hashlib
import re
from collections.abc import Iterable, Sequence

from dejavu.core._scrub import scrub
from dejavu.core._shell.invocation import Invocation
from dejavu.core._shell.masks import MASK, mask_values
from dejavu.core._shell.model import Signature
from dejavu.core._shell.tables import names

_PLAIN = re.compile(rf"(?:[\w@%+=:,./~^*?\[\]{{}}$-]|\\(?=[\w.])|{MASK.pattern})++")
_NAMED_VALUE = re.compile(r"(?s)(--?[\w.-]++=|[\w.$:]++\+?=)(.*)")
_ABSOLUTE = re.compile(r"~?/[\w.]|[A-Za-z]:[\\/]")
_PROSE_OPTIONS = names("--message --title --body --description --notes")
_COMMIT_MESSAGE = re.compile(r"-[a-z]?m")
_OPAQUE = re.compile(r"<(?!n>|code:)|\$")
_RELATIVE_PATH = re.compile(r"(?:^|=)(?!-)(?:\.\.?$|[\w.*-]++[/\\]|[\w*.-]*\.[A-Za-z]\w*+(?:$|:))")
_PROJECT_TOOLS = names("""
    npm pnpm yarn bun npx pnpx bunx deno git make gmake just task rake gradle gradlew mvn mvnw sbt ninja cmake bazel
    cargo go pip poetry uv pipenv pdm hatch pixi tox nox invoke poe turbo nx mise bundle composer dotnet swift mix
    docker docker-compose podman terraform tofu pre-commit
""")

Masked = tuple[str, tuple[str, ...]]


def sign(invocation: Invocation, assignments: Sequence[str], streams: Sequence[str], stdin: str | None) -> Signature:
    """`streams` are the redirections that belong to its identity, as words."""
    head = [*map(_mask_word, assignments), *_mask_wrappers(invocation)]
    arguments = _mask_arguments(invocation)
    arguments += [(word, ()) if word in ("<", ">") else _mask_word(word) for word in streams]
    if stdin is not None:
        arguments.append(_mask_code(stdin))
    program = _mask_program(invocation.words[0]) if invocation.program else _mask_word(invocation.words[0])
    parts = (*head, program, *arguments)
    masked = " ".join([text for text, _ in parts])
    values = tuple([value for _, values in parts for value in values])
    # Some secrets are known only by the word before them.
    text = scrub(masked)
    shown = [text for text, _ in arguments]
    return Signature(
        text,
        values if text == masked else (*values, masked),
        _is_concrete(invocation, program[0], shown),
        _is_portable(invocation, program[0], shown),
    )


def combine(signatures: Sequence[Signature]) -> Signature:
    if len(signatures) == 1:
        return signatures[0]
    return Signature(
        " && ".join([signature.text for signature in signatures]),
        tuple([value for signature in signatures for value in signature.values]),
        any(signature.concrete for signature in signatures),
        all(signature.portable for signature in signatures),
    )


def _mask_wrappers(invocation: Invocation) -> Iterable[Masked]:
    wrappers = invocation.written[: -len(invocation.words)]
    return (_mask_program(wrappers[0]), *map(_mask_word, wrappers[1:])) if wrappers else ()


def _mask_arguments(invocation: Invocation) -> list[Masked]:
    words = invocation.words
    if inline := invocation.inline:
        code = ((inline.option, ()), _mask_code(inline.code))
        return [*map(_mask_word, words[1 : inline.start]), *code, *map(_mask_word, words[inline.end :])]
    return [
        ("<str>", (word,)) if _takes_prose(invocation.tool, previous) else _mask_word(word)
        for previous, word in zip(words, words[1:], strict=False)
    ]


def _takes_prose(tool: str, option: str) -> bool:
    return option in _PROSE_OPTIONS or (tool == "git" and bool(_COMMIT_MESSAGE.fullmatch(option)))


def _mask_code(code: str) -> Masked:
    code = code.strip()
    if MASK.fullmatch(code):
        return code, ()
    return f"<code:{hashlib.sha256(code.encode()).hexdigest()[:8]}>", ()


def _mask_program(word: str) -> Masked:
    """A program keeps its name wherever it lives."""
    if _ABSOLUTE.match(word):
        folder, _, name = word.replace("\\", "/").rpartition("/")
        text, values = _mask_word(name)
        if name and not folder.endswith(("/home", "/Users")):
            return f"<path>/{text}", (folder, *values)
    return _mask_word(word)


def _mask_word(word: str) -> Masked:
    if word.isalpha():
        return word, ()
    if (clean := scrub(word)) != word:
        text = _mask_clean_word(clean)[0]
        return text, (word,) * len(MASK.findall(text))
    return _mask_clean_word(word)


def _mask_clean_word(word: str) -> Masked:
    name, value = match.groups() if (match := _NAMED_VALUE.fullmatch(word)) else ("", word)
    if _ABSOLUTE.match(value):
        return f"{name}<path>", (value,)
    if name[:-1] not in _PROSE_OPTIONS:
        text, values = mask_values(word)
        if _PLAIN.fullmatch(text):
            return text, values
    return f"{name}<str>", (value,)


def _is_concrete(invocation: Invocation, program: str, arguments: list[str]) -> bool:
    """A general-purpose program is told apart by what it is given, so some of that must be left."""
    if not invocation.program or "$" in invocation.program or MASK.fullmatch(program):
        return False
    if not invocation.general:
        return True
    operands = [word for word in arguments if not word.startswith("-") and word not in invocation.subcommand]
    if any(word.startswith("<code:") or not (MASK.fullmatch(word) or word.startswith("$")) for word in operands):
        return True
    if invocation.subcommand:
        return not any(map(_OPAQUE.search, arguments))
    return not operands


def _is_portable(invocation: Invocation, program: str, arguments: list[str]) -> bool:
    if invocation.tool in _PROJECT_TOOLS or invocation.written[0] in _PROJECT_TOOLS:
        return False
    return not any(map(_RELATIVE_PATH.search, (invocation.written[0], program, *arguments)))
