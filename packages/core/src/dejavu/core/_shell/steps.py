"""Reads a syntax tree as blocks of steps joined by operators.

The grammar nests lists, pipelines and redirections differently from the shell: it hangs the redirection of
`a && b > f` on the whole list, and what follows a heredoc's start inside the heredoc. So only their order is used.
"""

from dataclasses import dataclass, field
from typing import Literal

from tree_sitter import Node

from dejavu.core._shell.grammar import Budget, syntax_tree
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
class Step:
    """A simple command, or a block of further steps."""

    kind: Kind
    source: str = ""
    end: int = 0
    """The offset at which `source` ends."""
    words: list[str] = field(default_factory=list)
    assignments: list[str] = field(default_factory=list)
    redirects: list[Redirect] = field(default_factory=list)
    stdin: str | None = None
    """The body of its heredoc or here-string."""
    steps: list["Step"] = field(default_factory=list)
    """A block's contents, or the substitutions in a command's words."""
    operator: str = ";"
    """What follows it."""


class Reading:
    """The steps and comments of one command line."""

    def __init__(self, text: str, budget: Budget, depth: int = 0) -> None:
        self._source = text.encode()
        self._budget = budget
        self.comments: list[str] = []
        root = syntax_tree(self._source, budget)
        self.parsed = not root.has_error
        self.steps = self._block(root.children, depth)

    def _block(self, nodes: list[Node], depth: int) -> list[Step]:
        steps: list[Step] = []
        if depth > MAX_DEPTH:
            self.parsed = False
            return steps
        pending = nodes[::-1]
        while pending:
            node = pending.pop()
            kind = node.type
            if kind in _COMMANDS:
                if not self._budget.commands_left:
                    self.parsed = False
                    break
                self._budget.commands_left -= 1
                steps.append(self._command(node, depth))
            elif kind in _BLOCKS:
                steps.append(Step(_BLOCKS[kind], steps=self._block(node.children, depth + 1)))
            elif kind == "comment":
                self.comments.append(text_of(node, self._source))
            elif steps and kind in _OPERATORS:
                steps[-1].operator = "|" if text_of(node, self._source) in ("|", "|&") else kind
            elif steps and kind in _REDIRECTS:
                self._redirect(steps[-1], node, depth)
            elif steps and kind == "heredoc_redirect":
                pending += reversed(self._heredoc(steps[-1], node, depth))
            else:
                children = node.children
                if kind == "redirected_statement" and children[0].type in _REDIRECTS:
                    steps.append(Step("command", words=[":"]))
                pending += reversed(children)
        self.parsed &= not steps or steps[-1].operator != "|"
        return steps

    def _command(self, node: Node, depth: int) -> Step:
        step = Step("command", text_of(node, self._source), node.end_byte)
        pending = [node] if node.type == "variable_assignment" else node.children[::-1]
        word_end = -1
        while pending:
            child = pending.pop()
            kind = child.type
            if kind in _REDIRECTS:
                self._redirect(step, child, depth)
            elif kind in _EXPRESSIONS:
                pending += reversed(child.children)
            elif kind == "variable_assignment" and not step.words:
                step.assignments.append(self._word(step, child, depth))
            elif kind != "comment":
                word = self._word(step, child, depth)
                # The grammar cuts `$a/$b.txt` in two.
                step.words.append(step.words.pop() + word if child.start_byte == word_end else word)
                word_end = child.end_byte
        return step

    def _word(self, step: Step, node: Node, depth: int) -> str:
        word = text_of(node, self._source)
        if "'" in word or '"' in word or "\\" in word:
            unquoted = unquote(node, self._source)
            word = word if unquoted == word else Quoted(unquoted)
        if "(" in word or "`" in word:
            pending = [node]
            while pending:
                part = pending.pop()
                if _BLOCKS.get(part.type) == "substitution":
                    step.steps.append(Step("substitution", steps=self._block(part.children, depth + 1)))
                else:
                    pending += reversed(part.children)
        return word

    def _redirect(self, step: Step, node: Node, depth: int) -> None:
        operator, words = "", []
        for child in node.children:
            if child.is_named and child.type != "file_descriptor":
                words.append(self._word(step, child, depth))
            else:
                operator += text_of(child, self._source)
        if words and operator.endswith("<<<"):
            step.stdin = words[0]
        elif words:
            step.redirects.append((operator, words[0]))
        step.words += words[1:]
        self._extend(step, node)

    def _heredoc(self, step: Step, node: Node, depth: int) -> list[Node]:
        """Give the step its body and late arguments, and return the rest of the line."""
        rest = []
        for index, child in enumerate(node.children):
            if child.type == "heredoc_start":
                self._extend(step, child)
            elif child.type == "heredoc_body":
                step.stdin = text_of(child, self._source)
            elif node.field_name_for_child(index) == "argument":
                step.words.append(self._word(step, child, depth))
            else:
                rest.append(child)
        return rest

    def _extend(self, step: Step, node: Node) -> None:
        step.source += self._source[step.end : node.end_byte].decode(errors="replace") if step.source else ""
        step.end = max(step.end, node.end_byte)
