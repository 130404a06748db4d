"""`dejavu share`: write this machine's gates where git sees them."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from msgspec import structs

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._services.sharing import Entry, HeldBack, Shared, share_gates
from dejavu.core._services.text import one_line, program_name, strip_controls

_SHOWN_LENGTH = 1_000


def share(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be shared, and change nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Put what was learned here into a file to commit. Shows what that adds and changes.

    Only what is known to be safe goes. It names what it holds back, and why.
    """
    shared = share_gates(dry_run=dry_run)
    if as_json:
        print_json(_as_json(shared, dry_run))
        return
    for entry in shared.added:
        _print_entry("adds", entry)
    for before, after in shared.changed:
        _print_entry("changes", after)
        if before.status != after.status:
            out.print(f"    It was {before.status}.", style="dim")
        if before.correction not in ("", after.correction):
            out.print(f"    It said: {_line(before.correction)}", style="dim")
    recipes = shared.recipes
    for verb, entries in (("adds", recipes.added), ("changes", recipes.changed), ("removes", recipes.removed)):
        for recipe in entries:
            out.print(f"{verb:<7}  recipe  {_line(recipe.command)}")
            if recipe.correction:
                out.print(f"    {_line(recipe.correction)}")
    print_held_back("removes", shared.removed)
    print_held_back("keeps", shared.held_back)
    out.print(_summary(shared, dry_run))


def print_held_back(verb: str, lessons: Iterable[HeldBack]) -> None:
    for each in lessons:
        out.print(f"{verb:<7}  {each.key}  {_line(each.title)}")
        out.print(f"    It stays on this machine: {each.reason}.", style="dim")


def held_back_as_json(lessons: Sequence[HeldBack]) -> dict[str, object]:
    return {"held_back": [each.key for each in lessons], "reasons": {each.key: each.reason for each in lessons}}


def _as_json(shared: Shared, dry_run: bool) -> dict[str, object]:
    return {
        "file": str(shared.file),
        "shared": shared.has_content and not dry_run,
        "gates": [entry.fields() for entry in shared.entries],
        "added": [entry.key for entry in shared.added],
        "changed": [entry.key for _, entry in shared.changed],
        "recipes": [structs.asdict(recipe) for recipe in shared.recipes.entries],
        "removed": [each.key for each in shared.removed],
        **held_back_as_json(shared.held_back),
    }


def _print_entry(verb: str, entry: Entry) -> None:
    out.print(f"{verb:<7}  {entry.key}  {entry.status:<9}  {_line(entry.pattern)}")
    out.print(f"    {_line(entry.correction) or 'No fix is known yet.'}")


def _summary(shared: Shared, dry_run: bool) -> str:
    recipes = shared.recipes
    added = len(shared.added) + len(recipes.added)
    changed = len(shared.changed) + len(recipes.changed) + len(recipes.removed) + len(shared.removed)
    if not (added or changed):
        return f"{shared.file} is up to date." if shared.has_content else _nothing_to_share(shared)
    counts = f"{added} added and {changed} changed"
    if dry_run:
        return f"\nThis is what {shared.file} would share: {counts}."
    elsewhere = f"In a teammate's clone they only add notes until `{program_name()} trust`."
    return f"\n{counts}. To share them, commit {shared.file.parent}. {elsewhere}"


def _nothing_to_share(shared: Shared) -> str:
    text = "Nothing was shared." if shared.held_back else "This project has no gates to share yet."
    if (rules := shared.file.with_name("rules.toml")).exists():
        text += f" To share its rules, commit {rules}."
    return text


def _line(text: str) -> str:
    return one_line(strip_controls(text), _SHOWN_LENGTH)
