"""Takes out of a line of output the values that the command did not have, such as those of a traceback."""

import re

from dejavu.core._regex import regex
from dejavu.core._secrets.credentials import is_about_credentials
from dejavu.core._secrets.hiding import UNKNOWN, HiddenValues, conceal_error
from dejavu.core._secrets.prose import commands_within
from dejavu.core._secrets.shapes import is_surely_plain, looks_chosen
from dejavu.core._secrets.vouching import Vouchers
from dejavu.core._shell.masks import MASK

_MOST_VALUES = 24
# An apostrophe opens nothing. A line that was cut short may end inside a value.
_QUOTED = regex(
    r"""(?<![^\W_bru])(?<!\w[bru])(?:(?P<quote>["'])|[`\u2018\u201c])(?P<value>.*?)"""
    r"""(?:(?(quote)(?P=quote)|[`'\u2019\u201d])(?!\w)|$)"""
)
_IN_QUOTES_WITHIN_QUOTES = regex(r"""(?<=[\[(,:=] )["']([^"'\n]++)["']|(?<=[\[(=])b?["']([^"'\n]++)["']""")
_AFTER_A_NAME = regex(r"""(?<=\w)=([^\s"'`,;&()\[\]{}]++)|(?<![\w./])\w++:(?!\d++\b)([^\s"'`:@/]++)@""")
_WORD_WITH_DIGITS = regex(r"(?<![\w./-])[A-Za-z]{5,}+[_-]?\d++(?:[!#$%&*?@]++|(?![\w/]|\.\w))")
_TOKEN = regex(r"""[^\s"'`,;:=(){}\[\]<>|]++""")
_GIVEN_WITH = regex(r"(?i)\b(?:with|using|got|given|tried|password|passphrase|token|key|pin):? ([^\s,;()]*\w)")
_SIGNING_IN = regex(r"(?i)\b(?:sign|log)(?:g?ed|g?ing)?[ -]?(?:in|on)\b|authori[sz]|authenticat|decrypt")
# These quote the names in a program's source, and none of its data.
_ABOUT_SOURCE = regex(
    r"\b(?:Name|Attribute|Import|ModuleNotFound|Reference|NoMethod)Error\b|\berror(?:\[E\d+\]| [A-Z]{2,}\d+)"
    r"|\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|swift|rb|php|cs|[ch](?:pp)?):\d+(?::\d+:|: error)"
)
_NAME = regex(r"--?[a-z][a-zA-Z-]*|--?[A-Za-z]|[A-Z]+(?:_[A-Z]+)+")
_IDENTIFIER = regex(r"[\w.:@/$<>\[\]&-]+")


def conceal_output(line: str, vouchers: Vouchers) -> str:
    """The line's own wording stays. What it quotes, assigns or spells as a password goes, unless it is vouched for."""
    line = conceal_error(HiddenValues(*commands_within(line)).remove_secrets_from(line))
    found = [*_WORD_WITH_DIGITS.findall(line), *filter(looks_chosen, _TOKEN.findall(line))]
    found += map("".join, _AFTER_A_NAME.findall(line))
    if _SIGNING_IN.search(line) or is_about_credentials(line):
        found += _GIVEN_WITH.findall(line)
    quoted = [
        *(match["value"] for match in _QUOTED.finditer(line)),
        *map("".join, _IN_QUOTES_WITHIN_QUOTES.findall(line)),
    ]
    found += (value for value in quoted if not (_IDENTIFIER.fullmatch(value) and _ABOUT_SOURCE.search(line)))
    words = dict.fromkeys(word for value in found for word in _words_of(value))
    for count, word in enumerate(sorted(words, key=len, reverse=True)):
        if count >= _MOST_VALUES or not vouchers.vouch_for(word):
            alone = rf"((?<![^\W_]){re.escape(word)}(?![^\W_]))"
            line = re.sub(rf"{MASK.pattern}|{alone}", lambda match: UNKNOWN if match[1] else match[0], line)
    return line


def _words_of(value: str) -> list[str]:
    """Word by word, since much that is quoted is a command or another message."""
    words = (word.strip("\"'\\,[]()") for word in MASK.sub(" ", value).split())
    return [word for word in words if not (is_surely_plain(word) or _NAME.fullmatch(word))]
