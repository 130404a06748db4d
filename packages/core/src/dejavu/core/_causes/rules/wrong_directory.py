"""A command run from the wrong folder."""

from dejavu.core._causes.blame import only, running, speakers, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import is_absolute, tidy
from dejavu.core._causes.wording import matches

_CD = (
    r"\bcd: (?P<path>.+): No such file or directory",  # bash
    r"\bcd:(?:\d+:)? no such file or directory: (?P<path>.+)",  # zsh
    r"\bcd: can't cd to (?P<path>.+)",  # dash
    r"^cd: The directory '(?P<path>.+)' does not exist",  # fish
    r"^(?:Set-Location|cd) ?: Cannot find path '(?P<path>[^']+)'",  # PowerShell
)
# What the tool looked for, and the programs that say so.
_MARKERS = {
    r"(?i)not a git repository": (".git", ("git", "gh")),
    r"ENOENT.*open '.*package\.json'|ERR_PNPM_NO_(?:PKG|IMPORTER)_MANIFEST|(?:n't|not) find a package\.json": (
        "package.json",
        ("npm", "pnpm", "yarn", "bun"),
    ),
    r"could not find `Cargo\.toml`": ("Cargo.toml", ("cargo",)),
    r"go\.mod file not found|cannot find main module|does not contain main module": ("go.mod", ("go",)),
    r"no makefile found": ("Makefile", ("make",)),
    r"No `pyproject\.toml` found|could not find a pyproject\.toml|nor 'pyproject\.toml' found": (
        "pyproject.toml",
        ("uv", "poetry", "pip", "pip3"),
    ),
    r"there is no POM in this directory": ("pom.xml", ("mvn", "mvnw")),
    r"does not contain a Gradle build": ("settings.gradle", ("gradle", "gradlew")),
    r"no configuration file provided: not found": ("compose.yaml", ("docker", "docker-compose")),
    r"Could not locate Gemfile": ("Gemfile", ("bundle",)),
    r"No Rakefile found": ("Rakefile", ("rake",)),
    r"^CMake Error: .* does not appear to contain CMakeLists\.txt": ("CMakeLists.txt", ("cmake",)),
    r"error MSB1003": ("project file", ("dotnet",)),
}


def _recognise(failure: Failure) -> Diagnosis | None:
    return _failed_cd(failure) or _no_project(failure)


def _failed_cd(failure: Failure) -> Diagnosis | None:
    moves = [step for step in steps(failure) if step.usage.has("moves")]
    for match in matches(failure, _CD):
        path = tidy(match["path"])
        for move in moves:
            target = tidy(move.words[-1])
            if path.endswith(target) and not is_absolute(target):
                advice = (
                    "The shell may not be where you think: an earlier `cd` can last from call to call."
                    " Check `pwd`, or give `cd` an absolute path."
                )
                return Diagnosis(CAUSE.name, "cd to a relative path", match.string, advice, True, move, target, True)
    return None


def _no_project(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, tuple(_MARKERS)):
        marker, programs = _MARKERS[match.re.pattern]
        askers = running(failure, *programs)
        # A lone `git show` that fails says so first. Further down, it is printing somebody's text.
        is_shown = failure.script and list(failure.script.main) == askers[:1] and match.string != failure.lines[0]
        is_quoted = '"' in match.string[: match.start()]
        if not is_quoted and (speakers(failure) or (askers and not is_shown)):
            blamed = only(askers or speakers(failure))
            return Diagnosis(
                CAUSE.name,
                f"no {marker}",
                match.string,
                blamed=blamed,
                in_line=bool(askers),
                needs_path=marker if "." in marker or marker.istitle() else None,
            )
    return None


CAUSE = Cause("wrong-directory", _recognise, lacks="folder")
