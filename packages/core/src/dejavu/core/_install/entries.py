"""dejavu's entries in a hook file. They are known by their command, since hosts drop keys that they do not know."""

import codecs
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from dejavu.core._install import edits
from dejavu.core._jsonc import Document, Keys
from dejavu.core.hosts import HookFile

_OUR_COMMAND = re.compile(r"share[/\\]dejavu[/\\](hook\.py|[\w-]+\.(sh|argv))\b")
_ABSENT = object()


def load_hooks(path: Path, data: bytes | None) -> Document:
    """A hook file. One that is missing or blank counts as an empty object."""
    data = data or b""
    if not data.removeprefix(codecs.BOM_UTF8).strip():
        data = data.strip() + b"{}\n"
    document = Document(path, data)
    _expect(document, (), dict)
    _expect(document, ("hooks",), dict)
    return document


def our_entries(document: Document, event: str) -> Iterator[Keys]:
    """Where our entries for an event are. In a group that also has other people's handlers, only ours is meant."""
    entries = document.get(("hooks", event))
    if not isinstance(entries, list):
        return
    for index, entry in enumerate(entries):
        handlers = _handlers(entry)
        ours = [position for position, handler in enumerate(handlers) if _is_ours(handler)]
        if ours and len(ours) == len(handlers):
            yield ("hooks", event, index)
        else:
            yield from (("hooks", event, index, "hooks", position) for position in ours)


def our_commands(entry: Any) -> Mapping[str, str]:
    """Our commands in an entry, by the key that holds each."""
    handlers = [handler for handler in _handlers(entry) if isinstance(handler, dict)]
    return {
        key: value
        for handler in handlers
        for key, value in handler.items()
        if isinstance(value, str) and _OUR_COMMAND.search(value)
    }


def add_entries(document: Document, hooks: HookFile) -> Document:
    """Leave one entry of ours for each wanted event. New ones go last, because approvals go by position."""
    for key, value in {**hooks.required, "hooks": {}}.items():
        if key not in document.value:
            document = edits.append(document, (), value, key)
    for event in document.value["hooks"].keys() - hooks.entries.keys():
        document = _remove_from(document, event, keep=0)
    for event, entry in hooks.entries.items():
        _expect(document, ("hooks", event), list)
        document = _put(_remove_from(document, event, keep=1), event, entry)
    return document


def remove_entries(document: Document, hooks: HookFile, before: Document) -> Document:
    """Take out our entries, and whatever only served to hold them, unless the file had it `before`."""
    events = [event for event in document.get(("hooks",), ()) if any(our_entries(document, event))]
    if not events:
        return document
    for event in events:
        document = _prune(_remove_from(document, event, keep=0), ("hooks", event), before)
    document = _prune(document, ("hooks",), before)
    if "hooks" not in document.value:
        for key in (hooks.required.keys() & document.value.keys()) - before.value.keys():
            document = edits.remove(document, (key,))
    return document


def _put(document: Document, event: str, entry: Mapping[str, Any]) -> Document:
    if event not in document.value["hooks"]:
        return edits.append(document, ("hooks",), [entry], event)
    keys = next(our_entries(document, event), None)
    if keys is None:
        return edits.append(document, ("hooks", event), entry)
    wanted = _handlers(entry)[0] if keys[-2] == "hooks" else entry
    if document.get(keys) == wanted:
        return document
    return edits.replace(document, keys, wanted)


def _remove_from(document: Document, event: str, keep: int) -> Document:
    for keys in reversed(list(our_entries(document, event))[keep:]):
        document = edits.remove(document, keys)
    return document


def _prune(document: Document, keys: Keys, before: Document) -> Document:
    if before.get(keys, _ABSENT) is _ABSENT and edits.is_blank(document, document.node(keys)):
        return edits.remove(document, keys)
    return document


def _handlers(entry: Any) -> list[Any]:
    handlers = entry.get("hooks") if isinstance(entry, dict) else None
    return handlers if isinstance(handlers, list) else [entry]


def _is_ours(handler: Any) -> bool:
    return bool(our_commands(handler))


def _expect(document: Document, keys: Keys, kind: type) -> None:
    if not isinstance(document.get(keys, kind()), kind):
        what = f'"{keys[-1]}"' if keys else "the top level"
        expected = "an object" if kind is dict else "a list"
        document.refuse(document.node(keys).start_byte, f"{what} should be {expected}")
