"""Describes one step from its words, its redirections and its place in the line."""

from typing import NamedTuple

from msgspec.structs import replace

from dejavu.core._catalogue import HARMLESS, Effect, Usage, usage_of, worst
from dejavu.core._regex import regex
from dejavu.core._shell.flow import Context
from dejavu.core._shell.model import Change, Role, Step
from dejavu.core._shell.signature import sign
from dejavu.core._shell.statements import Redirect, Statement
from dejavu.core._shell.words import Quoted

_NOT_A_FILE = regex(r"(?i)/dev/|nul$|\$null$|[\d-]$|>\(")


class _Streams(NamedTuple):
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    error_logs: tuple[str, ...] = ()
    silenced: bool = False


_UNREDIRECTED = _Streams()


def usage_in(written: tuple[str, ...]) -> Usage:
    """`usage_of`, also for PowerShell's `$result = command`."""
    is_assignment = len(written) > 2 and written[0].startswith("$") and written[1] == "="
    if not is_assignment or isinstance(written[2], Quoted) or not written[2][:1].isalpha():
        return usage_of(written)
    usage = usage_of(written[2:])
    wrappers = tuple(each._replace(start=each.start + 2, end=each.end + 2) for each in usage.wrappers)
    return replace(usage, written=written, wrappers=wrappers)


def is_log(path: str) -> bool:
    """Whether a file only keeps a command's output, so that writing it alters nothing that matters."""
    return path.endswith((".log", ".out", ".err"))


def describe(
    index: int, statement: Statement, usage: Usage, context: Context, directory: str, requires: int | None
) -> Step:
    written = tuple(statement.words or statement.assignments)
    streams = _streams(context.redirects) if context.redirects else _UNREDIRECTED
    role, diagnostic, effect = _role(usage, context), usage.doing.reports, _effect(usage)
    change = _change(usage, effect)
    files = [("<", path) for path in streams.inputs]
    if streams.outputs and (usage.has("prints") or usage.tool == "cat"):
        # Writing the file is all that it does.
        role, diagnostic, change, effect = "main", False, "edit", "changes"
        files += [(">", path) for path in streams.outputs]
    elif not all(map(is_log, streams.outputs)):
        change = change or (None if diagnostic and effect != "reads" else "edit")
        effect = worst((effect, "changes"))
    return Step(
        index=index,
        source=statement.source,
        written=written,
        words=written[len(written) - len(usage.words) :],
        program=usage.program,
        subcommand=usage.subcommand,
        assignments=tuple(statement.assignments),
        usage=usage,
        effect=effect,
        role=role,
        diagnostic=diagnostic and role in ("main", "filter"),
        change=change,
        writes=usage.writes + streams.outputs + streams.error_logs,
        directory=directory,
        piped=context.piped,
        silenced=streams.silenced,
        optional=context.optional,
        signature=sign(usage, statement, files),
        unchecked=context.unchecked,
        tool=usage.tool,
        span=statement.span,
        spans=tuple(statement.spans or statement.assignment_spans) if statement.span else (),
        assignment_spans=tuple(statement.assignment_spans),
        requires=requires,
        reads_pipe=context.reads_pipe,
        substituted=context.substituted,
        stdin=statement.stdin or "",
        background=context.background,
    )


def _effect(usage: Usage) -> Effect:
    only_logs = usage.has("filter") and usage.has("reads-to-end") and usage.writes and all(map(is_log, usage.writes))
    effect = "reads" if only_logs else usage.effect
    return "unknown" if effect in HARMLESS and usage.is_wrapped_by("privileged") else effect


def _change(usage: Usage, effect: Effect) -> Change | None:
    if effect == "installs":
        return "install"
    return "edit" if effect in ("prepares", "changes", "destroys") and not usage.has("remote") else None


def _role(usage: Usage, context: Context) -> Role:
    if not usage.program or usage.has("sets-up"):
        return "setup"
    if usage.has("inert"):
        return "inert"
    return "filter" if context.reads_pipe and usage.has("filter") else "main"


def _streams(redirects: tuple[Redirect, ...]) -> _Streams:
    inputs: list[str] = []
    outputs: list[str] = []
    error_logs: list[str] = []
    silenced = output_diverted = False
    for operator, target in redirects:
        if operator.endswith("&") and target.isdigit():
            silenced = output_diverted if operator == "2>&" else silenced
            continue
        if "<" in operator:
            inputs.append(target)
            continue
        errors_only = operator.startswith("2")
        silenced |= errors_only or operator.startswith(("&", ">&"))
        output_diverted |= not errors_only
        if not _NOT_A_FILE.match(target):
            (error_logs if errors_only else outputs).append(target)
    return _Streams(tuple(inputs), tuple(outputs), tuple(error_logs), silenced)
