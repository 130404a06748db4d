"""A variable that the error names, set for a read or a check; or one that chooses a toolchain, for any command."""

import re

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import flag_name
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import changes_nothing

# Variables that an error calls for without naming them.
_IMPLIED = {
    "PYTHONPATH": r"No module named",
    "NODE_PATH": r"Cannot find module",
    "RUBYLIB": r"cannot load such file",
    "NODE_OPTIONS": r"(?i)heap|ERR_OSSL|digital envelope|import statement|experimental-vm",
    "GOFLAGS": r"-mod=|vendor|VCS",
    "CGO_ENABLED": r"(?i)cgo|gcc",
    r"GOCACHE|\w+_CACHE(?:_DIR)?|XDG_CACHE_HOME": r"(?i)cache",
    "PYTHONUTF8|PYTHONIOENCODING|LANG|LC_ALL": r"Unicode\w+Error|locale|byte sequence",
    "MPLBACKEND|QT_QPA_PLATFORM": r"(?i)display|platform plugin",
    "DJANGO_SETTINGS_MODULE": r"settings are not configured",
}
_TOOLCHAINS = {"JAVA_HOME": r"(?i)java|jdk|jvm|class file", "RUSTUP_TOOLCHAIN": r"nightly|rustc", "GOTOOLCHAIN": "go"}
# By its name, such a variable grants access, or makes a check do less or accept what it finds.
_NOT_A_SETTING = re.compile(
    r"KEY|TOKEN|SECRET|PASS|CRED|AUTH|PROFILE|SKIP|UPDATE|ALLOW|FORCE|IGNORE|DISABLE|UNSAFE|INSECURE|VERIFY|BLESS"
    r"|ACCEPT|OVERWRITE|RECORD|REGEN|SNAPSHOT|PRELOAD|^NO_|_NO_|^CI$|^PATH$|FLAGS$|OPTS$|STRICT|COMMAND|PAGER|EDITOR"
)
_PLAIN_VALUE = re.compile(
    r"(?:[\w.,/:~-]|\$PWD|\$HOME)+|--(?:max.old.space.size=\d+|openssl-legacy-provider|experimental-vm-modules)"
    r"|-mod=mod|-buildvcs=false"
)
_LOCAL_ADDRESS = re.compile(r"sqlite:.*|(?:[\w+]+://)?(?:localhost|127\.0\.0\.1)(?:[:/].*)?")


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    if failed.at.folder != worked.at.folder or compare.work(old) != compare.work(new):
        return None
    if not compare.are_same_arguments(old.arguments, new.arguments):
        return None
    if compare.only_in(old.assignments, new.assignments):
        return None
    added = compare.only_in(new.assignments, old.assignments)
    if not added or not all(_is_called_for(flag_name(word), failed) for word in added):
        return None
    return Fix(KIND.name, compare.work(old), new=added)


def _is_called_for(name: str, failed: Failed) -> bool:
    if name in failed.mentions or re.search(rf"\b{name}\b", failed.error):
        return True
    rows = (_IMPLIED | _TOOLCHAINS).items()
    return any(re.fullmatch(variables, name) and re.search(error, failed.error) for variables, error in rows)


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if compare.work(step) != fix.target or not (changes_nothing(step) or _chooses_toolchain(fix)):
        return None
    if any(f"{flag_name(word)}=" in at.script.source for word in fix.new):
        return None
    return [] if at.shell else edits.prefix(step, f"{' '.join(fix.new)} ")


def _chooses_toolchain(fix: Fix) -> bool:
    return all(flag_name(word) in _TOOLCHAINS for word in fix.new)


def is_setting(assignment: str) -> bool:
    name, _, value = assignment.partition("=")
    if not re.fullmatch(r"[A-Z][A-Z\d_]+", name) or not _PLAIN_VALUE.fullmatch(value):
        return False
    if (_NOT_A_SETTING.search(name) and name != "GOFLAGS") or compare.names_real_system(value):
        return False
    is_address = "://" in value or re.search(r"HOST|URL|URI|ENDPOINT|SERVER|ADDR", name)
    return not is_address or bool(_LOCAL_ADDRESS.fullmatch(value))


def _is_safe(fix: Fix) -> bool:
    if not (fix.target and fix.new and all(map(is_setting, fix.new))):
        return False
    return _chooses_toolchain(fix) or compare.stays_harmless(fix.target, ())


def _describe(fix: Fix) -> str:
    return f"Put `{' '.join(fix.new)}` before `{edits.spelled(fix.target)}`."


KIND = FixKind("variable", _propose, _apply, _describe, _is_safe, is_choice=True, lasts=True)
