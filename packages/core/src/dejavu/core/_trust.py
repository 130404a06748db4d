"""Trust in what came with a repository. It is given to content, so whatever changes needs it again."""

import hashlib
import json
from collections.abc import Iterable

from msgspec import Struct

from dejavu.core._settings import Settings
from dejavu.core._store import Store


class TrustItem(Struct, frozen=True):
    """One entry of a repository's file, as `dejavu trust` shows it.

    Exactly this is trusted, so it must hold all that the entry can say or do. Its wording is part
    of the stored format: a change to it takes back everybody's trust.
    """

    kind: str
    """Such as `gate` or `rule`."""
    title: str
    details: tuple[str, ...] = ()

    @property
    def digest(self) -> bytes:
        return hashlib.sha256(json.dumps([self.kind, self.title, self.details]).encode()).digest()


def is_trusted(store: Store, settings: Settings, project_id: str, item: TrustItem) -> bool:
    return settings.trust_project or store.trusted_content.has(project_id, item.digest)


def accept(store: Store, project_id: str, items: Iterable[TrustItem]) -> None:
    store.trusted_content.add(project_id, (item.digest for item in items))
