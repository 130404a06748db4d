"""This installation: its version, and the name that people and agents run it by."""

from functools import cache
from importlib.metadata import PackageNotFoundError, entry_points, version


@cache
def installed_version() -> str:
    try:
        return version("dejavu-core")
    except PackageNotFoundError:
        return version("dejavu-all")


@cache
def program_name() -> str:
    """`dejavu`, or `dejavu-<host>` when only host packages are installed."""
    scripts = entry_points(group="console_scripts")
    return min((script.name for script in scripts if script.value == "dejavu.cli:main"), default="dejavu")
