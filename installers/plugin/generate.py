"""Write the plugins' manifests, hooks and skills from the hosts' wiring: `python -m installers.plugin.generate`.

A plugin has to bring dejavu's source with it, so wherever a host allows it the plugin's folder is the repository.
"""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from dejavu.core._install.texts import documents
from dejavu.core.hosts import HookFile, Target, Wiring
from dejavu.core.hosts._host import load_host
from installers.bootstrap import CLONE
from installers.plugin.prepare import source_version

_ENVIRONMENT = "${XDG_DATA_HOME:-$HOME/.local/share}/dejavu/venv"
# By its path, since many systems leave that folder off PATH.
_PROGRAM = "~/.local/bin/dejavu"
_SKILLS = "installers/plugin/skills"
_AUTHOR = {"name": "dejavu"}
_SUMMARY = "Remembers the tool calls that keep failing, and stops the agent from repeating them"

# For each host: the folders of its marketplace and its manifest, and the variable that holds the plugin's folder.
_MARKETPLACES = {
    "claude": (".claude-plugin", ".claude-plugin", "CLAUDE_PLUGIN_ROOT"),
    "codex": (".agents/plugins", ".codex-plugin", "PLUGIN_ROOT"),
    "copilot": (".github/plugin", ".github/plugin", "PLUGIN_ROOT"),
    "cursor": (".cursor-plugin", ".cursor-plugin", "CURSOR_PLUGIN_ROOT"),
}


def generated_files() -> dict[Path, str]:
    """Each file's text, by its path in the repository."""
    about = {"name": "dejavu", "version": source_version(), "description": _SUMMARY}
    gemini = Path("packages/gemini/plugin")
    manifests = {
        gemini / "gemini-extension.json": about,
        gemini / "hooks/hooks.json": _hooks("gemini", 'sh "${extensionPath}/prepare.sh"'),
        Path("packages/opencode/plugin/package.json"): about | {"private": True, "type": "module", "main": "index.js"},
    }
    for host, (marketplace, manifest, root) in _MARKETPLACES.items():
        hooks = f"packages/{host}/plugin/hooks.json"
        listing = {"name": "dejavu", "source": "./", "description": _SUMMARY}
        contents = {"hooks": f"./{hooks}", "skills": f"./{_SKILLS}"}
        manifests[Path(marketplace, "marketplace.json")] = {"name": "dejavu", "owner": _AUTHOR, "plugins": [listing]}
        manifests[Path(manifest, "plugin.json")] = about | {"author": _AUTHOR, "license": "MIT"} | contents
        manifests[Path(hooks)] = _hooks(host, f'sh "${root}/installers/plugin/prepare.sh"')
    return (
        {path: json.dumps(content, indent=2) + "\n" for path, content in manifests.items()}
        | _documents("claude", Path(_SKILLS), command=None)
        | _documents("gemini", gemini / "skills", command=gemini / "commands/dejavu.toml")
    )


def _wiring(host: str, command: str) -> Wiring:
    return load_host(host).wiring(Target(home=Path("/"), env={}, project=None, argv=(), sh=command))


def _hook_file(host: str, command: str) -> HookFile:
    hooks = _wiring(host, command).hooks
    assert isinstance(hooks, HookFile)
    return hooks


def _hooks(host: str, prepare: str) -> dict[str, Any]:
    """The installer's hooks, and one more when a session starts."""
    hook = f'"{_ENVIRONMENT}/bin/python" -I -S "{_ENVIRONMENT}/share/dejavu/hook.py" {host}'
    manifest = _hook_file(host, hook).manifest()
    for event, entry in _hook_file(host, prepare).entries.items():
        if event.lower() == "sessionstart":
            manifest["hooks"][event].append(entry)
    return manifest


def _documents(host: str, skills: Path, command: Path | None) -> dict[Path, str]:
    return documents(replace(_wiring(host, ""), skills=skills, command=command), _PROGRAM)


if __name__ == "__main__":
    for name, text in generated_files().items():
        (CLONE / name).parent.mkdir(parents=True, exist_ok=True)
        (CLONE / name).write_text(text, encoding="utf-8", newline="\n")
