"""Why a command or a sentence may not leave this machine. Each function gives the reason, or "" if there is none."""

import contextlib
import getpass
import re
import socket
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from dejavu.core._publishing.repository import Repository
from dejavu.core._scrub import anonymise, scrub
from dejavu.core._secrets import conceal_prose, holds_secret, is_everyday_word, looks_chosen, parts_of
from dejavu.core._secrets.shapes import has_file_ending
from dejavu.core._secrets.vouching import is_constant
from dejavu.core._shell import Step, parse
from dejavu.core._shell.masks import MASK

SECRET = "it holds a password or a token"
VALUE = "it has a value that the repository does not have"
HOST = "it names a host or a user"
OUTSIDE = "it names a path outside the project"

_OUTSIDE_PATH = re.compile(
    r"(?<![\w.>/*)}\]:-])(?:~[\w-]*/|/(?!dev/null\b)[\w.@-]++/|/(?:tmp|root|opt|srv|mnt)\b|\\\\\w)|<path>/"
    r"|(?<=[\w}]:)/(?!/)\w|(?<!\w)[A-Za-z]:[\\/](?!/)|\$\{?(?:HOME|TMPDIR|env:\w+)\}?[\\/]|%\w+%[\\/]|(?:\.\./){3}"
)
_ADDRESS = re.compile(
    r"://(?!/|localhost\b|127\.0\.0\.1\b)|(?<![\d.])(?!127\.|0\.)\d{1,3}(?:\.\d{1,3}){3}(?!\d)"
    r"|\w@(?!v?\d|<n>|latest\b|next\b)[\w<]|<redacted>@"
)
_DOTTED_NAME = re.compile(r"(?<![\w.-])[A-Za-z\d][\w-]*+(?:\.[A-Za-z\d][\w-]*+)++")
_TOP_LEVEL_DOMAIN = re.compile(r"com|net|org|io|dev|app|ai|cloud|internal|intra|corp|lan|local|home|example|[a-z]{2}")
_NAMES_A_PARTY = re.compile(
    r"(?i:.*(?:host(?:name)?|server|endpoint|addr(?:ess)?|user(?:name)?|login|account|author|email))|-[hHUu]"
)
_NOBODY_IN_PARTICULAR = re.compile(r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\S+)?|\$.*|\.")
_OPTION = re.compile(r"--[A-Za-z][A-Za-z\d.-]*|-[A-Za-z\d]{1,2}|-(?![hHUupPw])[A-Za-z]{3,4}|--?")
_NAMED_VALUE = re.compile(r"(?s)(--[A-Za-z][\w.-]*+|[A-Z][A-Z\d_]*+)\+?=(.*)")
_NAME = re.compile(r"[^\W_](?:[\w.-]*[^\W_])?")
_VARIABLE = re.compile(r"\$\{?\w+\}?")
_SMALL_NUMBER = re.compile(r"v?\d{1,5}(?:\.\d{1,5})*[a-z]{0,2}|e2e")
_SNIPPET = re.compile(r"`([^`\n]++)`")


def first(reasons: Iterable[str]) -> str:
    return next(filter(None, reasons), "")


