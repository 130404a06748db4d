"""Wildcards in a rule's words and paths."""

from collections.abc import Sequence
from fnmatch import fnmatchcase


def fits(pattern: str, word: str) -> bool:
    """`*` stands for any part of one word. Every other character stands for itself."""
    if "*" not in pattern:
        return pattern == word
    is_prose = " " in word and " " not in pattern
    return not is_prose and fnmatchcase(word, _only_stars(pattern))


def fits_text(pattern: str, text: str) -> bool:
    """The same for a message or a value, which may be in any letter case."""
    return fnmatchcase(text.lower(), _only_stars(pattern.lower())) if "*" in pattern else pattern == text


def path_fits(glob: str, path: str) -> bool:
    """As in `.gitignore`: a name alone is found in any folder, and a folder stands for all in it."""
    parts = [part for part in glob.split("/") if part not in ("", ".")]
    if "/" not in glob.rstrip("/"):
        parts.insert(0, "**")
    return _starts_with(path.split("/"), parts)


def _starts_with(names: Sequence[str], parts: Sequence[str]) -> bool:
    reached = {0}
    for part in parts:
        if part == "**":
            reached = set(range(min(reached), len(names)))
        else:
            pattern = _only_stars(part)
            reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], pattern)}
        if not reached:
            return False
    return True


def _only_stars(pattern: str) -> str:
    """Brackets are common in file names, such as `app/[id]/page.tsx`."""
    return pattern.replace("[", "[[]").replace("?", "[?]")
