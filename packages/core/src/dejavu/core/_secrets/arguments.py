"""Sorts the words of one command into secrets, unknown values and the rest."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from dejavu.core._catalogue import VOCABULARY, Usage, family, program_name
from dejavu.core._catalogue.names import PLAIN_NAME
from dejavu.core._regex import regex
from dejavu.core._secrets import credentials
from dejavu.core._secrets.credentials import is_about_credentials, names_password
from dejavu.core._secrets.shapes import is_everyday, is_path, is_plain, looks_generated, parts_of
from dejavu.core._secrets.typed import Word
from dejavu.core._secrets.vocabulary import PLAIN_NAMES
from dejavu.core._shell.masks import MASK
from dejavu.core._shell.tables import names

Sort = Literal["secret", "unknown", "code"]

_SUBCOMMANDS_WITH_VALUES = names("run exec config set secret variable login auth api nuget user-secrets")
_NAMED = regex(r"(?s)((?:--?|\$env:)?[A-Za-z_/][\w./:\[\]-]*+)\+?=([^=].*)|([-/][A-Za-z][\w-]*+):(.+)")
_HEADER = regex(r"(?s)([A-Za-z][\w-]*+): ?(?:(?i:bearer|basic|token) )?+(.+)")
_PLAIN_HEADERS = names("accept content-type user-agent host origin")
_VARIABLE_NAME = regex(r"[A-Z]++(?:_[A-Z]++)++")
_OPTION = regex(r"--?(?:\w|$)")
_LOGIN = regex(r"(?s)[\w.@\\/-]*+[:%](?!\d{1,5}$|[/\\])(.+)")
_ORACLE_LOGIN = regex(r"\w++/(.+?)(?:@[\w.:/-]++)?")
_ROOTED_PATH = regex(r"[.~@]?/[a-z.]|[A-Za-z]:[\\/]")
_FILLED_IN = regex(r"[$`]|<\(")
_NO_VALUE = regex(r"(?i)-?|true|false|yes|no|on|off|null|none|[01]|(?:env|file|fd):.*|stdin|%\w+%|[*x.]+")
_LONGEST_SUBCOMMAND_WORD = 14


class Value(NamedTuple):
    """A word, or the part of one, that is not to be stored."""

    word: Word
    text: str
    sort: Sort


def secret(word: Word, text: str) -> Iterator[Value]:
    """The value in a place for a password, unless it only says where the password is kept."""
    is_reference = _FILLED_IN.match(text) if word.expands else _ROOTED_PATH.match(text) and is_path(text)
    if not (is_reference or _NO_VALUE.fullmatch(text) or MASK.fullmatch(text)):
        yield Value(word, text, "secret")


def unknown(word: Word, text: str) -> Iterator[Value]:
    """The value in a place of which nothing is known."""
    # A URL's login and tokens are found by their shape.
    if not (word.expands or is_plain(text) or re.fullmatch(r"\w++://[^\s?]*+", text)):
        yield Value(word, text, "unknown")


def named(word: Word, name: str, text: str, *, trusted: bool) -> Iterator[Value]:
    """The value of an option, a variable or a field. A `trusted` one is hidden only if its name says so."""
    if names_password(name):
        yield from secret(word, text)
    elif credentials.LOGIN_OPTION.fullmatch(name) and not trusted and (login := _LOGIN.fullmatch(text)):
        yield from secret(word, login[1])
    elif (inner := _NAMED.fullmatch(text)) and inner[1] and names_password(inner[1]):
        yield from secret(word, inner[2])
    elif not (trusted or PLAIN_NAMES.intersection(parts_of(name)[-1:])):
        yield from unknown(word, text)


def assignment(word: Word, *, trusted: bool) -> Iterator[Value]:
    name, _, text = word.text.partition("=")
    return named(word, name, text, trusted=trusted)


def takes_no_passwords(usage: Usage) -> bool:
    """Whether the program is known, and its operands are known to be paths, patterns, refs, packages or names."""
    subcommand = usage.subcommand
    if usage.inline or usage.elsewhere or (usage.has("passes-values") and not (subcommand and usage.effect == "reads")):
        return False
    if not usage.general:
        return bool(VOCABULARY.pattern("test_script").fullmatch(usage.tool))
    if usage.doing.reports:
        return True
    # Not every program's second subcommand is known: `helm registry login`, `kubectl create secret`.
    if not _SUBCOMMANDS_WITH_VALUES.isdisjoint((*subcommand, *usage.words[2:3]) if subcommand else ()):
        return False
    return not (usage.has("named-tasks") or usage.known.scripts) or usage.effect != "unknown"


class Arguments:
    """The words after a program's name."""

    def __init__(self, usage: Usage, words: list[Word]) -> None:
        self._usage = usage
        self._words = words
        self._trusted = takes_no_passwords(usage)
        operands = [word for word in usage.words if not word.startswith("-") and " " not in word]
        self._programs = {usage.tool}
        self._about_credentials = False
        if not self._trusted:
            self._programs |= {family(program_name(word)) for word in operands}
            self._about_credentials = any(map(is_about_credentials, operands))
        self._password_options = {
            option for program in self._programs for option in credentials.PASSWORD_OPTIONS.get(program, ())
        }
        self._sets_something = not {"set", "config", "setx"}.isdisjoint(operands)
        self._names_user = "-u" in usage.words or "-U" in usage.words

    def values(self) -> Iterator[Value]:
        previous = ""
        for word in self._words:
            yield from self._sort(word, previous)
            previous = word.text

    def _sort(self, word: Word, previous: str) -> Iterator[Value]:
        text = word.text
        is_option = bool(_OPTION.match(text))
        if not is_option and self._announces_password(previous, text):
            return secret(word, text)
        if self._names_the_work(text, previous):
            return iter(())
        if previous == "--from-literal":
            return self._named(word, previous, text)
        if credentials.LOGIN_OPTION.fullmatch(previous) and not is_option and _LOGIN.fullmatch(text):
            return named(word, previous, text, trusted=self._trusted)
        if (match := _NAMED.fullmatch(text)) and not self._is_joined(match[1] or match[3]):
            return self._named(word, match[1] or match[3], match[2] or match[4] or "")
        if is_option:
            return self._joined(word)
        if previous in ("-H", "--header") and (header := _HEADER.fullmatch(text)):
            return named(word, header[1], header[2], trusted=header[1].lower() in _PLAIN_HEADERS)
        if self._trusted or _VARIABLE_NAME.fullmatch(text):
            return iter(())
        if "convertto-securestring" in self._programs:
            return secret(word, text)
        if "sqlplus" in self._programs and (login := _ORACLE_LOGIN.fullmatch(text)):
            return secret(word, login[1])
        if word is self._words[-1] and self._ends_with_password(text):
            return secret(word, text)
        known = self._usage.known
        takes_name = (
            bool(known.has_subcommands) and previous in known.takes_value | known.folder_flags | known.package_flags
        )
        return named(word, previous if previous.startswith("-") else "", text, trusted=takes_name)

    def _names_the_work(self, text: str, previous: str) -> bool:
        """A subcommand, a task, or the host of an `ssh`."""
        usage = self._usage
        if text in usage.subcommand:
            if usage.general:
                return True
            # All that is known of an unknown program's first word is that it looks like a subcommand.
            is_long = max(map(len, text.split("-"))) > _LONGEST_SUBCOMMAND_WORD
            return not (is_long or is_about_credentials(usage.tool))
        follows_program = program_name(previous) == "manage.py" or (usage.tool, previous) == ("ssh", "")
        return follows_program and bool(PLAIN_NAME.fullmatch(text))

    def _named(self, word: Word, name: str, text: str) -> Iterator[Value]:
        if name in self._password_options or (self._about_credentials and name in credentials.VALUE_OPTIONS):
            return secret(word, text.partition("=")[2] if name == "--from-literal" else text)
        reports = self._usage.doing.reports or self._usage.tool == "git"
        return named(word, name, text, trusted=self._trusted and reports)

    def _announces_password(self, previous: str, text: str) -> bool:
        if previous in self._password_options:
            return True
        if "=" in previous or " " in previous:
            return False
        if previous.startswith("-"):
            return self._option_takes_password(previous, text)
        if self._trusted or previous in self._usage.subcommand[:-1] or is_path(previous) or is_path(text):
            return False
        if previous.lower() == "auth" and "redis-cli" in self._programs:
            return True
        # `secret` and `token` alone are more often subcommands than names: `kubectl delete secret db-login`.
        is_noun = previous.removesuffix("s") in ("secret", "token", "credential")
        if not names_password(previous) or (is_noun and not self._sets_something):
            return False
        return not is_everyday(text) or (self._sets_something and not is_noun)

    def _option_takes_password(self, option: str, text: str) -> bool:
        if names_password(option):
            return not self._usage.has("filter")
        if self._trusted or (is_path(text) and is_plain(text)) or option == "--from-literal":
            return False
        if self._about_credentials and option in credentials.VALUE_OPTIONS:
            return not text.isdigit() or len(text) > len("65535")
        known = self._usage.known
        has_known_options = self._usage.general and not (known.task_table or known.scripts)
        if option != "-p" or has_known_options or " " in text:
            return False
        return not is_plain(text) or (self._names_user and not text.isdigit())

    def _ends_with_password(self, text: str) -> bool:
        if credentials.ENDS_WITH_PASSWORD.isdisjoint(self._programs):
            return self._about_credentials and not is_plain(text) and "set" in self._usage.words
        return not is_path(text)

    def _is_joined(self, name: str) -> bool:
        """Whether what looks like an option's name is `-p` and the start of a password with `=` or `:` in it."""
        if not name.startswith("-p") or name == "-p":
            return False
        is_a_name = self._usage.general or is_everyday(name) or names_password(name)
        return not (is_a_name and credentials.JOINED_PASSWORD.isdisjoint(self._programs))

    def _joined(self, word: Word) -> Iterator[Value]:
        """`-pVALUE`, which only its spelling tells from a long option with one dash."""
        option, text = word.text[:2], word.text[2:]
        if option == "--" or not text:
            return
        is_known = option == "-p" and not credentials.JOINED_PASSWORD.isdisjoint(self._programs)
        if is_known or (option in self._password_options and not names_password(word.text) and not is_plain(word.text)):
            yield from secret(word, text)
        elif self._trusted:
            return
        elif credentials.LOGIN_OPTION.fullmatch(option) and (login := _LOGIN.fullmatch(text)):
            yield from secret(word, login[1])
        elif looks_generated(text):
            yield from secret(word, text)
        elif not (is_everyday(word.text) or names_password(word.text)):
            could_be_name = re.fullmatch(r"[a-z-]+", text) and option not in ("-p", "-P", "-w")
            yield from () if could_be_name else unknown(word, text)
