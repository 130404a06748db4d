"""What a value's own spelling says: that it was generated, or that it is plainly no password."""

import re
from collections.abc import Iterator

from dejavu.core._regex import regex
from dejavu.core._scrub import secrets_in
from dejavu.core._secrets.vocabulary import EVERYDAY_WORDS
from dejavu.core._shell.masks import MASK

SHORTEST_UNKNOWN = 4
_SHORTEST_GENERATED = 7
_SHORTEST_IN_URL = 16
# Words and names run to three characters or more between changes of case or from letter to digit.
_LONGEST_MEAN_PIECE = 2.7
_LONGEST_MEAN_PIECE_OF_LETTERS = 2.2

_PIECE = regex(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])|\d++|[^\W\d_]++")
_ENDING = regex(r"(?:s|es|ed|ing)$")
_RUN = regex(rf"[A-Za-z\d]{{{_SHORTEST_GENERATED},}}+")
_TOKEN = regex(rf"""[^\s"'`,;:=(){{}}\[\]<>|\\]{{{_SHORTEST_GENERATED},}}+""")
_HEX = regex(r"(?:0x|g)?[\da-f]++|[\dA-F]++")
_BASE64 = regex(r"[A-Za-z\d][A-Za-z\d+/]{19,}+")
_WITH_SYMBOL = regex(r"(?=.*\d)(?=.*[a-z])(?=.*[A-Z]|.*!$)(?=.*[!@#$%&])[^\W_][\w!@#$%^&*+?-]{6,40}+")
# Not a size or a version, as in `Float64` and `python312`.
_CHOSEN = regex(
    r"(?<![A-Za-z\d])(?!(?i:python|base|float|uint|sha|error|port|test)\d)"
    r"(?:[A-Z][a-z]{3,}+(?!(?:16|32|64)\b)\d{2,}+|[A-Z][a-z]{7,}+\d"
    r"|[a-z]{4,}+\d{3,}+|[A-Za-z]{4,}+\d++[!#$%&*?@])(?![A-Za-z\d])"
)
_URL = regex(r"""://[^\s"']++""")
_FILE_ENDING = (
    r"[cm]?[jt]sx?|py[ic]?|rb|go|rs|java|kts?|swift|php|pl|lua|[ch](?:pp)?|cs|sh|ps1|bat|exe|sql|json[cl5]?|ya?ml|toml"
    r"|ini|cfg|conf|env|xml|html?|s?css|mdx?|rst|txt|[ct]sv|log|lock|mod|tf|tfvars|db|sqlite3?|zip|tar|t?gz|7z|jar|whl"
    r"|deb|rpm|pdf|png|jpe?g|svg|gif|mp[34]|pem|crt|key|pub|jks|p12|ldif|dump|bak|out"
)
_FILE = regex(rf"[\w.*@+-]*\.(?:{_FILE_ENDING}|com|org|net|io|dev|local|internal|test|example)|\.[a-z][a-z.-]*+")
_PATH = regex(r"(?:[A-Za-z]:)?[\w.~@*{},\[\]+-]*+(?:[/\\][\w.~@*{},:\[\]+-]*+)++")
_SURE_PATH = regex(r"(?!/[^/]+/[a-z]?$)(?:[.~]{0,2}[/\\]|[A-Za-z]:[/\\]|\.\w+$)")
# A test, a module's member, a scoped package or a folder.
_NAME_IN_SOURCE = regex(
    r"test_\w++|Test[A-Z][\w/]++|[\w./-]++(?:::\w++)++(?:\[.*])?|@[\w-]++/[\w./-]++|(?:[\w.-]{2,}+/){2,}"
)
_NUMBER = regex(r"[v^~]?\d{1,5}+(?:[.:,-]\d{1,5}+)*+[a-zA-Z%]{0,3}+")


def parts_of(name: str) -> list[str]:
    """`["db", "password"]` for `DB_PASSWORD`, `--db-password` and `dbPassword`."""
    return [piece.lower() for piece in _PIECE.findall(name)]


def is_path(value: str) -> bool:
    return bool(_FILE.fullmatch(value) or _PATH.fullmatch(value))


def has_file_ending(name: str) -> bool:
    return "." in name and bool(re.fullmatch(_FILE_ENDING, name.rpartition(".")[2]))


def is_plain(value: str) -> bool:
    """Whether it is too short to be a password, or is a number, a path or made of everyday words."""
    value = MASK.sub("", value)
    if len(value) < SHORTEST_UNKNOWN or _NUMBER.fullmatch(value) or value.startswith("%{"):
        return True
    if is_path(value):
        # A generated password may hold a slash.
        return value.startswith(("/", ".", "~")) or not any(map(_is_jumbled, re.findall(r"[^\W_]++", value)))
    return is_everyday(value)


def is_surely_plain(value: str) -> bool:
    """`is_plain`, but for what only has a slash in it: `bob/marigold`, `s/old/marigold/`, `/marigold/`."""
    value = MASK.sub("", value)
    if looks_chosen(value):
        return False
    if _NAME_IN_SOURCE.fullmatch(value):
        return True
    if not is_plain(value):
        return False
    is_in_doubt = is_path(value) and not (_SURE_PATH.match(value) or has_file_ending(value))
    return not is_in_doubt or is_everyday(value)


def is_everyday(value: str) -> bool:
    """One short part is let through, as in `web-2` and `eu-prod`. `admin123` and `test!` are passwords."""
    if re.search(r"[!#$%^&?]|[A-Za-z]\d{3}", value):
        return False
    others = [part for part in parts_of(value) if not is_everyday_word(part)]
    return len("".join(others)) < SHORTEST_UNKNOWN


def is_everyday_word(word: str) -> bool:
    if word in EVERYDAY_WORDS:
        return True
    stem = _ENDING.sub("", word)
    return len(stem) > 2 and stem != word and not EVERYDAY_WORDS.isdisjoint((stem, f"{stem}e"))


def looks_chosen(text: str) -> bool:
    """Whether a part of it is spelled as people spell passwords, and as few names are: `Marigold24`, `admin123`."""
    return bool(_CHOSEN.search(text))


def looks_generated(token: str) -> bool:
    """Whether it is spelled as no word, name, path or commit is: `Zq3pw9xx`, `Summer2024!`."""
    if _WITH_SYMBOL.fullmatch(token):
        return True
    if _BASE64.fullmatch(token) and not token.islower() and _is_jumbled(token):
        return True
    return any(map(_is_jumbled, _RUN.findall(token))) and not is_path(token)


def secrets_in_text(text: str) -> Iterator[str]:
    """The values that a rule knows, and those that look generated."""
    yield from secrets_in(text)
    for token in _TOKEN.findall(text):
        token = token.rstrip(".")
        if not token.startswith(("-", "$")) and looks_generated(token):
            yield token
    for url in _URL.findall(text):
        yield from (run for run in _RUN.findall(url) if len(run) >= _SHORTEST_IN_URL and _is_jumbled(run))


def _is_jumbled(run: str) -> bool:
    pieces = len(_PIECE.findall(run))
    if pieces < 4 or _HEX.fullmatch(run):
        return False
    longest_mean = _LONGEST_MEAN_PIECE_OF_LETTERS if run.isalpha() else _LONGEST_MEAN_PIECE
    return len(run) / pieces < longest_mean
