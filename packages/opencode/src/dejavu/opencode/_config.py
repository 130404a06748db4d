"""OpenCode's own settings, in the forms of both versions."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from dejavu.core.hosts import Target, json_object


def user_folder(target: Target) -> Path:
    default = target.folder("XDG_CONFIG_HOME", target.home / ".config") / "opencode"
    return target.folder("OPENCODE_CONFIG_DIR", default)


def config_files(target: Target, folders: Iterable[Path]) -> list[Path]:
    """The user's files, and those in these folders of a project. They need not exist."""
    places = [user_folder(target)]
    for folder in folders:
        places += [folder, folder / ".opencode"]
    return [place / name for place in places for name in ("opencode.json", "opencode.jsonc")]


def plugins(target: Target, path: Path) -> Iterator[tuple[str, str]]:
    """Each plugin that a file lists, after the key that it is under."""
    for key in ("plugin", "plugins"):
        entries = target.setting(path, key)
        for entry in entries if isinstance(entries, list) else ():
            match entry:
                case str(plugin) | [str(plugin), *_] | {"package": str(plugin)}:
                    yield key, plugin


def mcp_servers(target: Target, cwd: str) -> list[str]:
    """The names of the MCP servers that are set up for a session in this folder."""
    names: list[str] = []
    for path in config_files(target, [Path(cwd), *Path(cwd).parents]):
        table = json_object(target.setting(path, "mcp"))
        names += json_object(table.get("servers", table))
    return names