class Texts:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    def command(self, line: str, folders: Sequence[str] = ()) -> str:
        """Programs, subcommands and the names of options pass. Any other word has to be known to the reader."""
        if "<code:" in line:
            return VALUE
        # The shell would read a mask as a redirection.
        unmasked = MASK.sub("$_", line)
        steps = parse(unmasked).steps
        if holds_secret(unmasked):
            return SECRET
        if reason := self._place_or_person(line):
            return reason
        typed = {word for step in steps for word in (*step.assignments, *step.written)}
        # Such as a redirection's target or a comment.
        rest = set(_NAME.findall(MASK.sub(" ", line))) - set(_NAME.findall(" ".join(typed)))
        loose = (VALUE for name in rest if not self._is_known(name, folders))
        return first(reason for step in steps for reason in self._step(step, folders)) or first(loose)

    def prose(self, text: str) -> str:
        """What somebody wrote for others to read passes, unless a part of it is recognised as private."""
        snippets = [MASK.sub("$_", snippet) for snippet in _SNIPPET.findall(text)]
        chosen = (name for name in _NAME.findall(text) if looks_chosen(name) and not self._repository.has(name))
        if any(chosen):
            return SECRET if conceal_prose(text) != text else VALUE
        steps = (step for snippet in snippets for step in parse(snippet).steps)
        if reason := self._place_or_person(text) or first(HOST for step in steps if _names_a_party(step)):
            return reason
        return SECRET if conceal_prose(text) != text else ""

    def advice(self, text: str, folders: Sequence[str] = ()) -> str:
        """What dejavu or an agent wrote, in which the words of a call or an error stand between backticks."""
        return self.prose(text) or first(self.command(snippet, folders) for snippet in _SNIPPET.findall(text))

    def words(self, text: str, folders: Sequence[str] = ()) -> str:
        """For a text that is no command, such as a path or a line of an error."""
        names = _NAME.findall(MASK.sub(" ", text))
        is_known = all(self._is_known(name, folders, by_parts=True) for name in names)
        return self._place_or_person(text) or ("" if is_known else VALUE)

    def _step(self, step: Step, folders: Sequence[str]) -> Iterator[str]:
        if _names_a_party(step):
            yield HOST
        scripts = step.written[: len(step.launcher) + 1]
        programs = (step.written[0], step.words[0]) if step.program else ()
        subcommand = step.subcommand if step.usage.general else ()
        for word in (*step.assignments, *step.written):
            if word in programs:
                folder, _, name = word.replace("\\", "/").rpartition("/")
                yield SECRET if looks_chosen(name) else self.words(folder, folders)
            elif not _OPTION.fullmatch(word):
                value = match[2] if (match := _NAMED_VALUE.fullmatch(word)) else word
                # A host or an account is often named in everyday words, as `prod-db-1` is.
                by_parts = word in subcommand or "/" in value or value.startswith("-") or has_file_ending(value)
                for name in _NAME.findall(_VARIABLE.sub(" ", value)):
                    if not self._is_known(name, folders, scripts, by_parts=by_parts):
                        yield SECRET if looks_chosen(name) else VALUE

    def _is_known(
        self, name: str, folders: Sequence[str], scripts: Sequence[str] = (), *, by_parts: bool = False
    ) -> bool:
        if len(name) == 1 or _SMALL_NUMBER.fullmatch(name) or is_everyday_word(name.lower()):
            return True
        if is_constant(name) or self._repository.has(name, folders, scripts):
            return True
        if "." in name:
            parts = name.split(".")[: -1 if has_file_ending(name) else None]
        else:
            parts = parts_of(name) if by_parts and not looks_chosen(name) else []
        is_split = parts not in ([], [name])
        return is_split and all(self._is_known(part, folders, scripts, by_parts=by_parts) for part in parts)

    def _place_or_person(self, text: str) -> str:
        if _ADDRESS.search(text) or any(map(self._is_host, _DOTTED_NAME.findall(text))):
            return HOST
        if _OUTSIDE_PATH.search(text):
            return OUTSIDE
        has_own_name = not self._own_names.isdisjoint(re.findall(r"[\w-]+", text.lower()))
        return HOST if has_own_name or anonymise(text) != scrub(text) else ""

    def _is_host(self, name: str) -> bool:
        is_named = self._repository.has_file_named
        # The last is a module, such as `config.settings.dev`.
        is_file = has_file_ending(name) or is_named(name) or all(map(is_named, name.split(".")))
        return not is_file and bool(_TOP_LEVEL_DOMAIN.fullmatch(name.rpartition(".")[2].lower()))

    @cached_property
    def _own_names(self) -> set[str]:
        """Of this machine and of its user, unless they are words that any text may have."""
        names = {socket.gethostname().partition(".")[0].lower()}
        with contextlib.suppress(KeyError, OSError):
            names.add(getpass.getuser().lower())
        return {name for name in names if len(name) > 2 and not is_everyday_word(name)}


def _names_a_party(step: Step) -> bool:
    """Whether a word is a host or a user by its place, however ordinary it looks."""
    words = (*step.assignments, *step.written)
    if step.usage.has("names-hosts") and any(map(_may_be_host, step.usage.given.operands)):
        return True
    pairs = [match.groups() for word in words if (match := _NAMED_VALUE.fullmatch(word))]
    # For reads, checks and git, the short options are switches.
    dashes = "--" if step.diagnostic or step.tool == "git" else "-"
    for option, value in pairwise(words):
        if option.startswith(dashes) and "=" not in option and not (value.startswith("-") or has_file_ending(value)):
            pairs.append((option, value))
    return any(_NAMES_A_PARTY.fullmatch(name) and not _NOBODY_IN_PARTICULAR.fullmatch(value) for name, value in pairs)


def _may_be_host(operand: str) -> bool:
    """For a program that is given a host, alone or before a path."""
    host, colon, _ = operand.partition(":")
    is_file = not colon and ("/" in host or has_file_ending(host))
    return bool(host) and not (is_file or _NOBODY_IN_PARTICULAR.fullmatch(host))
