"""Where a path that is not there really is."""

import posixpath

from dejavu.core._causes import Diagnosis
from dejavu.core._causes.names import is_absolute, tidy
from dejavu.core._first_sight.model import MOST_NAMED, Hint, listed
from dejavu.core._fixes import Located, compare, edits, edits_for
from dejavu.core._fixes.kinds import path as path_fix
from dejavu.core._project.checkout import Checkout, is_in_project, seen_from


def for_file_tool(checkout: Checkout, path: str) -> Hint | None:
    found = _files_like(checkout, path, path)
    return Hint(_text(path, found)) if found else None


def for_step(at: Located, diagnosis: Diagnosis) -> Hint | None:
    word, step = tidy(diagnosis.word), at.step
    if not (diagnosis.in_line and word) or at.classified.overwrites or at.exists(at.path_of(word)):
        return None
    if at.folder != "." and not is_absolute(word) and is_in_project(word) and at.exists(word):
        return _from_the_root(at, diagnosis.word)
    # Another path would be another target for a step that may change things.
    if not (compare.is_harmless(at) or (step.usage.has("moves") and _changes_nothing(at))):
        return None
    if not (found := _files_like(at.checkout, at.path_of(word), word)):
        return None
    fix = path_fix.between(at.path_of(word), found[0]) if len(found) == 1 else None
    typed = [f"{at.root}/{each}" if is_absolute(word) else seen_from(at.folder, each) for each in found]
    return Hint(_text(word, typed), (edits_for(fix, at) if fix else None) or ())


def _from_the_root(at: Located, word: str) -> Hint | None:
    there = seen_from(at.folder, tidy(word))
    if at.step.usage.has("moves"):
        text = f"The shell is already in `{at.folder}`" + (
            ": leave the `cd` out." if there == "." else f", so that folder is `{there}`."
        )
        return Hint(text) if not compare.overwrites_something(at) else None
    text = f"The shell is already in `{at.folder}`, and `{word}` counts from the root. Here it is `{there}`."
    is_exact = compare.is_harmless(at) and word in at.step.written and not compare.overwrites_something(at)
    is_only_one = sum(1 for each in at.step.arguments if each.startswith(word.partition("/")[0])) == 1
    return Hint(
        text, edits.replace(at.step, at.step.written.index(word), 1, (there,)) if is_exact and is_only_one else ()
    )


def _changes_nothing(at: Located) -> bool:
    return all(at.beside(step).classified.is_harmless for step in at.script.steps if step.role == "main")


def _files_like(checkout: Checkout, path: str, typed: str) -> list[str]:
    """Those with the whole ending that was typed, or else with another extension, or else the one with that name."""
    if not is_in_project(path) or checkout.exists(path):
        return []
    name = posixpath.basename(path)
    stem, ending = posixpath.splitext(path)
    named = checkout.files_named(name)
    whole = [each for each in named if f"/{each}".endswith(f"/{typed}") or typed.endswith(f"/{each}")]
    alike = checkout.files_named(f"{posixpath.basename(stem)}.") if ending and not whole else []
    found = whole or [each for each in alike if each.startswith(f"{stem}.")] or (named if len(named) == 1 else [])
    if len(found) > MOST_NAMED:
        return []
    return [each for each in found if path_fix.between(path, each) and checkout.exists(each)]


def _text(wanted: str, found: list[str]) -> str:
    if len(found) == 1:
        return f"There is no `{wanted}`. The one path like it is `{found[0]}`."
    return f"There is no `{wanted}`. There are {listed(found)}."
