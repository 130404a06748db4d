"""JSON with comments, as people save it: its value, and where each part lies in its bytes."""

import codecs
import json
import re
from pathlib import Path
from typing import Any, NoReturn

import tree_sitter_json
from tree_sitter import Language, Node, Parser

from dejavu.core._errors import DejavuError
from dejavu.core._regex import regex

Keys = tuple[str | int, ...]
"""The way from the top of a document to one of its values."""

_LANGUAGE = Language(tree_sitter_json.language())
_STRING = rb'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = regex(_STRING + rb"|(?P<extra>//[^\r\n]*|/\*(?s:.*?)\*/)|/\*(?s:.*)")
_TRAILING_COMMA = regex(_STRING + rb"|[\[{]\s*,|(?P<extra>,)(?=\s*[\]}])")


class Document:
    """`code` is `data` with spaces for the byte order mark and comments, so an offset means the same in both."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        self.data = data
        text = data.removeprefix(codecs.BOM_UTF8).rjust(len(data))
        self.code = _blank(_COMMENT, text)
        strict = _blank(_TRAILING_COMMA, self.code)
        self.has_comments = self.code != text
        self.has_trailing_commas = strict != self.code
        self.value = self._load(strict)
        # The grammar lacks the plus sign of an exponent.
        tree = Parser(_LANGUAGE).parse(re.sub(rb"(?<=\d[eE])\+", b"0", strict))
        self.root = tree.root_node.named_children[0]

    def get(self, keys: Keys, default: Any = None) -> Any:
        return dig(self.value, keys, default)

    def member(self, keys: Keys) -> Node:
        """An array's item, or an object's key with its value. Of two equal keys the last counts, as in JavaScript."""
        members = self.node(keys[:-1]).named_children
        if isinstance(keys[-1], int):
            return members[keys[-1]]
        return next(pair for pair in reversed(members) if json.loads(self.text(pair.children[0])) == keys[-1])

    def node(self, keys: Keys) -> Node:
        if not keys:
            return self.root
        member = self.member(keys)
        return member.children[-1] if member.type == "pair" else member

    def text(self, node: Node) -> bytes:
        return self.data[node.start_byte : node.end_byte]

    def splice(self, *cuts: tuple[int, int, bytes]) -> "Document":
        """The document with each range of bytes replaced. Give the ranges in order."""
        data = self.data
        for start, end, text in reversed(cuts):
            data = data[:start] + text + data[end:]
        return Document(self.path, data)

    def refuse(self, offset: int, fault: str) -> NoReturn:
        line = self.data.count(b"\n", 0, offset) + 1
        raise DejavuError(f"{self.path}, line {line}: {fault}. The file was left alone; mend it and try again.")

    def _load(self, strict: bytes) -> Any:
        try:
            self.data.decode()
            return json.loads(strict.decode(), parse_constant=lambda word: self._not_json(word.encode()))
        except UnicodeDecodeError as error:
            self.refuse(error.start, "not UTF-8")
        except json.JSONDecodeError as error:
            self.refuse(len(error.doc[: error.pos].encode()), f"not valid JSON ({error.msg})")
        except (RecursionError, ValueError):
            self.refuse(0, "nested too deeply or holds too long a number")

    def _not_json(self, word: bytes) -> NoReturn:
        self.refuse(self.code.index(word), f"not valid JSON ({word.decode()})")


def dig(value: Any, keys: Keys, default: Any = None) -> Any:
    for key in keys:
        try:
            value = value[key]
        except (LookupError, TypeError):
            return default
    return value


def _blank(pattern: re.Pattern[bytes], text: bytes) -> bytes:
    return pattern.sub(lambda match: b" " * len(match[0]) if match["extra"] else match[0], text)
