"""Which variables are safe to teach, in a fix or in a recipe."""

import re

from dejavu.core._fixes.risks import adds_risk, names_real_system, words_in
from dejavu.core._shell.tables import names

# By its name, such a variable grants access, or makes a check do less or accept what it finds.
_NOT_A_SETTING = re.compile(
    r"KEY|TOKEN|SECRET|PASS|CRED|AUTH|PROFILE|SKIP|UPDATE|ALLOW|FORCE|IGNORE|DISABLE|UNSAFE|INSECURE|VERIFY|BLESS"
    r"|ACCEPT|OVERWRITE|RECORD|REGEN|SNAPSHOT|PRELOAD|^NO_|_NO_|^CI$|^PATH$|FLAGS$|OPTS$|STRICT|COMMAND|PAGER|EDITOR"
)
_PLAIN_VALUE = re.compile(
    r"(?:[\w.,/:~-]|\$PWD|\$HOME)+|--(?:max.old.space.size=\d+|openssl-legacy-provider|experimental-vm-modules)"
    r"|-mod=mod|-buildvcs=false"
)
# Any plain value of these says only how to build or run.
_OF_A_TOOLCHAIN = re.compile(
    r"PYTHON(?:UTF8|SAFEPATH|NOUSERSITE|DEVMODE|HASHSEED)|VIRTUAL_ENV|UV_PROJECT\w*|TS_NODE_PROJECT|NX_DAEMON"
    r"|GO(?:FLAGS|111MODULE|WORK|MAXPROCS)|CGO_ENABLED|RUSTC_BOOTSTRAP|RUST_MIN_STACK|CARGO_(?:INCREMENTAL|\w*TARGET\w*)"
    r"|DOTNET_SYSTEM_GLOBALIZATION_INVARIANT|DOCKER_BUILDKIT|MACOSX_DEPLOYMENT_TARGET|\w*(?:THREADS|JOBS|WORKERS|SEED)"
)
_LOCAL_ADDRESS = re.compile(r"sqlite:.*|(?:[\w+]+://)?(?:localhost|127\.0\.0\.1)(?:[:/].*)?")
_ON, _OFF = names("1 true yes y on"), names("0 false no n off")
_CHOOSES_SYSTEM = names("""
    env environment mode stage stack db database pgdatabase schema bucket account tenant org project subscription
    workspace cluster context namespace kubeconfig target
""")
_FOR_DEVELOPMENT = names("""
    test tests testing unittest dev development debug local offline headless mock mocks fake stub dummy fixtures
    sqlite memory tmp
""")
_WHOLE_FOLDERS = names("/ ~ ~/ $HOME $HOME/")


def is_setting(assignment: str) -> bool:
    """Whether `NAME=value` only says how a check is to run, and neither consents to damage nor picks a real system."""
    name, _, value = assignment.partition("=")
    if not re.fullmatch(r"[A-Z][A-Z\d_]+", name) or not _PLAIN_VALUE.fullmatch(value):
        return False
    if (_NOT_A_SETTING.search(name) and name != "GOFLAGS") or adds_risk(name) or names_real_system(assignment):
        return False
    if "://" in value or re.search(r"HOST|URL|URI|ENDPOINT|SERVER|ADDR", name):
        return bool(_LOCAL_ADDRESS.fullmatch(value))
    if _OF_A_TOOLCHAIN.fullmatch(name):
        return True
    # An error that asks for a switch is usually a safeguard, which a person has to lift.
    if value.lower() in _ON | _OFF:
        return value.lower() in _ON and not _FOR_DEVELOPMENT.isdisjoint(words_in(name))
    if not _CHOOSES_SYSTEM.isdisjoint(words_in(name)):
        return not _FOR_DEVELOPMENT.isdisjoint(words_in(value))
    return value not in _WHOLE_FOLDERS
