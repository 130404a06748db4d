"""Reads a syntax tree as blocks of statements joined by operators.

The grammar nests lists, pipelines and redirections differently from the shell: it hangs the redirection of
`a && b > f` on the whole list, and what follows a heredoc's start inside the heredoc. So only their order is used.
"""

from dataclasses import dataclass, field
from typing import Literal

from tree_sitter import Node

from dejavu.core._shell.grammar import Budget, syntax_tree
from dejavu.core._shell.model import Span
from dejavu.core._shell.tables import names
from dejavu.core._shell.words import Quoted, text_of, unquote

MAX_DEPTH = 12

Redirect = tuple[str, str]
"""Operator and target: `("2>", "log")`."""
Kind = Literal["command", "group", "subshell", "branch", "substitution"]

_BLOCKS: dict[str, Kind] = {
    "compound_statement": "group",
    "for_statement": "group",
    "c_style_for_statement": "group",
    "subshell": "subshell",
    "if_statement": "branch",
    "while_statement": "branch",
    "case_statement": "branch",
    "function_definition": "branch",
    "command_substitution": "substitution",
    "process_substitution": "substitution",
}
_COMMANDS = names("command declaration_command unset_command test_command variable_assignment variable_assignments")
_OPERATORS = names("&& || | |& ; &")
_REDIRECTS = names("file_redirect herestring_redirect")
_EXPRESSIONS = names("unary_expression binary_expression parenthesized_expression")


@dataclass(slots=True)
class Statement:
    """A simple command, or a block of further statements."""

    kind: Kind
    source: str = ""
    end: int = 0
    """The offset at which `source` ends."""
    words: list[str] = field(default_factory=list)
    assignments: list[str] = field(default_factory=list)
    redirects: list[Redirect] = field(default_factory=list)
    stdin: str | None = None
    """The body of its heredoc or here-string."""
    statements: list["Statement"] = field(default_factory=list)
    """A block's contents, or the substitutions in a command's words."""
    operator: str = ";"
    """What follows it."""
    negated: bool = False
    span: Span | None = None
    spans: list[Span] = field(default_factory=list)
    assignment_spans: list[Span] = field(default_factory=list)


class StatementReader:
    """The statements and comments of one command line."""

    def __init__(self, text: str, budget: Budget, depth: int = 0, *, keeps_spans: bool) -> None:
        self._keeps_spans = keeps_spans
        self._source = text.encode()
        self._budget = budget
        self.comments: list[str] = []
        root = syntax_tree(self._source, budget)
        self.parsed = not root.has_error
        self.statements = self._block(root.children, depth)

    def _block(self, nodes: list[Node], depth: int) -> list[Statement]:
        statements: list[Statement] = []
        if depth > MAX_DEPTH:
            self.parsed = False
            return statements
        pending = nodes[::-1]
        negated: list[int] = []
        while pending:
            node = pending.pop()
            kind = node.type
            if kind in _COMMANDS:
                if not self._budget.commands_left:
                    self.parsed = False
                    break
                self._budget.commands_left -= 1
                statements.append(self._command(node, depth))
            elif kind in _BLOCKS:
                statements.append(Statement(_BLOCKS[kind], statements=self._block(node.children, depth + 1)))
            elif kind == "!":
                negated.append(len(statements))
            elif kind == "comment":
                self.comments.append(text_of(node, self._source))
            elif statements and kind in _OPERATORS:
                statements[-1].operator = "|" if text_of(node, self._source) in ("|", "|&") else kind
            elif statements and kind in _REDIRECTS:
                self._redirect(statements[-1], node, depth)
            elif statements and kind == "heredoc_redirect":
                pending += reversed(self._heredoc(statements[-1], node, depth))
            else:
                children = node.children
                if kind == "redirected_statement" and children[0].type in _REDIRECTS:
                    statements.append(Statement("command", words=[":"]))
                pending += reversed(children)
        for index in negated:
            if index < len(statements):
                statements[index].negated = True
        self.parsed &= not statements or statements[-1].operator != "|"
        return statements

    def _command(self, node: Node, depth: int) -> Statement:
        statement = Statement("command", text_of(node, self._source), node.end_byte)
        pending = [node] if node.type == "variable_assignment" else node.children[::-1]
        word_end = -1
        if self._keeps_spans:
            statement.span = Span(node.start_byte, node.end_byte)
        while pending:
            child = pending.pop()
            kind = child.type
            if kind in _REDIRECTS:
                self._redirect(statement, child, depth)
            elif kind in _EXPRESSIONS:
                pending += reversed(child.children)
            elif kind == "variable_assignment" and not statement.words:
                statement.assignments.append(self._word(statement, child, depth))
                self._keep_span(statement.assignment_spans, child)
            elif kind != "comment":
                self._add_word(statement, child, depth, continues=child.start_byte == word_end)
                word_end = child.end_byte
        return statement

    def _add_word(self, statement: Statement, node: Node, depth: int, *, continues: bool) -> None:
        """The grammar cuts `$a/$b.txt` in two, so a node that touches the one before `continues` its word."""
        word = self._word(statement, node, depth)
        statement.words.append(statement.words.pop() + word if continues else word)
        self._keep_span(statement.spans, node, continues=continues)

    def _keep_span(self, spans: list[Span], node: Node, *, continues: bool = False) -> None:
        if self._keeps_spans:
            start = spans.pop().start if continues else node.start_byte
            spans.append(Span(start, node.end_byte))

    def _word(self, statement: Statement, node: Node, depth: int) -> str:
        word = text_of(node, self._source)
        if "'" in word or '"' in word or "\\" in word:
            unquoted = unquote(node, self._source)
            word = word if unquoted == word else Quoted(unquoted)
        if "(" in word or "`" in word:
            pending = [node]
            while pending:
                part = pending.pop()
                if _BLOCKS.get(part.type) == "substitution":
                    statement.statements.append(
                        Statement("substitution", statements=self._block(part.children, depth + 1))
                    )
                else:
                    pending += reversed(part.children)
        return word

    def _redirect(self, statement: Statement, node: Node, depth: int) -> None:
        operator = ""
        targets: list[Node] = []
        for child in node.children:
            if child.is_named and child.type != "file_descriptor":
                targets.append(child)
            else:
                operator += text_of(child, self._source)
        if targets and operator.endswith("<<<"):
            statement.stdin = self._word(statement, targets[0], depth)
        elif targets:
            statement.redirects.append((operator, self._word(statement, targets[0], depth)))
        # The grammar takes the arguments that follow a redirection for more targets.
        word_end = -1
        for child in targets[1:]:
            self._add_word(statement, child, depth, continues=child.start_byte == word_end)
            word_end = child.end_byte
        self._extend(statement, node)

    def _heredoc(self, statement: Statement, node: Node, depth: int) -> list[Node]:
        """Give the statement its body and late arguments, and return the rest of the line."""
        rest = []
        for index, child in enumerate(node.children):
            if child.type == "heredoc_start":
                self._extend(statement, child)
            elif child.type == "heredoc_body":
                statement.stdin = text_of(child, self._source)
            elif node.field_name_for_child(index) == "argument":
                self._add_word(statement, child, depth, continues=False)
            else:
                rest.append(child)
        return rest

    def _extend(self, statement: Statement, node: Node) -> None:
        statement.source += (
            self._source[statement.end : node.end_byte].decode(errors="replace") if statement.source else ""
        )
        statement.end = max(statement.end, node.end_byte)
        if statement.span:
            statement.span = Span(statement.span.start, statement.end)
