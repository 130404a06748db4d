"""Encrypts a text under a name that the store does not hold, such as a session's id."""

import hashlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nacl.secret import SecretBox


def encrypt(name: str, text: str) -> bytes:
    return bytes(_box(name).encrypt(text.encode()))


def decrypt(name: str, stored: bytes) -> str | None:
    """A text that was damaged, or was written with another cipher, is as good as expired."""
    from nacl.exceptions import CryptoError

    try:
        return _box(name).decrypt(stored).decode()
    except CryptoError:
        return None


def _box(name: str) -> "SecretBox":
    from nacl.secret import SecretBox  # Slow to load, and the usual call has no use for it.

    return SecretBox(hashlib.blake2b(name.encode(errors="replace"), digest_size=SecretBox.KEY_SIZE).digest())
