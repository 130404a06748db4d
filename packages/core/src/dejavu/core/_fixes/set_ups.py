"""The commands that put a toolchain on the shell's PATH, and do nothing else."""

import re

from dejavu.core._shell import Step

_HOME = r"(?:~|\$HOME|/(?:home|Users)/[\w.-]+|/root)"
_PATH = r"(?:[\w./~@+-]|\$HOME|\$PWD|\$\((?:go env GOPATH|pwd|brew --prefix[ \w@.]*)\))+"
_VERSION = r"[\w.*/@+-]+"
_SCRIPTS = (
    r"(?:[\w./~-]*/)?(?:\.?venv[\w.-]*|\.?env|\.virtualenvs/[\w.-]+|(?:ana|mini)conda3?)/(?:bin|Scripts)/activate",
    rf"(?:{_HOME}/\.nvm|\$NVM_DIR)/nvm\.sh",
    rf"{_HOME}/\.(?:cargo/env|local/bin/env|sdkman/bin/sdkman-init\.sh|asdf/asdf\.sh|rvm/scripts/rvm)",
    r"[\w./~$-]+/etc/profile\.d/conda\.sh",
)
_SET_UPS = (
    rf"""(?:source|\.) (?P<quote>"?)(?:{"|".join(_SCRIPTS)})(?P=quote)""",
    r"(?:& |\. )?(?:\.\\)?\.?venv\\Scripts\\[Aa]ctivate(?:\.ps1)?",
    rf"(?:nvm|fnm|rvm) use(?: {_VERSION}| --lts)?(?: --silent)?",
    rf"(?:(?:pyenv|rbenv) shell|chruby|sdk use \w+|(?:conda|mamba|micromamba) activate) {_VERSION}|sdk env",
    r'''eval "\$\((?:fnm env|mise activate \w+(?: --shims)?|(?:py|rb)env init -(?: \w+)?|conda shell\.\w+ hook)\)"''',
    rf"""export (?:NVM_DIR|JAVA_HOME|GOROOT)="?(?:{_PATH}|\$\(/usr/libexec/java_home -v ?[\d.]+\))"?""",
    rf"""export PATH="?(?:(?:{_PATH}|\$JAVA_HOME)/(?:\.?bin|shims):\$PATH|\$PATH:{_PATH}/bin)"?""",
)
_SET_UP = re.compile(rf"(?:{'|'.join(_SET_UPS)})(?: 2?> ?/dev/null)?(?: 2>&1)?")


def is_toolchain_set_up(command: str) -> bool:
    return bool(_SET_UP.fullmatch(command))


def sets_up_toolchain(step: Step) -> bool:
    return is_toolchain_set_up(step.source)
