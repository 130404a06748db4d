"""Something that this user may not run, read, write or reach."""

from dejavu.core._causes.blame import mentioning, only, speakers, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import shown
from dejavu.core._causes.wording import QUOTE, matches

_REFUSED = r"(?:Permission denied|Operation not permitted|Read-only file system)"
_PATH_WORDINGS = (
    r":\d+: (?:permission denied|operation not permitted): (?P<path>.+)",  # zsh
    rf"{_REFUSED}: '(?P<path>[^']+)'",  # Python
    r"E(?:ACCES|PERM): [\w ]+, \w+ '(?P<path>[^']+)'",  # Node
    r"Access to the path '(?P<path>[^']+)' is denied",  # PowerShell, .NET
    rf"(?i)\s{QUOTE}(?P<path>[^\s'\"\u2018\u2019]+){QUOTE}(?: for \w+)?(?::| \() ?{_REFUSED}(?! \(publickey)",
)
_ACCESS = {
    r"Permission denied \(publickey": (
        "ssh key",
        "No ssh key is accepted there. Ask the user to load one; trying again will not help.",
    ),
    r"permission denied while trying to connect to the [Dd]ocker": (
        "docker socket",
        "This user may not use the Docker daemon. Ask the user for access, or do without containers.",
    ),
    r"sudo: (?:a (?:terminal|password) is required|no tty present)": (
        "sudo",
        "`sudo` needs a password here. Do without it, or ask the user to run the command.",
    ),
    r"cannot be loaded because running scripts is disabled": (
        "PowerShell scripts",
        "The execution policy forbids .ps1 scripts. Call the `.cmd` or `.exe` of the same name.",
    ),
}


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, tuple(_ACCESS)):
        if askers := speakers(failure):
            subject, advice = _ACCESS[match.re.pattern]
            return Diagnosis(CAUSE.name, subject, match.string, advice, True, only(askers))
    for match in matches(failure, _PATH_WORDINGS):
        path, subject = match["path"], shown(match["path"])
        if blamed := next((step for step in steps(failure) if path in step.written[:1]), None):
            advice = f"`{subject}` is not executable. Run it through its interpreter, or `chmod +x` it."
            return Diagnosis(CAUSE.name, subject, match.string, advice, False, blamed, word=path, in_line=True)
        if users := mentioning(failure, path) or speakers(failure):
            return Diagnosis(CAUSE.name, subject, match.string, blamed=only(users))
    return None


CAUSE = Cause("permission", _recognise, lacks="permission")
