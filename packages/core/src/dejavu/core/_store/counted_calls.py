"""Which calls have been read from the hosts' own records, by `learn` or by a hook, so that none counts twice."""

import hashlib
import sqlite3

from dejavu.core._model.calls import Call

MAX_CALLS = 1_000_000


class CountedCalls:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def enter(self, call: Call, at: float) -> bool:
        """True unless the call has been entered before."""
        # A session's calls get neighbouring numbers, so that a batch of them writes one page and not one each.
        digest = _digest(call.session, 3) + _digest((call.session, call.id, call.tool, call.subject), 5)
        number = int.from_bytes(digest, signed=True)
        return self._db.execute("INSERT OR IGNORE INTO ledger VALUES (?, ?)", (number, int(at))).rowcount > 0

    def prune(self) -> float:
        """Keep to the cap. Returns the time before which an entry may have been dropped."""
        row = self._db.execute("SELECT at FROM ledger ORDER BY at DESC LIMIT 1 OFFSET ?", (MAX_CALLS - 1,)).fetchone()
        horizon: float = row[0] if row else 0
        self._db.execute("DELETE FROM ledger WHERE at < ?", (horizon,))
        return horizon


def _digest(value: object, size: int) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=size).digest()
