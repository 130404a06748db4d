"""Recipes and the digest as they are printed."""

from collections.abc import Sequence

from rich.text import Text

from dejavu.cli._gate_text import print_fields
from dejavu.cli._output import out
from dejavu.core import RecipeInfo
from dejavu.core._services.digest import Digest
from dejavu.core._services.text import one_line, plural

_MEANINGS = {
    "best": "the best for its job",
    "second best": "left out: another command is used more for this job",
    "guessable": "left out: an agent would guess it",
    "unproven": "left out until it works in a second session",
    "stopped": "left out: it has stopped working",
    "file gone": "left out: {}",
    "risky": "left out: the script behind it also deploys, pushes or drops something",
    "expired": "left out: it has not been used for a long time",
    "disabled": "disabled",
}


def print_recipes(recipes: Sequence[RecipeInfo]) -> None:
    for recipe in recipes:
        out.print(Text.assemble(recipe.key, "  ", (recipe.job.ljust(6), "blue"), "  ", (recipe.whole_command, "bold")))
        if recipe.correction:
            out.print(f"    {one_line(recipe.correction, 200)}")
        out.print(f"    {_evidence(recipe)}; {meaning(recipe)}", style="dim")


def print_recipe(recipe: RecipeInfo) -> None:
    fields = recipe.as_dict()
    print_fields(
        [
            ("Key", recipe.key),
            ("Job", recipe.job),
            ("Command", recipe.whole_command),
            ("Status", meaning(recipe)),
            ("Silent", recipe.failed_premise),
            ("Correction", recipe.correction),
            ("Author", recipe.author),
            ("Evidence", _evidence(recipe)),
            ("First seen", fields["first_seen"]),
            ("Last worked", fields["last_worked"]),
        ]
    )


def meaning(recipe: RecipeInfo) -> str:
    return _MEANINGS[recipe.status].format(recipe.failed_premise)


def digest_fields(digest: Digest) -> dict[str, object]:
    lines = [{"text": line.text, "kind": line.rank.name.lower(), "keys": line.keys} for line in digest.lines]
    return {"text": digest.text, "lines": lines}


def _evidence(recipe: RecipeInfo) -> str:
    return f"worked in {plural(recipe.sessions, 'session')}"
