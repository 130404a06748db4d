"""Follows a command line from left to right, and picks the steps that a failure can be blamed on."""

from msgspec.structs import replace

from dejavu.core._catalogue import cached, worst
from dejavu.core._regex import regex
from dejavu.core._scrub import strip_controls
from dejavu.core._shell.flow import Context, in_context, moved
from dejavu.core._shell.grammar import Budget
from dejavu.core._shell.model import Script, Step
from dejavu.core._shell.signature import combine
from dejavu.core._shell.statements import MAX_DEPTH, Statement, StatementReader
from dejavu.core._shell.steps import describe, usage_in

_OVERRIDE = regex(r"#\s*+dejavu:proceed(?![\w-])")
MAX_CACHED_LENGTH = 4096
_SHELL_DEPTH = MAX_DEPTH // 3


def parse(text: str) -> Script:
    """Describe any text as a command line. Never raises."""
    return _parse_cached(text) if len(text) <= MAX_CACHED_LENGTH else _parse_long(text)


def _parse(text: str) -> Script:
    budget = Budget()
    clean = strip_controls(text)
    # With characters taken out, offsets into what is read would not hold in the line itself.
    reader = StatementReader(clean, budget, keeps_spans=clean == text)
    walk = _Walk(reader, budget, Context(), ".")
    main = walk.main()
    return Script(
        source=text,
        steps=tuple(walk.steps),
        main=main,
        signature=combine([step.signature for step in main]),
        parsed=walk.parsed and not budget.exceeded,
        override=any(map(_OVERRIDE.search, reader.comments)),
    )


_parse_cached = cached(64)(_parse)
# One call's line is asked for several times, and the steps of a long one take megabytes.
_parse_long = cached(1)(_parse)


class _Walk:
    """One shell's run through its statements."""

    def __init__(self, reader: StatementReader, budget: Budget, context: Context, directory: str) -> None:
        self.parsed = reader.parsed
        self.steps: list[Step] = []
        self._outermost: list[Step] = []
        self._budget = budget
        self._directory = directory
        self._pipefail = False
        self._requires: int | None = None
        """The step that must have worked for the present one to run."""
        self._last: int | None = None
        """The step whose exit status is that of the statement just walked."""
        self._block(reader.statements, context)

    def main(self) -> tuple[Step, ...]:
        for steps, role in ((self._outermost, "main"), (self._outermost, "filter"), (self.steps, "main")):
            if found := [step for step in steps if step.role == role]:
                return tuple(found)
        return tuple(self._outermost)

    def _block(self, statements: list[Statement], outer: Context) -> None:
        requires = outer_requires = self._requires
        follows_or = False
        for statement, context in in_context(statements, outer):
            self._requires = requires
            self._last = None
            if statement.kind == "command":
                self._step(statement, context._replace(piped=False) if self._pipefail else context)
            else:
                self._enter(statement, context)
            if statement.operator == "|":
                continue
            if follows_or or statement.negated or statement.kind == "branch":
                self._last = None
            follows_or = statement.operator == "||"
            if statement.operator != "&&":
                requires = outer_requires
            elif self._last is not None:
                requires = self._last
        self._requires = outer_requires

    def _enter(self, block: Statement, context: Context) -> None:
        directory = self._directory
        optional = context.optional or block.kind == "branch"
        substituted = context.substituted or block.kind == "substitution"
        self._block(
            block.statements, context._replace(depth=context.depth + 1, optional=optional, substituted=substituted)
        )
        if block.kind in ("subshell", "substitution"):
            self._directory = directory
        elif block.kind == "branch" and self._directory != directory:
            self._directory = "?"

    def _step(self, statement: Statement, context: Context) -> None:
        for substitution in statement.statements:
            # Only a bare assignment passes on the exit status of its substitution.
            unchecked = context.unchecked or bool(statement.words)
            self._enter(substitution, Context(context.depth, optional=context.optional, unchecked=unchecked))
        if not (statement.words or statement.assignments):
            return
        usage = usage_in(tuple(statement.words or statement.assignments))
        step = describe(len(self.steps), statement, usage, context, self._directory, self._requires)
        self._last = step.index
        inner: list[Step] = []
        if usage.inline and usage.has("shell") and self._budget.allows_more():
            step, inner = self._open_shell(step, usage.inline.code, context)
        self.steps += (step, *inner)
        if not context.substituted:
            self._outermost.append(step)
        if usage.has("moves"):
            self._directory = moved(self._directory, usage.words[1:])
        elif usage.tool == "set" and "pipefail" in usage.words:
            self._pipefail = "+o" not in usage.words

    def _open_shell(self, shell: Step, code: str, context: Context) -> tuple[Step, list[Step]]:
        """A shell does whatever the commands given to it do."""
        context = context._replace(depth=context.depth + _SHELL_DEPTH, substituted=False)
        reader = StatementReader(code, self._budget, context.depth, keeps_spans=False)
        walk = _Walk(reader, self._budget, context, self._directory)
        self.parsed &= walk.parsed
        main = walk.main()
        shell = replace(
            shell,
            diagnostic=bool(main) and all(step.diagnostic for step in main),
            effect=worst(step.effect for step in (shell, *walk.steps)),
            change=shell.change or next((step.change for step in main if step.change), None),
            signature=replace(shell.signature, portable=all(step.signature.portable for step in walk.steps)),
        )
        first = shell.index + 1
        return shell, [
            replace(
                step,
                index=first + step.index,
                requires=shell.requires if step.requires is None else first + step.requires,
            )
            for step in walk.steps
        ]
