"""What git sees of a project's `.dejavu` folder."""

from pathlib import Path

from dejavu.core._files import write_atomically
from dejavu.core._project.git import listed_by_git

IGNORE_FILE = ".gitignore"

_PRIVATE = b"# Private until shared. See `dejavu share --help`.\n*\n!rules.toml\n!programs/\n!programs/*.toml\n"
_SHOW_RULES = b"!rules.toml"
_SHOW_PROGRAMS = (b"!programs/", b"!programs/*.toml")
_SHOW_GATES = b"!gates.json"
_MOST_BYTES = 64 * 1024


def is_shared(file: Path) -> bool:
    """Whether git tracks this `gates.json`, or is meant to."""
    lines = _ignore_lines(file.parent)
    return not lines or _SHOW_GATES in lines or _is_tracked(file)


def is_marked_private(folder: Path) -> bool:
    lines = _ignore_lines(folder)
    return bool(lines) and _SHOW_GATES not in lines


def keep_private(folder: Path) -> None:
    """Hide all but the rules and the programs from git, unless the folder says otherwise already."""
    if not (folder / IGNORE_FILE).exists():
        write_atomically(folder / IGNORE_FILE, _PRIVATE)


def show_rules(folder: Path) -> None:
    """Let git see `rules.toml`. For commands only, since this may change a tracked file."""
    if _ignore_lines(folder):
        _add_lines(folder, [_SHOW_RULES])


def show_programs(folder: Path) -> None:
    """Let git see `programs`. For commands only, as `show_rules` is."""
    if _ignore_lines(folder) and not folder.is_symlink():
        _add_lines(folder, [*_SHOW_PROGRAMS])


def show_gates(folder: Path) -> None:
    """Let git see `gates.json`, with the rules, the programs and the file that says so."""
    if _PRIVATE.startswith(_read(folder / IGNORE_FILE)):
        write_atomically(folder / IGNORE_FILE, b"*\n")
    _add_lines(folder, [b"!.gitignore", _SHOW_GATES, _SHOW_RULES, *_SHOW_PROGRAMS])


def _add_lines(folder: Path, wanted: list[bytes]) -> None:
    present = _ignore_lines(folder)
    if missing := [line for line in wanted if line not in present]:
        content = _read(folder / IGNORE_FILE)
        ending = b"\r\n" if b"\r\n" in content else b"\n"
        write_atomically(folder / IGNORE_FILE, ending.join([*content.splitlines(), *missing, b""]))


def _ignore_lines(folder: Path) -> list[bytes]:
    return _read(folder / IGNORE_FILE).split()


def _read(path: Path) -> bytes:
    """Only a plain file is read. Git does not follow a link here either."""
    if path.is_symlink() or not path.is_file():
        return b""
    with path.open("rb") as stream:
        return stream.read(_MOST_BYTES)


def _is_tracked(file: Path) -> bool:
    """Asks git, which a hook does only when the file has changed or is about to. Without an answer, it is not."""
    return bool(listed_by_git(file.parents[1], "--", f"{file.parent.name}/{file.name}"))
