"""The correction of a gate that knows no fix: its cause, what was tried in vain, and where to look."""

from dejavu.core._causes import Lack, cause_named
from dejavu.core._model.gates import COMMAND, Fault, Gate
from dejavu.core._shell import Step, parse

_ARGUMENTS = ("flag", "subcommand", "field")


def known_so_far(gate: Gate) -> str:
    pattern = gate.pattern
    if pattern.tool != "bash":
        return ""
    command = pattern.text.partition(": ")[0] if cause_named(pattern.kind).quotes_error else pattern.text
    step = next(reversed(parse(command.replace("<", "").replace(">", "")).main), None)
    lacks = cause_named(pattern.kind).lacks
    tried = " or ".join(f"`{each}`" for each in gate.evidence.tried)
    parts = (
        _cause(gate, step),
        f"It failed again after {tried}." if tried else "",
        where_to_look(step, gate.evidence.fault, lacks),
    )
    return " ".join(filter(None, parts))


def _cause(gate: Gate, step: Step | None) -> str:
    fault, lacks = gate.evidence.fault, cause_named(gate.pattern.kind).lacks
    if fault.needs_program:
        return f"`{fault.needs_program}` is not on PATH here."
    if fault.needs_task:
        return f"`{fault.needs_task}` is not defined here."
    if fault.needs_path:
        return f"`{fault.needs_path}` is not there."
    if fault.network:
        return "It cannot reach what it connects to."
    if lacks in ("flag", "subcommand", "field", "revision"):
        return f"`{gate.pattern.text}` names a {lacks} that does not exist here."
    if not (step and gate.evidence.failures):
        return "No way round it is known yet."
    sessions = len(gate.evidence.alike_in)
    if sessions > 1 and gate.pattern.kind == COMMAND:
        return older_cause(step, sessions)
    return f"No session has got `{_name(step)}` past this error yet."


def older_cause(step: Step, sessions: int) -> str:
    return (
        f"`{_name(step)}` has had this same error in {sessions} sessions, so look for a cause older than your changes."
    )


def where_to_look(step: Step | None, fault: Fault, lacks: Lack | None = None) -> str:
    if fault.needs_program:
        return "Look for the project's own copy of it, or for a container that has it."
    if step is None or fault.needs_path:
        return ""
    entry = step.usage.entry
    if entry.task_files and (fault.needs_task or step.usage.known.runs or entry.runs):
        return f"`{entry.task_files[0]}` has the tasks and what they run."
    if lacks not in _ARGUMENTS and "look" in entry.advice:
        return entry.advice["look"]
    if script := step.usage.script or ("/" in step.words[0] and not step.usage.known.names and step.words[0]):
        return f"Search `{script}` for the error's words."
    is_misused = lacks in _ARGUMENTS or not step.usage.known.names
    return f"`{_name(step)} --help` shows what it takes." if step.program and is_misused else ""


def _name(step: Step) -> str:
    return " ".join((step.program, *step.subcommand))
