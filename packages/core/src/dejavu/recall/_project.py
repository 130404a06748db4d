"""Reading from a project that may have been cloned from anyone."""

import errno
import os
import stat

StrPath = str | os.PathLike[str]

_LONGEST_PATH = 1024


def project_of(memory_root: StrPath) -> str:
    """The folder that record paths start from."""
    return os.path.dirname(os.path.abspath(memory_root))


def stays_inside(project: StrPath, path: str) -> bool:
    """Whether `path`, taken from `project`, ends inside it however an agent's tools read it. It need not exist."""
    slashed = path.replace("\\", "/")
    if len(path) > _LONGEST_PATH or _starts_elsewhere(slashed):
        return False
    # Some tools fold `..` away before links are followed, and the system does so afterwards.
    readings = {path, slashed, os.path.normpath(path), os.path.normpath(slashed)}
    try:
        root = os.path.realpath(project)
        return all(os.path.commonpath([root, _resolve(os.path.join(root, each))]) == root for each in readings)
    except (OSError, ValueError):
        return False


def _starts_elsewhere(path: str) -> bool:
    """A home folder, a variable, a drive or a URL: a plain folder name to the system, but not to an agent."""
    return path.lstrip().startswith(("~", "$", "%")) or (":" in path.partition("/")[0] and not os.path.isabs(path))


def _resolve(path: str) -> str:
    # Only a missing file is forgiven: a lenient realpath also stops following links at a loop or an overlong name.
    try:
        return os.path.realpath(path, strict=True)
    except (FileNotFoundError, NotADirectoryError):
        return os.path.realpath(path)


def read_file(path: StrPath, *, first: int | None = None, last: int | None = None) -> bytes:
    """A file's content, or its `first` or `last` bytes. A pipe or a device could never end, so it is refused."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file", os.fspath(path))
    with open(path, "rb") as stream:
        if last is not None:
            stream.seek(max(0, status.st_size - last))
        return stream.read(first or last)
