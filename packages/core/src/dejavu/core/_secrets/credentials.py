"""The names that say that a value is a password. Which programs take one where is in the catalogue."""

from collections.abc import Iterable

from dejavu.core._catalogue import Entry, entry_for, family, program_name
from dejavu.core._regex import regex
from dejavu.core._secrets.shapes import parts_of
from dejavu.core._shell.tables import names

# These take `user:password`, or `user%password`.
LOGIN_OPTION = regex(r"-[a-zA-Z]{0,4}u|-[Ua]|--(?:user|auth|proxy-user|login)")

_PASSWORD_WORD = regex(
    r"\w*(?:password|passwd|passphrase|passcode|secret|token|apikey|authkey|accesskey|credential)s?"
    r"|(?:db|key|store|ssh|pg|my|root|admin|user|require|src|dest|new|old|bind|deststore|srcstore)?(?:pass|pwd|pw)"
    r"|pass(?:in|out)|pin|psk|otp|pat|creds|masterauth"
)
# `--no-password` and `--ask-pass` take no value.
_SWITCH_WORDS = names("no ask prompt with without show use skip generate reset max min allow print include")
_PRIVATE_FILE = regex(r"(?i)secret|passw|credential|token|auth|vault|local|private|override|\benv\b")
_KEY_KINDS = names("api access secret private auth license account master encryption signing app client admin shared")
_TOPICS = names("login signin auth authenticate unlock vault keychain keyring securestring secretsmanager")


def names_password(name: str) -> bool:
    """Whether an option, a variable or a field is called after a credential: `--storepass`, `DB_PW`, `apiKey`."""
    parts = [part for part in parts_of(name) if not part.isdigit()]
    if not parts or parts[0] in _SWITCH_WORDS or name in ("PWD", "OLDPWD"):
        return False
    *earlier, last = parts
    if last == "key":
        return not _KEY_KINDS.isdisjoint(earlier)
    if last in ("auth", "authorization"):
        return name.lower().startswith(("x-", "authorization", "proxy-"))
    if last in ("value", "string", "text", "plain") and earlier:
        last = earlier[-1]
    return bool(_PASSWORD_WORD.fullmatch(last))


def is_about_credentials(word: str) -> bool:
    """For a program, a subcommand or an operand: `login`, `set-password.sh`, `/prod/db/password`."""
    return any(part in _TOPICS or _PASSWORD_WORD.fullmatch(part) for part in parts_of(word))


def is_private_file(name: str) -> bool:
    """Whether its name says that it holds passwords, or the settings of one machine."""
    return bool(_PRIVATE_FILE.search(name))


def reads_password(words: tuple[str, ...]) -> bool:
    """Whether a command takes a password on its standard input."""
    for index, entry in enumerate(entries_named(words)):
        flags = (word for word in words[index + 1 : index + 4] if word.startswith("-"))
        if "reads-password" in entry.traits or any(_is_among(flag, entry.password_from_input) for flag in flags):
            return True
    return any(is_about_credentials(word) for word in words if " " not in word)


def entries_named(words: Iterable[str]) -> list[Entry]:
    """Any word may be a program, inside one that is not known to run others."""
    return [entry_for(family(program_name(word))) for word in words]


def _is_among(flag: str, flags: frozenset[str]) -> bool:
    return flag in flags or (not flag.startswith("--") and any(f"-{letter}" in flags for letter in flag[1:]))
