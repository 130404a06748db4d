"""The comments through which an agent speaks to dejavu, such as `# dejavu:proceed`."""

from collections.abc import Callable

from dejavu.core._regex import regex
from dejavu.core._shell.grammar import Budget, syntax_tree

_FOR_DEJAVU = regex(rb"#[ \t]*+dejavu:")
_NOTE = regex(rb"#[ \t]*+dejavu:note(?![\w-]):?(.*?)(?=#[ \t]*+dejavu:|$)")
_WORD_ENDS = b" \t\n;&|("


def without_comments_for_dejavu(line: str) -> str:
    """The line less those comments, which does just the same. One that cannot be read is left as it is."""
    return _edited(line, lambda _comment: b"")


def split_notes(line: str) -> tuple[str, list[str]]:
    """The line less each `# dejavu:note TEXT`, and the texts. In a string or a heredoc, those words are no note."""
    texts: list[str] = []

    def take(comment: bytes) -> bytes:
        texts.extend(text.decode(errors="replace").strip() for text in _NOTE.findall(comment))
        return _NOTE.sub(b"", comment).rstrip()

    return _edited(line, take), texts


def _edited(line: str, edit: Callable[[bytes], bytes]) -> str:
    if "dejavu:" not in line:
        return line
    source = line.encode(errors="surrogatepass")
    root = syntax_tree(source, Budget())
    if root.has_error:
        return line
    kept, position = [], 0
    for mark in _FOR_DEJAVU.finditer(source):
        node = root.descendant_for_byte_range(mark.start(), mark.start() + 1)
        if node is None or node.type != "comment" or node.start_byte < position:
            continue
        before = source[position : node.start_byte]
        if _ends_a_word(before.replace(b"\\\n", b"")):
            trimmed = before.rstrip(b" \t")
            left = edit(source[node.start_byte : node.end_byte])
            kept.append(before + left if left or _escapes_what_follows(trimmed) else trimmed)
            position = node.end_byte
    rest = b"".join((*kept, source[position:])).decode(errors="surrogatepass")
    return rest.lstrip("\n") if kept and rest.strip() else line


def _ends_a_word(text: bytes) -> bool:
    """The grammar also sees a comment after an escaped blank or a carriage return, where the shell sees a word."""
    return not text or (text[-1] in _WORD_ENDS and not _escapes_what_follows(text[:-1]))


def _escapes_what_follows(text: bytes) -> bool:
    return (len(text) - len(text.rstrip(b"\\"))) % 2 == 1
