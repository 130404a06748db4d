"""Changes to a document that touch no other byte and follow its style."""

import json
import re
from typing import Any

from tree_sitter import Node

from dejavu.core._jsonc import Document, Keys


def append(document: Document, keys: Keys, value: Any, key: str | None = None) -> Document:
    """Add an item to the array at `keys`, or with `key` a member to the object there."""
    container = document.node(keys)
    if not container.named_children:
        return _fill(document, container, value, key)
    last = container.named_children[-1]
    if not _starts_line(document, last):
        gap = b" " if _is_spaced(document) else b""
        return document.splice((last.end_byte, last.end_byte, b"," + gap + _render(document, value, key, None)))
    indent = _indent(document, last)
    line = _newline(document) + indent + _render(document, value, key, indent)
    end = _end_of_content(document, container)
    if _comma_after(document, last) is not None:
        return document.splice((end, end, line + b","))
    return document.splice((last.end_byte, last.end_byte, b","), (end, end, line))


def replace(document: Document, keys: Keys, value: Any) -> Document:
    node = document.node(keys)
    indent = _indent(document, node) if b"\n" in document.text(node) else None
    return document.splice((node.start_byte, node.end_byte, _render(document, value, None, indent)))


def remove(document: Document, keys: Keys) -> Document:
    """Take out a member, with one comma and the space before it. Comments around it stay."""
    member, container = document.member(keys), document.node(keys[:-1])
    cuts = [(_start_of_gap(document, member), member.end_byte, b"")]
    if (comma := _comma_after(document, member)) is not None:
        cuts.append((comma, comma + 1, b""))
    elif member.prev_named_sibling and (comma := _comma_after(document, member.prev_named_sibling)) is not None:
        cuts.insert(0, (comma, comma + 1, b""))
    document = document.splice(*cuts)
    container = document.node(keys[:-1])
    if is_blank(document, container):
        return document.splice((container.start_byte + 1, container.end_byte - 1, b""))
    return document


def is_blank(document: Document, container: Node) -> bool:
    """Whether there is nothing between the brackets, not even a comment."""
    return not document.text(container)[1:-1].strip()


def _fill(document: Document, container: Node, value: Any, key: str | None) -> Document:
    end = _end_of_content(document, container)
    if document.value and b"\n" not in document.text(document.root):
        return document.splice((end, end, _render(document, value, key, None)))
    outer = _indent(document, container)
    indent = outer + _indent_unit(document)
    text = _newline(document) + indent + _render(document, value, key, indent)
    if b"\n" not in document.data[end : container.end_byte]:
        text += _newline(document) + outer
    return document.splice((end, end, text))


def _render(document: Document, value: Any, key: str | None, indent: bytes | None) -> bytes:
    """A member's text: on one line, or spread over lines that continue at `indent`."""
    colon = ": " if _is_spaced(document) else ":"
    unit = None if indent is None else _indent_unit(document).decode()
    comma = colon.replace(":", ",") if indent is None else ","
    text = json.dumps(value, indent=unit, separators=(comma, colon), ensure_ascii=False)
    label = "" if key is None else json.dumps(key) + colon
    return (label + text).encode().replace(b"\n", _newline(document) + (indent or b""))


def _newline(document: Document) -> bytes:
    return b"\r\n" if b"\r\n" in document.data else b"\n"


def _is_spaced(document: Document) -> bool:
    pairs = document.root.named_children
    return not pairs or pairs[0].children[1].end_byte < pairs[0].children[2].start_byte


def _indent_unit(document: Document) -> bytes:
    pairs = document.root.named_children
    own = _indent(document, pairs[0]).removeprefix(_indent(document, document.root)) if pairs else b""
    return own or b"  "


def _line_before(text: bytes, node: Node) -> bytes:
    return text[text.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte]


def _indent(document: Document, node: Node) -> bytes:
    line = _line_before(document.data, node)
    return line[: len(line) - len(line.lstrip(b" \t"))]


def _starts_line(document: Document, node: Node) -> bool:
    return not _line_before(document.code, node).strip()


def _comma_after(document: Document, node: Node) -> int | None:
    match = re.compile(rb"\s*,").match(document.code, node.end_byte)
    return match.end() - 1 if match else None


def _end_of_content(document: Document, container: Node) -> int:
    """The end of the last line inside the brackets that holds anything, comments included."""
    inside = document.data[: container.end_byte - 1]
    end = len(inside.rstrip())
    line_break = re.compile(rb"\r?\n").search(inside, end)
    return line_break.start() if line_break else end


def _start_of_gap(document: Document, member: Node) -> int:
    """Where the space before a member begins, going back no further than the line break before it."""
    start = len(document.data[: member.start_byte].rstrip(b" \t"))
    line_start = len(document.data[:start].removesuffix(b"\n").removesuffix(b"\r"))
    rest_of_line = document.data[member.end_byte :].partition(b"\n")[0]
    # Joined to the line above, what follows the member could end up inside a comment.
    return start if rest_of_line.strip(b", \t\r") else line_start
