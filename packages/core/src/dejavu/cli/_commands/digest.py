"""`dejavu digest` and `dejavu recipes`."""

from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, err, out, print_json
from dejavu.cli._recipe_text import digest_fields, print_recipes
from dejavu.core import Recipes
from dejavu.core._services.digest import current_digest
from dejavu.core._services.notes import current_invitation
from dejavu.core._services.text import plural, program_name

AllFlag = Annotated[bool, typer.Option("--all", help="Also the commands that the digest leaves out, and why.")]


def digest(as_json: JsonFlag = False) -> None:
    """Print what a new session here would be told."""
    briefing, settings = current_digest()
    invitation = current_invitation(settings)
    if as_json:
        print_json({**digest_fields(briefing), "invitation": invitation, "delivered": settings.speaks})
        return
    if not briefing.lines:
        err.print("There is nothing to tell a new session here yet.")
    if text := "\n".join(filter(None, (briefing.text, invitation))):
        out.print(text)
    if text and not settings.speaks:
        err.print(f"No session is told this while the mode is {settings.mode}.")


def recipes(every: AllFlag = False, as_json: JsonFlag = False) -> None:
    """List the commands that test, check and build this project."""
    known = Recipes().list(all=True)
    chosen = [recipe for recipe in known if every or recipe.status == "best"]
    if as_json:
        print_json([recipe.as_dict() for recipe in chosen])
        return
    print_recipes(chosen)
    if not chosen:
        out.print("No recipes here yet. A recipe has worked in two sessions, and is not what an agent would guess.")
    if hidden := len(known) - len(chosen):
        out.print(f"`{program_name()} recipes --all` adds {plural(hidden, 'other command')}.", style="dim")
