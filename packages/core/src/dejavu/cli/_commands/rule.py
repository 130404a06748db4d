"""`dejavu rule`: instructions that are checked at the call."""

from dataclasses import asdict
from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, err, out, print_json
from dejavu.core._services.presets import presets
from dejavu.core._services.rules import Added, ListedRule, add_preset, add_rule, instruction, list_rules, remove_rule
from dejavu.core._services.text import plural, program_name

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Write rules that agents cannot overlook.")

GlobalFlag = Annotated[bool, typer.Option("--global", help="Your own rules for every project, not this project's.")]


@app.command()
def add(
    when: Annotated[str, typer.Argument(help="A program, its subcommands and any flags: 'git push --force'.")] = "",
    *,
    use: Annotated[str, typer.Option(help="The words to run in their place.")] = "",
    unless: Annotated[
        list[str] | None, typer.Option(help="A word or a path that lets a call pass. Repeatable.")
    ] = None,
    say: Annotated[str, typer.Option(help="What the agent is told.")] = "",
    note: Annotated[bool, typer.Option("--note", help="Let the call run, and only add a note.")] = False,
    path: Annotated[str, typer.Option(help="A glob of files, for a rule about them instead of a command.")] = "",
    tool: Annotated[str, typer.Option(help="With --path: edit (any change, the default) or write.")] = "",
    preset: Annotated[str, typer.Option(help="A set of rules to add instead. `rule presets` lists them.")] = "",
    is_global: GlobalFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Add a rule, or change the one that is about the same calls."""
    if preset:
        if any((when, use, unless, say, note, path, tool)):
            raise typer.BadParameter("It takes no rule of your own beside it.", param_hint="--preset")
        _add_preset(preset, is_global, as_json)
        return
    if path and not tool:
        tool = "edit"
    fields = {"when": when, "tool": tool, "path": path, "use": use, "unless": unless or [], "say": say}
    added = add_rule({**fields, "action": "note" if note else "deny"}, is_global=is_global)
    if as_json:
        result = {"file": str(added.file), "example": added.example, "corrected": added.corrected}
        print_json({"key": added.rule.key, **asdict(added.rule), **result})
        return
    _print_added(added)
    _print_how_to_share(is_global)


@app.command("presets")
def presets_(as_json: JsonFlag = False) -> None:
    """Show the sets of rules that `rule add --preset NAME` writes, as they would be here."""
    if as_json:
        print_json([asdict(preset) for preset in presets()])
        return
    for preset in presets():
        out.print(f"{preset.name}  {preset.about}", style="bold")
        for line in map(instruction, preset.rules) if preset.rules else [preset.obstacle]:
            out.print(f"    {line}")


@app.command("list")
def list_(as_json: JsonFlag = False) -> None:
    """Show the rules that hold here, and how often each fired. Exits with 1 if a file has a mistake."""
    rules, mistakes = list_rules()
    if as_json:
        print_json([_as_json(listed) for listed in rules])
    elif rules:
        for listed in rules:
            _print_listed(listed)
    elif not mistakes:
        out.print(f"There are no rules here. Start with: {program_name()} rule add --preset git-safety")
    for mistake in mistakes:
        err.print(f"error: {mistake}")
    if mistakes:
        raise typer.Exit(1)


@app.command()
def remove(
    rule: Annotated[str, typer.Argument(help="The rule's words, its path, or the start of its key.")],
    is_global: GlobalFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Take a rule out of its file."""
    removed, file = remove_rule(rule, is_global=is_global)
    if as_json:
        print_json({"key": removed.key, **asdict(removed), "file": str(file)})
    else:
        out.print(f"Removed from {file}: {instruction(removed)}")


def _add_preset(name: str, is_global: bool, as_json: bool) -> None:
    rules, file = add_preset(name, is_global=is_global)
    if as_json:
        print_json([{"key": rule.key, **asdict(rule), "file": str(file)} for rule in rules])
        return
    out.print(f"{file} has {plural(len(rules), 'rule')} from {name}:")
    for rule in rules:
        out.print(f"    {instruction(rule)}")
    _print_how_to_share(is_global)


def _print_how_to_share(is_global: bool) -> None:
    if not is_global:
        out.print(f"Commit the file to share it. Teammates accept it with `{program_name()} trust`.", style="dim")


def _print_added(added: Added) -> None:
    rule = added.rule
    out.print(f"{'Changed in' if added.replaced else 'Added to'} {added.file}: {instruction(rule)}")
    effect = "stops" if rule.action == "deny" else "adds a note to"
    what = added.example if rule.when else f"the {rule.tool} of {added.example}"
    out.print(f"For example, it {effect}:  {what}")
    if added.corrected and rule.action == "deny":
        out.print(f"and has the agent run:  {added.corrected}")


def _print_listed(listed: ListedRule) -> None:
    rule = listed.rule
    facts = ["global" if listed.is_global else "project", f"fired {plural(listed.fired, 'time')}"]
    if listed.overrides:
        facts.append(plural(listed.overrides, "override"))
    if not listed.trusted:
        facts.append(f"only a note until `{program_name()} trust`")
    out.print(f"{rule.key}  {rule.action}  {rule.title}  ({', '.join(facts)})", style="bold")
    out.print(f"    {instruction(rule)}")


def _as_json(listed: ListedRule) -> dict[str, object]:
    return {
        "key": listed.rule.key,
        **asdict(listed.rule),
        "scope": "global" if listed.is_global else "project",
        "file": str(listed.file),
        "trusted": listed.trusted,
        "fired": listed.fired,
        "overrides": listed.overrides,
    }
