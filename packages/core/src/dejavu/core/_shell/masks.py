"""Replaces the parts of a text that change from one run to the next."""

import re

from dejavu.core._regex import regex
from dejavu.core._scrub import scrub_for_key, strip_controls

MASK = regex(r"<(?:n|str|path|url|hash|uuid|ip|date|redacted|code:[0-9a-f]{8})>")

_PATH_PART = r"""(?:<redacted>|[^\s"'`:;,()<>|\[\]])"""
_SHAPES = {
    "url": r"""(?<![\w+.-])(?:[a-zA-Z][\w+.-]*+://|git@[\w.-]++:)(?:<redacted>|[^\s"'`<>)])++""",
    "path": (
        r"(?:(?<![\w.>/*)}\]~\\<-])(?:~?/(?=[\w.@~$*/-])|[A-Za-z]:[\\/]|\\\\(?=\w))"
        r"|(?<=-[A-Za-z])(?<![\w>]..)/|\.\.?/(?:\.\./){0,20}(?:home|Users|tmp)/|(?:\$\{?(?:HOME|TMPDIR)\}?|\$env:TEMP|%TEMP%)[\\/])"
        rf"(?:{_PATH_PART}| (?=[\w()]{{1,30}}\\\w))*+"
    ),
    "uuid": r"(?<![^\W_])[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}(?![^\W_])",
    "date": (
        r"(?<![^\W_])(?:\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d[:_-]\d\d(?:[:_-]\d\d(?:[.,_]\d++)?)?(?:Z|[+-]\d\d:?\d\d)?)?"
        r"|\d\d:\d\d:\d\d(?:\.\d++)?)(?![^\W_])"
    ),
    "ip": r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)|\[[\da-f]{0,4}:[\da-f]{0,4}:[\da-f:]{0,30}\]",
    "hash": r"(?<![^\W_])(?:0x[\da-fA-F]{4,}+|(?=[a-f]*+\d)(?=\d*+[a-f])[\da-f]{7,}+)(?![^\W_])",
    "n": r"(?<![\w>])(?<![\w>]\.)v?\d++(?:\.\d++)*(?:[mµun]?s|[mhd]|[kKMG]i?[bB]?)?(?!\w)|(?<=_)\d{4,}+(?![^\W_])",
}
_VOLATILE = regex("|".join((MASK.pattern, *(f"(?P<{name}>{shape})" for name, shape in _SHAPES.items()))))
_MAYBE_VOLATILE = regex(r"[\d/\\<:]")
_QUOTED = regex(r"""(?<![\w>])(?:"[^"]*+"|'[^']*+')(?![\w<])""")
_CALENDAR = "Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
_GENERATED = regex(
    rf"\b(?:{_CALENDAR})\b(?=,? (?:<|{_CALENDAR}))|^[IWEF]\d{{4}}(?= <date>)"  # the rest of a time stamp
    r"|(?:(?<=<hash>-)|(?<=\btmp\.))[^\W_]++"  # a pod's or a temporary file's suffix
    # An id. Error codes (`TS2322`) and names (`python3`, `sha256sum`) are told from one by their shape.
    r"|(?<![^\W_])(?![A-Z]{1,4}\d{1,5}\b|[a-z]++\d\d?\b|[a-z]++\d++[a-z]++\b)"
    r"(?=[^\W_]{4})[^\W\d_]*+\d[^\W_]*+"
    r"|(?<![^\W_])(?=[A-Za-z]{8})(?:[a-z]*+[A-Z]{2,}+[a-z]){2}[A-Za-z]*+"
)


def mask(text: str) -> str:
    """An error line without its volatile parts. A quoted name stays, as it is often the culprit; quoted prose goes."""
    masked, _ = mask_values(scrub_for_key(" ".join(strip_controls(text).split())))
    return _QUOTED.sub(lambda match: "<str>" if " " in match[0] else match[0], masked)


def mask_error(line: str) -> str:
    """`mask`, and also whatever looks generated. Too eager for a command, where an odd word may be the point."""
    return _GENERATED.sub("<hash>", mask(line))


def mask_values(text: str) -> tuple[str, tuple[str, ...]]:
    """The masked text, and what each mask stands for."""
    if not _MAYBE_VOLATILE.search(text):
        return text, ()
    values = []

    def replace(match: re.Match[str]) -> str:
        values.append(match[0])
        return f"<{match.lastgroup}>" if match.lastgroup else match[0]

    return _VOLATILE.sub(replace, text), tuple(values)
