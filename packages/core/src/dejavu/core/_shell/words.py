"""Turns a word of the syntax tree into the text that a program would be given. Expansions stay as typed."""

from tree_sitter import Node

from dejavu.core._regex import regex

_ESCAPE = regex(r"\\([^\w.-]|(?<=^\\)[a-z](?=[a-z]*+$))")
_ESCAPE_IN_QUOTES = regex(r"""\\\n|\\([$`"\\])|`(")(?!\Z)""")
_WINDOWS_PATH = regex(r"[\w.:~]\\[\w.]|^\\\\\w")
_HERE_STRING = regex(r"""(?s)@(["'])\n(.*)\n\1@""")


class Quoted(str):
    """A word that was typed with quotes or escapes."""

    __slots__ = ()


def text_of(node: Node, source: bytes) -> str:
    return source[node.start_byte : node.end_byte].decode(errors="replace")


def unquote(node: Node, source: bytes) -> str:
    text = text_of(node, source)
    match node.type:
        case "raw_string":
            return text[1:-1]
        case "ansi_c_string":
            return text[2:-1]
        case "string":
            return _ESCAPE_IN_QUOTES.sub(r"\1\2", text[1:-1])
        case "command_name" | "concatenation" | "variable_assignment":
            return "".join(unquote(child, source) for child in node.children)
        case "word" if here_string := _HERE_STRING.fullmatch(text):
            return here_string[2]
        case "word" if not _WINDOWS_PATH.search(text):
            return _ESCAPE.sub(r"\1", text)
    return text
