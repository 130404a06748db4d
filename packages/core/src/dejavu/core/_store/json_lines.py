"""Finds the line of a value in a JSON document, for error messages."""

import codecs
from collections.abc import Sequence

import tree_sitter_json
from tree_sitter import Language, Node, Parser


def line_of(content: bytes, location: Sequence[str | int]) -> int:
    """The line of the value at that path of keys and indexes, or of the nearest thing around it."""
    document = Parser(Language(tree_sitter_json.language())).parse(content.removeprefix(codecs.BOM_UTF8)).root_node
    node = _child(document, 0) or document
    for step in location:
        if (child := _child(node, step)) is None:
            break
        node = child
    return node.start_point[0] + 1


def _child(node: Node, step: str | int) -> Node | None:
    if isinstance(step, int):
        return node.named_children[step] if step < node.named_child_count else None
    for pair in node.named_children:
        if (key := pair.child_by_field_name("key")) and key.text == f'"{step}"'.encode():
            return pair.child_by_field_name("value")
    return None
