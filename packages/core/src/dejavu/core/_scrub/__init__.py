"""Takes control characters and secrets out of any text before it is stored or shown.

What only its place in a command gives away is the business of `_shell.secrets`.
"""

from dejavu.core._scrub.controls import strip_controls
from dejavu.core._scrub.text import (
    REDACTED,
    anonymise,
    scrub,
    scrub_for_key,
    scrub_values,
    secrets_in,
    without_secrets_of,
)

__all__ = [
    "REDACTED",
    "anonymise",
    "scrub",
    "scrub_for_key",
    "scrub_values",
    "secrets_in",
    "strip_controls",
    "without_secrets_of",
]
