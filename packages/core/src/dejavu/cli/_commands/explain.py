"""`dejavu explain`: what would happen to a command, and why."""

import os
from typing import Annotated, Any

import typer
from rich.text import Text

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._checks.gates import encounters
from dejavu.core._desk import Desk, open_desk
from dejavu.core._engine import Pipelines
from dejavu.core._engine.pipelines import MAX_COMMAND_BYTES
from dejavu.core._errors import DejavuError
from dejavu.core._gates.patterns import script_of, whole_line
from dejavu.core._model.calls import Call
from dejavu.core._scrub import scrub
from dejavu.core._shell import Step

_TRAITS = ("diagnostic", "piped", "optional")


def explain(
    command: Annotated[str, typer.Argument(help="A shell command, in quotes. It is not run.")],
    session: Annotated[str, typer.Option(help="The host's id of a session to answer for, instead of a new one.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Say what dejavu would do about a command, and why. Shows its parse and its gates, and changes nothing."""
    if len(command.encode(errors="replace")) > MAX_COMMAND_BYTES:
        raise DejavuError(f"A command of over {MAX_COMMAND_BYTES // 1024} KiB is passed through unexamined.")
    with open_desk() as desk:
        facts = _examine(desk, Call("bash", command, session, os.getcwd()))
    if as_json:
        print_json(facts)
    else:
        _print(facts)


def _examine(desk: Desk, call: Call) -> dict[str, Any]:
    service, script = desk.service, script_of(call)
    pipelines = Pipelines(service.store, service.settings, service.workspace, lambda: service.now)
    met = [
        desk.describe(each.scoped)
        | {"via": each.match.how, "verdict": each.verdict.action, "reason": each.verdict.reason}
        for each in encounters(pipelines.context(call), script)
    ]
    decision = pipelines.before(call)
    return {
        "parsed": script.parsed,
        "override": script.override,
        "commands": [_describe(command) for command in script.steps],
        "pattern": script.signature.text,
        "key": whole_line(script).key,
        "gates": met,
        "action": decision.action,
        "reason": decision.reason,
        "message": decision.message,
    }


def _describe(command: Step) -> dict[str, Any]:
    traits = {trait: getattr(command, trait) for trait in _TRAITS}
    return {"source": scrub(command.source), "pattern": command.signature.text, "role": command.role, **traits}


def _print(facts: dict[str, Any]) -> None:
    out.print("Commands" if facts["parsed"] else "Commands (a guess: the line could not be parsed)", style="bold")
    for command in facts["commands"]:
        traits = ", ".join([command["role"], *(trait for trait in _TRAITS if command[trait])])
        out.print(Text.assemble(f"  {command['source']}  ", (f"({traits})", "dim")))
    out.print("Pattern", style="bold")
    out.print(f"  {facts['key']}  {facts['pattern']}")
    if facts["gates"]:
        out.print("Gates met", style="bold")
    for gate in facts["gates"]:
        out.print(f"  {gate['key']}  {gate['status']}  {gate['title']}")
        out.print(f"    {gate['verdict']}: {gate['reason']}", style="dim")
    out.print("Verdict", style="bold")
    out.print(f"  {'Denied' if facts['action'] == 'deny' else 'It runs'}: {facts['reason']}.")
    if facts["message"]:
        out.print(f"\n{facts['message']}")
