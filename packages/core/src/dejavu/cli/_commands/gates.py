"""`dejavu gates` and `dejavu show`."""

from typing import Annotated

import typer

from dejavu.cli._commands.notes import show_note
from dejavu.cli._gate_text import Key, counts, print_fields, print_gates, remarks, status_text
from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.cli._recipe_text import print_recipe
from dejavu.core import FixInfo, Gates, Recipes
from dejavu.core._services.digest import is_recipe_key
from dejavu.core._services.notes import is_note_key
from dejavu.core._services.text import plural, program_name

AllFlag = Annotated[bool, typer.Option("--all", help="Also patterns that are not promoted, or disabled.")]


def gates(every: AllFlag = False, as_json: JsonFlag = False) -> None:
    """List this project's gates and the global ones."""
    from dejavu.core._services.lessons import gates_by_mistake

    if as_json:
        print_json([gate.as_dict() for gate in Gates().list(all=every)])
        return
    mistakes, hidden = gates_by_mistake(every=every)
    print_gates(mistakes)
    if not mistakes:
        out.print("No gates here yet.")
    if hidden:
        out.print(f"`{program_name()} gates --all` adds {plural(hidden, 'watched pattern')}.", style="dim")


def show(key: Key, as_json: JsonFlag = False) -> None:
    """Show one gate, recipe or note, with its evidence and record."""
    if is_note_key(key):
        show_note(key, as_json)
    elif is_recipe_key(key):
        _show_recipe(key, as_json)
    else:
        _show_gate(key, as_json)


def _show_recipe(key: str, as_json: bool) -> None:
    recipe = Recipes().get(key)
    if as_json:
        print_json(recipe.as_dict())
    else:
        print_recipe(recipe)


def _show_gate(key: str, as_json: bool) -> None:
    gate = Gates().get(key)
    fields = gate.as_dict()
    if as_json:
        print_json(fields)
        return
    promoted = None
    if gate.promoted_at:
        promoted = f"{fields['promoted_at']}; {plural(gate.failures_since_promotion, 'failure')} since"
    so_far = [
        plural(gate.reminders, "reminder"),
        plural(gate.blocks, "block"),
        plural(gate.notes, "note"),
        plural(gate.overrides, "override"),
        plural(gate.rewrites, "rewrite"),
    ]
    print_fields(
        [
            ("Key", gate.key),
            ("Pattern", gate.title),
            ("Scope", gate.project or "global"),
            ("Status", status_text(gate) + "".join(f", {remark}" for remark in remarks(gate))),
            ("Silent", gate.failed_premise),
            ("No denial", None if gate.failed_premise else gate.doubt),
            ("Correction", gate.correction),
            ("Fix", _fix_text(gate.fix) if gate.fix else None),
            ("Author", gate.author),
            ("Evidence", counts(gate.failures, gate.sessions)),
            ("Last error", gate.error),
            ("First seen", fields["first_seen"]),
            ("Last seen", fields["last_seen"]),
            ("Promoted", promoted),
            ("So far", ", ".join(so_far)),
        ]
    )


def _fix_text(fix: FixInfo) -> str:
    standing = "proven" if fix.proven else "not proven yet"
    if fix.autofix:
        standing += ", and autofix may apply it"
    return f"{fix.kind}, worked in {plural(fix.sessions, 'session')}: {standing}"
