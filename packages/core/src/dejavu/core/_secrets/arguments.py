"""Sorts the words of one command into secrets, unknown values and the rest."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from dejavu.core._catalogue import VOCABULARY, Usage
from dejavu.core._catalogue.names import PLAIN_NAME
from dejavu.core._regex import regex
from dejavu.core._secrets import credentials
from dejavu.core._secrets.credentials import is_about_credentials, names_password
from dejavu.core._secrets.shapes import (
    is_everyday,
    is_path,
    is_plain,
    is_surely_plain,
    looks_chosen,
    looks_generated,
    parts_of,
)
from dejavu.core._secrets.typed import Word
from dejavu.core._secrets.vocabulary import PLAIN_NAMES
from dejavu.core._shell.masks import MASK
from dejavu.core._shell.tables import names

Sort = Literal["secret", "unknown", "name", "code"]
"""A `name` stands where names usually do. It is kept if the checkout or the tool vouches for it."""

_NAMED = regex(r"(?s)((?:--?|\$env:)?[A-Za-z_/][\w./:\[\]-]*+)\+?=([^=].*)|([-/][A-Za-z][\w-]*+):(.+)")
_HEADER = regex(r"(?s)([A-Za-z][\w-]*+): ?(?:(?i:bearer|basic|token) )?+(.+)")
_PLAIN_HEADERS = names("accept content-type user-agent host origin")
_VARIABLE_NAME = regex(r"[A-Z]++(?:_[A-Z]++)++")
_OPTION = regex(r"--?(?:\w|$)")
_LOGIN = regex(r"(?s)[\w.@\\/-]*+[:%](?!\d{1,5}$|[/\\])(.+)")
_SLASH_LOGIN = regex(r"\w++/(.+?)(?:@[\w.:/-]++)?")
_ROOTED_PATH = regex(r"[.~@]?/[a-z.]|[A-Za-z]:[\\/]")
_FILLED_IN = regex(r"[$`]|<\(")
_NO_VALUE = regex(r"(?i)-?|true|false|yes|no|on|off|null|none|[01]|(?:env|file|fd):.*|stdin|%\w+%|[*x.]+")
_URL = regex(r"\w++://[^\s?]*+")
_SUBSTITUTION = regex(r"[$<>]\(|`")
_EXPANSION = regex(r"\$\{[\w#!]*+(?::?[-=+?])?|\$(?:env:)?\w*+|\}")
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
    if word.expands or is_plain(text) or _URL.fullmatch(text):
        yield from likely_name(word, text)
    else:
        yield Value(word, text, "unknown")


def likely_name(word: Word, text: str) -> Iterator[Value]:
    """The value in a place for a name or a pattern, where a password is rare but not unheard of."""
    # The commands of a substitution are searched in their turn, and a URL's login is found by its shape.
    if not (_URL.match(text) or (word.expands and _SUBSTITUTION.search(word.text))):
        literals = _EXPANSION.split(text) if word.expands else [text]
        yield from (Value(word, each, "name") for each in literals if not is_surely_plain(each.lstrip(":")))


def named(word: Word, name: str, text: str, *, trusted: bool) -> Iterator[Value]:
    """The value of an option, a variable or a field. A `trusted` one is a secret only if its name says so."""
    if names_password(name):
        yield from secret(word, text)
    elif _is_for_login(name, trusted=trusted) and (login := _LOGIN.fullmatch(text)):
        yield from secret(word, login[1])
    elif (inner := _NAMED.fullmatch(text)) and inner[1] and names_password(inner[1]):
        yield from secret(word, inner[2])
    elif _holds_constant(name, text):
        return
    elif text.startswith("-") and not name.startswith("-"):
        # Options for another program, as in `NODE_OPTIONS`.
        for option in text.split():
            yield from likely_name(word, option.partition("=")[2] if option.startswith("-") else option)
    elif not (trusted or PLAIN_NAMES.intersection(parts_of(name)[-1:])):
        yield from unknown(word, text)
    else:
        yield from likely_name(word, text)


def _holds_constant(name: str, text: str) -> bool:
    is_known = not VOCABULARY.words("holds_constant").isdisjoint(parts_of(name)[-1:])
    return is_known and "=" not in text and not looks_chosen(text)


def _is_for_login(name: str, *, trusted: bool) -> bool:
    if name.isupper() and not name.startswith("-"):
        return parts_of(name)[-1:] in (["login"], ["auth"], ["user"], ["account"])
    return bool(credentials.LOGIN_OPTION.fullmatch(name)) and not trusted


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
    if not VOCABULARY.words("takes_any_value").isdisjoint((*subcommand, *usage.words[2:3]) if subcommand else ()):
        return False
    return not (usage.has("named-tasks") or usage.known.scripts) or usage.effect != "unknown"


class Arguments:
    """The words after a program's name."""

    def __init__(self, usage: Usage, words: list[Word]) -> None:
        self._usage = usage
        self._words = words
        self._trusted = takes_no_passwords(usage)
        self._takes_names = usage.effect == "installs" or (usage.has("takes-names") and usage.effect != "reads")
        operands = [word for word in usage.words if not word.startswith("-") and " " not in word]
        entries = [usage.entry, usage.known, *(() if self._trusted else credentials.entries_named(operands))]
        self._traits = {trait for entry in entries for trait in entry.traits}
        self._password_options = {option for entry in entries for option in entry.takes_password}
        self._about_credentials = not self._trusted and any(map(is_about_credentials, operands))
        self._sets_something = not VOCABULARY.words("sets_value").isdisjoint(operands)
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
            is_listed = self._usage.general and text in self._usage.subcommand
            return iter(()) if is_listed and not looks_chosen(text) else likely_name(word, text)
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
        if _VARIABLE_NAME.fullmatch(text) or (self._trusted and self._takes_names and not looks_chosen(text)):
            return iter(())
        if self._trusted:
            is_of_option = _holds_constant(previous, text) and previous[:1] == "-" and not self._usage.has("searches")
            return iter(()) if is_of_option else likely_name(word, text)
        if "password-operands" in self._traits:
            return secret(word, text)
        if "slash-login" in self._traits and (login := _SLASH_LOGIN.fullmatch(text)):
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
        is_host = usage.has("names-hosts") and not previous
        return (is_host or "framework-script" in credentials.entries_named([previous])[0].traits) and bool(
            PLAIN_NAME.fullmatch(text)
        )

    def _named(self, word: Word, name: str, text: str) -> Iterator[Value]:
        if name in self._password_options or (self._about_credentials and name in VOCABULARY.words("brings_value")):
            return secret(word, text.partition("=")[2] if name == "--from-literal" else text)
        reports = self._usage.doing.reports or self._usage.has("takes-names")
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
        if self._about_credentials and option in VOCABULARY.words("brings_value"):
            return not text.isdigit() or len(text) > len("65535")
        known = self._usage.known
        has_known_options = self._usage.general and not (known.task_table or known.scripts)
        if option != "-p" or has_known_options or " " in text:
            return False
        return not is_plain(text) or (self._names_user and not text.isdigit())

    def _ends_with_password(self, text: str) -> bool:
        if "password-last" not in self._traits and VOCABULARY.words("sets_password").isdisjoint(self._usage.words):
            return self._about_credentials and not is_plain(text) and "set" in self._usage.words
        return not is_path(text)

    def _is_joined(self, name: str) -> bool:
        """Whether what looks like an option's name is `-p` and the start of a password with `=` or `:` in it."""
        if not name.startswith("-p") or name == "-p":
            return False
        is_a_name = self._usage.general or is_everyday(name) or names_password(name)
        return not (is_a_name and "joined-password" not in self._traits)

    def _joined(self, word: Word) -> Iterator[Value]:
        """`-pVALUE`, which only its spelling tells from a long option with one dash."""
        option, text = word.text[:2], word.text[2:]
        if option == "--" or not text:
            return
        is_known = option == "-p" and "joined-password" in self._traits
        if is_known or (option in self._password_options and not names_password(word.text) and not is_plain(word.text)):
            yield from secret(word, text)
        elif self._trusted:
            is_value = looks_chosen(text) or (
                option in VOCABULARY.words("brings_search_term") and not is_everyday(word.text)
            )
            yield from likely_name(word, text) if is_value else ()
        elif credentials.LOGIN_OPTION.fullmatch(option) and (login := _LOGIN.fullmatch(text)):
            yield from secret(word, login[1])
        elif looks_generated(text):
            yield from secret(word, text)
        elif not (is_everyday(word.text) or names_password(word.text)):
            could_be_name = re.fullmatch(r"[a-z-]+", text) and option not in ("-p", "-P", "-w")
            yield from () if could_be_name else unknown(word, text)
