"""What must never be offered as a fix, however well it worked."""

import re
from collections.abc import Iterable

from dejavu.core._causes.names import is_absolute
from dejavu.core._shell import Step

_RECKLESS = re.compile(
    r"""(?x)
    sudo | doas | su | pkexec | rm | rmdir | del | unlink | shred | (?i:remove-item|-force) | p?kill(?:all)?
  | (?:[\w:-]*[:_-])?(?:force|hard|delete|remove|prune|purge|clean|uninstall|overwrite|reset|drop|destroy|wipe|discard
        |truncate|mirror|volumes|abort|insecure|unsafe|dangerously|privileged|admin|auto-approve)(?:[:_=-].*)?
  | theirs | ours | --?[\w-]*(?:ssl|tls|verify|lock|check)[\w-]*=(?i:false|no|0)
  | --(?:no-verify|no-check|no-gpg|no-sandbox|break-system|ignore-errors|skip|allow-root|trusted-host|accept-data).*
  | \+[\w/]+(?::[\w/]+)? | (?:HUSKY|LEFTHOOK|SKIP|\w*(?:FORCE|NO_VERIFY|UNAUTHORIZED|BREAK_SYSTEM)\w*)=.*
    """
)
_RECKLESS_LETTERS = {"git": "fBCDdMn", "curl": "k", "rm": "rR"}
_F_NAMES_A_FILE = frozenset({"make", "kubectl", "helm", "tar", "awk", "stat", "psql", "mvn", "docker-compose"})
# With these a command succeeds by not doing its job.
_EVASIVE = re.compile(
    r"-[hV]|help|--(?:help|version|if-present|list|exit-zero|check|status)|(?i:-*(?:dry[_-]?run|what-?if)(?:=.*)?)"
)
# These only make it say more, so a success with one is a coincidence.
_TALKATIVE = re.compile(r"-v+|--(?:verbose|debug)|(?:DEBUG|VERBOSE)=.*")


def is_evasive(word: str) -> bool:
    return bool(_EVASIVE.fullmatch(word))


def may_offer(added: Iterable[str], step: Step) -> bool:
    """Whether these words of `command` are free of force, deletion, privilege, evasion and this machine's paths."""
    names_file = step.program in _F_NAMES_A_FILE or "compose" in step.subcommand
    letters = _RECKLESS_LETTERS.get(step.program, "" if names_file else "f")
    return not any(
        _RECKLESS.fullmatch(word)
        or is_evasive(word)
        or _TALKATIVE.fullmatch(word)
        or (re.fullmatch(r"-[A-Za-z]{1,4}", word) and not set(letters).isdisjoint(word))
        or any(is_absolute(part) for part in word.split("=", 1))
        or "\n" in word
        for word in added
    )
