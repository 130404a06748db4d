"""Lists every word of a line with its place, those that no step has included: comments, lists, heredocs."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from dejavu.core._regex import regex
from dejavu.core._shell.grammar import Budget, syntax_tree
from dejavu.core._shell.statements import MAX_DEPTH
from dejavu.core._shell.tables import names
from dejavu.core._shell.words import text_of, unquote

_COMMANDS = names("command declaration_command unset_command test_command")
_WORDS = names("""
    word number string raw_string ansi_c_string concatenation command_name variable_assignment simple_expansion
    expansion command_substitution process_substitution
""")
_SUBSTITUTIONS = names("command_substitution process_substitution")
_EXPANSIONS = _SUBSTITUTIONS | names("simple_expansion expansion arithmetic_expansion")
# The grammar is given `;` for `|`, so a pipe shows only in the line itself.
_PIPE = regex(rb"\|(?!\|)")


class Word(NamedTuple):
    text: str
    """Without its quotes."""
    start: int
    end: int
    expands: bool = False
    """Whether the shell fills in a part of it."""


@dataclass(slots=True)
class TypedCommand:
    words: list[Word] = field(default_factory=list)
    assignments: list[Word] = field(default_factory=list)
    inputs: list[Word] = field(default_factory=list)
    """Its heredocs and here-strings."""
    captured: bool = False
    """Whether its output goes anywhere but to the terminal."""
    reader: "TypedCommand | None" = None
    """The next command of its pipeline."""


class TypedLine:
    def __init__(self, source: bytes, budget: Budget) -> None:
        self.commands: list[TypedCommand] = []
        self.loose_words: list[Word] = []
        """In the list of a `for`, in a `case`, or where the grammar lost its way."""
        self.comments: list[Word] = []
        self._source = source
        root = syntax_tree(source, budget)
        self.read_up_to = root.end_byte if budget.exceeded else len(source)
        self._blocks = [root]
        # Each level holds the text of all those inside it, so without a limit the work would be quadratic.
        for depth in range(MAX_DEPTH + 1):
            blocks, self._blocks = self._blocks, []
            for block in blocks:
                self._read(block, captured=depth > 0)
        self.too_deep = list(map(self._verbatim, self._blocks))
        """The substitutions that were not read."""

    def _read(self, block: Node, captured: bool) -> None:
        pending = block.children[::-1]
        last: TypedCommand | None = None
        heredoc_owner: TypedCommand | None = None
        writers: list[TypedCommand] = []
        group: list[TypedCommand] = []
        while pending:
            node = pending.pop()
            kind = node.type
            if kind in _COMMANDS or kind == "variable_assignment":
                last = self._command(node, captured)
                for writer in writers:
                    writer.reader, writer.captured = last, True
                writers = []
                group.append(last)
            elif kind in ("{", "("):
                group = []
            elif kind in (";", "|", "|&") and _PIPE.match(self._source, node.start_byte):
                ends_group = self._source[max(0, node.start_byte - 4) : node.start_byte].rstrip().endswith((b")", b"}"))
                writers, group = group if ends_group else group[-1:], []
            elif kind == "comment":
                self.comments.append(self._verbatim(node))
            elif heredoc_owner and kind == "heredoc_body":
                heredoc_owner.inputs.append(self._verbatim(node))
            elif kind == "heredoc_start":
                heredoc_owner = last
            elif last and kind in ("file_redirect", "herestring_redirect"):
                self._redirect(last, node)
            elif kind in _WORDS:
                self.loose_words.append(self._word(node))
            else:
                pending += reversed(node.children)

    def _command(self, node: Node, captured: bool) -> TypedCommand:
        command = TypedCommand(captured=captured)
        self.commands.append(command)
        for child in [node] if node.type == "variable_assignment" else node.children:
            if child.type in ("file_redirect", "herestring_redirect"):
                self._redirect(command, child)
            elif child.type == "variable_assignment" and not command.words:
                command.assignments.append(self._word(child))
            elif child.type == "comment":
                self.comments.append(self._verbatim(child))
            else:
                self._add_word(command, self._word(child))
        return command

    def _add_word(self, command: TypedCommand, word: Word) -> None:
        # The grammar cuts `$a/$b.txt` in two.
        if command.words and command.words[-1].end == word.start:
            first = command.words.pop()
            word = Word(first.text + word.text, first.start, word.end, first.expands or word.expands)
        command.words.append(word)

    def _redirect(self, command: TypedCommand, node: Node) -> None:
        words = [self._word(child) for child in node.named_children if child.type != "file_descriptor"]
        if node.type == "herestring_redirect":
            command.inputs += words[:1]
        elif re.match(rb"[1&]?>(?!&)", self._source[node.start_byte : node.start_byte + 3]):
            command.captured = True
        # The grammar takes the arguments that follow a redirection for more targets.
        command.words += words[1:]

    def _word(self, node: Node) -> Word:
        text = text_of(node, self._source)
        expands = False
        pending = [node] if "$" in text or "`" in text or "(" in text else []
        while pending:
            part = pending.pop()
            expands |= part.type in _EXPANSIONS
            if part.type in _SUBSTITUTIONS:
                self._blocks.append(part)
            else:
                pending += part.children
        if "'" in text or '"' in text or "\\" in text:
            text = unquote(node, self._source)
        return Word(text, node.start_byte, node.end_byte, expands)

    def _verbatim(self, node: Node) -> Word:
        return Word(text_of(node, self._source), node.start_byte, node.end_byte)
