"""Takes out what a terminal would obey or hide."""

from dejavu.core._regex import regex

_CONTROLS = regex(
    r"(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]"  # colours and cursor movement
    r"|\x1b[\]PX^_][^\x07\x1b\n]*+(?:\x07|\x1b\\)"  # window titles and links
    r"|\x1b[ -/]*+[0-~]"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)


def strip_controls(text: str) -> str:
    """Remove terminal escapes and invisible characters. Tabs and line feeds stay."""
    return text if text.isprintable() else _CONTROLS.sub("", text)
