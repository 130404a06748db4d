"""This installation: its version, and the name that people and agents run it by."""

from functools import cache


@cache
def installed_version() -> str:
    # Slow to load, and most hooks need neither of these.
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("dejavu-core")
    except PackageNotFoundError:
        return version("dejavu-all")


@cache
def program_name() -> str:
    """`dejavu`, or `dejavu-<host>` when only host packages are installed."""
    from importlib.metadata import entry_points

    scripts = entry_points(group="console_scripts")
    return min((script.name for script in scripts if script.value == "dejavu.cli:main"), default="dejavu")
