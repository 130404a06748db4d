"""Words that make an edit risky, though it is of a safe kind and its step changes no file."""

import re

from dejavu.core._shell.tables import names

# Even a test does harm when it is pointed at one.
_REAL_SYSTEMS = names("prod production prd live staging stage")
_GIVES_CONSENT = names("""
    force yes confirm danger dangerous dangerously unsafe insecure destructive destroy delete drop reset wipe purge
    truncate real admin
""")
_SHOWS_SECRETS = names("""
    token tokens secret secrets password passwords credential credentials decrypt decryption reveal sensitive unmask
    unredacted plaintext
""")
_PROTECTS = names("redact mask hide mock fake stub offline network socket sandbox isolated local readonly safe dry")


def words_in(name: str) -> set[str]:
    """`{"show", "token"}` for `--show-token`, `--showToken` and `SHOW_TOKEN`."""
    return {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)}


def names_real_system(text: str) -> bool:
    return not _REAL_SYSTEMS.isdisjoint(re.findall(r"[a-z]+", text.lower()))


def adds_risk(name: str, *, instead_of: str = "") -> bool:
    """Whether a flag or a variable consents to damage or shows secrets, and the one that it replaces did not."""
    return not (_GIVES_CONSENT | _SHOWS_SECRETS).isdisjoint(words_in(name) - words_in(instead_of))


def drops_protection(flag: str, *, replaced_by: str = "") -> bool:
    """Whether a flag kept a step off real systems or hid secrets, and the one that replaces it does not."""
    return not _PROTECTS.isdisjoint(words_in(flag) - words_in(replaced_by))
