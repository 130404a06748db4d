"""`dejavu explain`: what would happen to a command, and why."""

from dataclasses import asdict
from typing import Annotated

import typer
from rich.text import Text

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.cli._times import until_text
from dejavu.core import Explanation, Gates

_OUTCOMES = {"deny": "Denied", "rewrite": "It runs corrected"}
_TRAITS = ("diagnostic", "piped", "optional")


def explain(
    command: Annotated[str, typer.Argument(help="A shell command, in quotes. It is not run.")],
    session: Annotated[str, typer.Option(help="The host's id of a session to answer for, instead of a new one.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Say what dejavu would do about a command, and why. Shows its parse and its gates, and changes nothing."""
    explanation = Gates().explain(command, session=session)
    if as_json:
        print_json(_as_dict(explanation))
    else:
        _print(explanation)


def _as_dict(explanation: Explanation) -> dict[str, object]:
    gates = [
        match.gate.as_dict() | {"via": match.via, "verdict": match.verdict, "reason": match.reason}
        for match in explanation.matches
    ]
    return {
        "parsed": explanation.parsed,
        "override": explanation.override,
        "commands": [asdict(step) for step in explanation.steps],
        "pattern": explanation.pattern,
        "key": explanation.key,
        "gates": gates,
        "findings": [asdict(finding) for finding in explanation.findings],
        "action": explanation.decision.action,
        "reason": explanation.decision.reason,
        "message": explanation.decision.message,
    }


def _print(explanation: Explanation) -> None:
    from dejavu.core._services.switches import paused_until

    _heading("Commands" if explanation.parsed else "Commands (a guess: the line could not be parsed)")
    for step in explanation.steps:
        traits = [step.role, *(trait for trait in _TRAITS if getattr(step, trait))]
        out.print(Text.assemble(f"  {step.source}  ", (f"({', '.join(traits)})", "dim")))
        job = f" ({step.job})" if step.job else ""
        out.print(f"    effect: {step.effect}{job}, by {step.effect_from or 'default'}", style="dim")
    _heading("Pattern")
    out.print(f"  {explanation.key}  {explanation.pattern}")
    if explanation.findings:
        _heading("Findings")
    statuses = {match.gate.key: match.gate.status for match in explanation.matches}
    silences = {match.gate.key: match.gate.failed_premise for match in explanation.matches}
    for finding in explanation.findings:
        out.print(f"  {finding.key}  {statuses.get(finding.key, finding.source)}  {finding.title}")
        out.print(f"    {finding.verdict}: {finding.reason}", style="dim")
        if (silence := silences.get(finding.key)) and silence not in finding.reason:
            out.print(f"    silent: {silence}", style="dim")
        if finding.corrected:
            out.print(f"    corrected: {finding.corrected}", style="dim")
    decision = explanation.decision
    _heading("Verdict")
    out.print(f"  {_OUTCOMES.get(decision.action, 'It runs')}: {decision.reason}.")
    if end := paused_until():
        out.print(f"  dejavu is paused {until_text(end)}.")
    if decision.message:
        out.print(f"\n{decision.message}")


def _heading(text: str) -> None:
    out.print(text, style="bold")
