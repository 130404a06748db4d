"""The names, options and programs that say that a value is a password."""

import re

from dejavu.core._regex import regex
from dejavu.core._secrets.shapes import parts_of
from dejavu.core._shell.tables import names, options

# Options whose name does not give them away. A program is known here also inside `docker exec` or `ssh`.
PASSWORD_OPTIONS = options({
    "mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|mongostat|twine|sshpass|cqlsh|cypher-shell": "-p",
    "useradd|usermod|xfreerdp|rdesktop|ncftp|ncftpput|ncftpget|jarsigner|signtool|nuget": "-p /p",
    "ldapadd|ldapmodify|ldapsearch|ldapdelete|ldapwhoami|ldapcompare|ldapmodrdn": "-w",
    "ldappasswd|slappasswd": "-w -s -a",
    "redis-cli|valkey-cli|keydb-cli|redis-benchmark": "-a",
    "sqlcmd|bcp|osql|isql|tsql|zip|unzip|ipmitool|mosquitto_pub|mosquitto_sub": "-P",
    "security": "-p -w -P",
    "ssh-keygen": "-N -P",
    "openssl": "-k -K",
    "snmpget|snmpwalk|snmpset": "-c -A -X",
    "dotnet": "-k",
    "curl": "-b --cookie",
})  # fmt: skip
# These take the password only when it is joined to the option: `-pVALUE`.
JOINED_PASSWORD = names("mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb mariadb-dump 7z 7za 7zz rar unrar")
# These take `user:password`, or `user%password`.
LOGIN_OPTION = regex(r"-[a-zA-Z]{0,4}u|-[Ua]|--(?:user|auth|proxy-user|login)")
# The options that bring the value, in a command that is about a credential.
VALUE_OPTIONS = names("-p -P -w -b --body --value --string --data --plaintext --from-literal")
# The last operand is the password.
ENDS_WITH_PASSWORD = names("htpasswd mkpasswd wpa_passphrase mosquitto_passwd add_user change_password")
_READS_PASSWORD = names("chpasswd passwd smbpasswd htpasswd kinit cryptsetup vncpasswd su sshpass gpg openconnect")

_PASSWORD_WORD = regex(
    r"\w*(?:password|passwd|passphrase|passcode|secret|token|apikey|authkey|accesskey|credential)s?"
    r"|(?:db|key|store|ssh|pg|my|root|admin|user|require|src|dest|new|old|bind|deststore|srcstore)?(?:pass|pwd|pw)"
    r"|pass(?:in|out)|pin|psk|otp|pat|creds|masterauth"
)
# `--no-password` and `--ask-pass` take no value.
_SWITCH_WORDS = names("no ask prompt with without show use skip generate reset max min allow print include")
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


def reads_password(words: tuple[str, ...]) -> bool:
    """Whether a command takes a password on its standard input."""
    if not _READS_PASSWORD.isdisjoint(words):
        return True
    if words[0] == "sudo" and any(re.fullmatch(r"-[a-zA-Z]*S[a-zA-Z]*|--stdin", word) for word in words[1:4]):
        return True
    return any(is_about_credentials(word) for word in words if " " not in word)
