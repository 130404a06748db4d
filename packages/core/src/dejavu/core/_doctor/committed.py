"""Names the files that git sees and in which dejavu once wrote what it would now hold back."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from dejavu.core._doctor.model import Symptom
from dejavu.core._edited_files.shared_secrets import what_to_do
from dejavu.core._errors import DejavuError
from dejavu.core._program import program_name
from dejavu.core._project.words import EXPORTED_BLOCK
from dejavu.core._project.workspace import Disk
from dejavu.core._publishing import SECRET, Repository, Review
from dejavu.core._store import git_visibility
from dejavu.core._store.gate_file import read_listing
from dejavu.core._store.scrubbing import entries_with_secrets
from dejavu.core._store.shared_fields import recipes_in

_MOST_SHOWN = 8
_MOST_PAGES = 2_000
# A rule is a person's own words, from a file that is committed too.
_LEARNED_LINE = re.compile(r"- (?!Use `[^`]+`, not `|Do not |About `)")


def check_committed(worktree: Path) -> Iterator[Symptom]:
    """A sure secret is a problem. Any other value may be harmless, and only a person can tell."""
    disk = Disk(None)
    repository = Repository(disk, str(worktree))
    review = Review(repository)
    yield from _check_gates(worktree / ".dejavu" / "gates.json", review)
    pages = [name for name in repository.files if name.lower().endswith((".md", ".mdc", "rules"))]
    for name in sorted(pages, key=len)[:_MOST_PAGES]:
        if not os.path.islink(file := worktree / name):
            yield from _check_exported(file, disk.read_text(str(file)), review)


def _check_gates(file: Path, review: Review) -> Iterator[Symptom]:
    try:
        if not (file.exists() and git_visibility.is_shared(file)):
            return
        listing = read_listing(file)
    except (DejavuError, OSError):
        # The check of its shape says so.
        return
    reasons = {entry.key: review.entry(entry) for entry in listing.entries}
    reasons |= dict.fromkeys(entries_with_secrets(listing.entries), SECRET)
    reasons |= {f"recipe {number}": review.recipe_entry(each) for number, each in enumerate(recipes_in(listing), 1)}
    remedy = f"`{program_name()} share` takes out what was shared from here. Remove any other entry by hand."
    yield from _symptoms(file, reasons, what_to_do(), remedy)


def _check_exported(file: Path, text: str, review: Review) -> Iterator[Symptom]:
    if not (block := EXPORTED_BLOCK.search(text)):
        return
    lines = enumerate(block[0].splitlines(), text.count("\n", 0, block.start()) + 1)
    reasons = {f"line {number}": review.exported_line(line) for number, line in lines if _LEARNED_LINE.match(line)}
    remedy = f"Run `{program_name()} export {file.name}` again, and commit."
    yield from _symptoms(
        file, reasons, f"Change that password or token, since git's history keeps it. {remedy}", remedy
    )


def _symptoms(file: Path, reasons: dict[str, str], for_secret: str, for_other: str) -> Iterator[Symptom]:
    for reason in filter(None, dict.fromkeys(reasons.values())):
        places = ", ".join([place for place, each in reasons.items() if each == reason][:_MOST_SHOWN])
        if reason == SECRET:
            yield Symptom("secrets", f"{file} holds a secret, in {places}.", for_secret)
        else:
            detail = f"{file} has what would not be passed on today, in {places}: {reason}."
            yield Symptom("private values", detail, for_other, level="notice")
