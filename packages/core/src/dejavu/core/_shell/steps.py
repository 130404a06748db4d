"""Describes one step from its words, its redirections and its place in the line."""

import re
from typing import NamedTuple

from dejavu.core._shell import known
from dejavu.core._shell.changes import is_log
from dejavu.core._shell.flow import Context
from dejavu.core._shell.invocation import Invocation
from dejavu.core._shell.model import Role, Step
from dejavu.core._shell.signature import sign
from dejavu.core._shell.statements import Redirect, Statement

# With output sent to a file, writing it is all that these do.
_WRITERS = known.PRINTERS | {"cat"}
_NOT_A_FILE = re.compile(r"(?i)/dev/|nul$|\$null$|[\d-]$|>\(")


class _Streams(NamedTuple):
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    error_logs: tuple[str, ...] = ()
    silenced: bool = False


_UNREDIRECTED = _Streams()


def describe(
    index: int, statement: Statement, invocation: Invocation, context: Context, directory: str, requires: int | None
) -> Step:
    streams = _streams(context.redirects) if context.redirects else _UNREDIRECTED
    role, diagnostic, change = _role(invocation, context), invocation.diagnostic, invocation.change
    files = [("<", path) for path in streams.inputs]
    if streams.outputs and invocation.tool in _WRITERS:
        role, diagnostic, change = "main", False, "edit"
        files += [(">", path) for path in streams.outputs]
    elif (invocation.tool in known.VIEWERS or not diagnostic) and not all(map(is_log, streams.outputs)):
        change = change or "edit"
    return Step(
        index=index,
        source=statement.source,
        written=invocation.written,
        words=invocation.words,
        program=invocation.program,
        subcommand=invocation.subcommand,
        assignments=tuple(statement.assignments),
        role=role,
        diagnostic=diagnostic,
        change=change,
        writes=invocation.writes + streams.outputs + streams.error_logs,
        directory=directory,
        piped=context.piped,
        silenced=streams.silenced,
        optional=context.optional,
        signature=sign(invocation, statement, files),
        unchecked=context.unchecked,
        tool=invocation.tool,
        span=statement.span,
        spans=tuple(statement.spans or statement.assignment_spans) if statement.span else (),
        assignment_spans=tuple(statement.assignment_spans),
        requires=requires,
        reads_pipe=context.reads_pipe,
        substituted=context.substituted,
        background=context.background,
    )


def _role(invocation: Invocation, context: Context) -> Role:
    if not invocation.program or invocation.tool in known.SETUP:
        return "setup"
    if invocation.tool in known.INERT:
        return "inert"
    return "filter" if context.reads_pipe and invocation.tool in known.FILTERS else "main"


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
