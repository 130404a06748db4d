"""Takes a command's secrets and unknown values out of the command, its pattern and its output."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from urllib.parse import quote, unquote

from dejavu.core._regex import regex
from dejavu.core._scrub import REDACTED, scrub, secrets_in, strip_controls
from dejavu.core._secrets.arguments import Value
from dejavu.core._secrets.credentials import is_private_file
from dejavu.core._secrets.finding import values_of
from dejavu.core._secrets.shapes import has_file_ending, is_plain, looks_chosen, secrets_in_text
from dejavu.core._secrets.typed import Word
from dejavu.core._shell.masks import MASK, mask_error, mask_values
from dejavu.core._shell.signature import code_mask

UNKNOWN = "<str>"
_HIDDEN_ANYWHERE = ("secret", "unknown", "code")
_SHORTEST_ECHO = 3
# From this length a secret is not taken for a part of another word.
_DISTINCTIVE_LENGTH = 7
_LONG_SECRET = 20
_MOST_LONG_SECRETS = 20
_MOST_VALUES_IN_A_WORD = 16
_MOST_ECHOES = 200
_LONGEST_ECHO = 400
_NAME = regex(r"[\w$:=./-]*+")
# More than is ever stored of one.
_LONGEST_PATTERN = 1_000
_SETTINGS_FILE = regex(r"(?<![\w.-])[\w.-]{0,80}\.(?:env|ini|cfg|conf|properties|json|ya?ml|toml)\b")
_FIELDS = regex(r"\n|\\n|[:=&,/]")
_VALUE_START = regex(r"(?<![^\W_])|(?<=-[A-Za-z])")
_LITERAL = regex(r"""(?P<quote>["'])(?P<text>[^"'\n]*+)(?P=quote)(?P<is_name> ?:)?""")


def conceal(command: str) -> str:
    """The command with `<redacted>` in the place of each value that may be a secret.

    A one-liner's or a heredoc's code gives way to its hash, which keeps two programs apart.
    """
    return _replace(command, lambda value: code_mask(value.text) if value.sort == "code" else REDACTED)


def conceal_secrets(command: str) -> str:
    """`conceal`, but with the values that are only unknown. For comparing lines, and never stored in clear."""
    return _replace(
        command,
        lambda value: code_mask(value.text) if value.sort == "code" else REDACTED,
        sorts=("secret", "code"),
    )


def conceal_pattern(signature: str) -> str:
    """A signature as it may be stored and shown: `<redacted>` for a secret, `<str>` for an unknown value."""
    return _replace(signature[:_LONGEST_PATTERN], lambda value: REDACTED if value.sort == "secret" else UNKNOWN)


def holds_secret(command: str) -> bool:
    """Whether a value's place or shape says that it is a secret, or a value was already taken out."""
    command = strip_controls(command)
    if REDACTED in command or any(secrets_in(command)):
        return True
    return any(value.sort == "secret" for value in values_of(command))


def may_be_repeated(command: str) -> bool:
    """Whether the agent may be given its own command back.

    Not with a secret, nor with a doubtful value that is spelled as a password or stands beside a file of settings.
    """
    doubtful = [each.text for each in values_of(strip_controls(command)) if each.sort != "code"]
    if any(looks_chosen(text) and not has_file_ending(text) for text in doubtful):
        return False
    return not (holds_secret(command) or (doubtful and any(map(is_private_file, _SETTINGS_FILE.findall(command)))))


def has_values(command: str) -> bool:
    """Whether it has a value that is not known to be plain from the command alone."""
    return any(value.sort != "code" for value in values_of(strip_controls(command)))


class HiddenValues:
    """What some commands hold that must not be repeated from their output. They are read on first use."""

    def __init__(self, *commands: str, vouch_for: Callable[[str], bool] | None = None) -> None:
        """Without `vouch_for` there is no checkout to ask, and a value that stands where names do is left alone."""
        self._commands = commands
        self._vouch_for = vouch_for

    def remove_from(self, text: str) -> str:
        """For an error, or anything made from one."""
        return _without_all(text, self._masks) if text else text

    def remove_secrets_from(self, text: str) -> str:
        """For a person's words, which keep the values that are only unknown."""
        return _without_all(text, dict.fromkeys(self.secrets, REDACTED)) if text else text

    @property
    def spellings(self) -> list[str]:
        """Of all that `remove_from` takes out."""
        return list(self._masks)

    @cached_property
    def secrets(self) -> list[str]:
        """Each secret in each of its spellings."""
        found = [secret for command in self._commands for secret in secrets_in(strip_controls(command))]
        return _echoes(found + [value.text for value in self._values if value.sort == "secret"])

    @cached_property
    def _masks(self) -> dict[str, str]:
        others = [value.text for value in islice(self._values, _MOST_ECHOES) if self._is_hidden(value)]
        return dict.fromkeys(_echoes(others), UNKNOWN) | dict.fromkeys(self.secrets, REDACTED)

    def _is_hidden(self, value: Value) -> bool:
        if value.sort == "code":
            # One word given as code is data, such as a here-string.
            return " " not in value.text
        if self._vouch_for is None:
            return value.sort == "unknown"
        return value.sort != "secret" and not self._vouch_for(value.text)

    @cached_property
    def _values(self) -> list[Value]:
        return [value for command in self._commands for value in values_of(strip_controls(command))]


def conceal_error(line: str) -> str:
    """A line of output without the values that a rule knows or that look generated."""
    line = scrub(line)
    for found in sorted(set(secrets_in_text(line)), key=len, reverse=True):
        line = line.replace(found, REDACTED)
    return line


def is_distinctive(secret: str) -> bool:
    """Whether it can be taken for the secret wherever it turns up, unlike `root` or `postgres`."""
    return len(secret) >= _DISTINCTIVE_LENGTH and not is_plain(secret)


def _echoes(values: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(values))[:_MOST_ECHOES]
    return sorted({spelling for value in distinct for spelling in _spellings(value[:_LONGEST_ECHO])})


def _spellings(value: str) -> Iterator[str]:
    """How a program, or one of dejavu's own masks, may render a value or a field of it."""
    literals = [match["text"] for match in _LITERAL.finditer(value) if not match["is_name"]]
    fields = literals or _FIELDS.split(value)
    for text in dict.fromkeys((value, *(field.strip() for field in fields if not is_plain(field.strip())))):
        forms = {text, quote(text, safe=""), unquote(text), json.dumps(text)[1:-1], mask_values(text)[0]}
        forms.add(mask_error(text))
        yield from (form for form in forms if len(MASK.sub("", form)) >= _SHORTEST_ECHO)


def _beginnings(echo: str) -> Iterator[str]:
    return (echo[:length] for length in range(len(echo) - 1, _DISTINCTIVE_LENGTH - 2, -1))


def _without_all(text: str, masks: dict[str, str]) -> str:
    # The longest first, since one may hold another.
    for echo, mask in sorted(masks.items(), key=lambda item: -len(item[0])):
        if echo[: _DISTINCTIVE_LENGTH - 1] in text:
            text = _without(text, echo, mask)
            # A line that was cut short may end in the start of it.
            cut = next((start for start in _beginnings(echo) if mask == REDACTED and text.endswith(start)), "")
            text = text.removesuffix(cut) + mask if cut else text
    return text


def _without(text: str, echo: str, mask: str) -> str:
    if len(echo) >= _DISTINCTIVE_LENGTH and mask == REDACTED:
        return text.replace(echo, mask)
    # A value may be joined to its option, but is no part of a word or of a mask. A pattern would have to be compiled.
    in_masks = {index for each in MASK.finditer(text) for index in range(each.start() + 1, each.end())}
    pieces, position, start = [], 0, text.find(echo)
    while echo and start >= 0:
        end = start + len(echo)
        if start not in in_masks and _VALUE_START.match(text, start) and not text[end : end + 1].isalnum():
            pieces += [text[position:start], mask]
            position = end
        start = text.find(echo, max(position, start + 1))
    return "".join(pieces) + text[position:]


def _replace(line: str, mask_of: Callable[[Value], str], sorts: tuple[str, ...] = _HIDDEN_ANYWHERE) -> str:
    line = strip_controls(line)
    source = line.encode()
    by_word: dict[Word, list[Value]] = defaultdict(list)
    for value in values_of(line):
        if value.sort in sorts:
            by_word[value.word].append(value)
    pieces, position = [], 0
    for word in sorted(by_word, key=lambda word: (word.start, -word.end)):
        # A word inside one that was replaced went with it.
        if word.start >= position:
            typed = source[word.start : word.end].decode(errors="replace")
            pieces += [source[position : word.start].decode(errors="replace"), _masked(typed, by_word[word], mask_of)]
            position = word.end
    text = "".join(pieces) + source[position:].decode(errors="replace")
    # A long secret may be known only by a neighbour, as AWS's is by its id, and that neighbour is gone by now.
    for secret in islice(secrets_in(line), _MOST_LONG_SECRETS):
        if len(secret) >= _LONG_SECRET:
            text = text.replace(secret, REDACTED)
    return scrub(text)


def _masked(typed: str, values: list[Value], mask_of: Callable[[Value], str]) -> str:
    """One word as it was typed, with its values replaced."""
    values = sorted(dict.fromkeys(values), key=lambda value: (-len(value.text), value.sort != "secret"))
    longest, word = values[0].text, values[0].word.text.strip()
    name = word.removesuffix(longest)
    if len(values) <= _MOST_VALUES_IN_A_WORD and all(value.text in longest for value in values) and name != word:
        mask = mask_of(next((value for value in values if value.sort == "secret"), values[0]))
        before, found, after = typed.rpartition(longest)
        if found and not (" " in name and longest in name):
            return before + mask + after
        if not found and _NAME.fullmatch(name):
            # Its escapes hide where the value starts.
            return name + mask
    if len(values) > _MOST_VALUES_IN_A_WORD or not all(value.text in typed for value in values):
        code = next((value for value in values if value.sort == "code"), None)
        return (mask_of(code) if code else REDACTED) + "\n" * typed.endswith("\n")
    for value in values:
        typed = _without(typed, value.text, mask_of(value))
    return typed
