"""Installing into OpenCode."""

import json
from collections.abc import Iterator
from pathlib import Path

from dejavu.core import Call
from dejavu.core.hosts import Bridge, Payload, Problem, Target, Wiring
from dejavu.opencode._config import config_files, plugins, user_folder

# Version 2 installs both, so that it can stand beside version 1.
_PROGRAMS = ("opencode", "opencode2")
_LATEST_MAJOR = 2


def wiring(target: Target) -> Wiring:
    user = user_folder(target)
    root = target.project / ".opencode" if target.project else user
    template = Path(__file__).with_name("bridge.js").read_text(encoding="utf-8")
    source = template.replace('["DEJAVU_HOOK_ARGV"]', json.dumps([*target.argv, "--stdio"]))
    return Wiring(
        folder=user,
        programs=_PROGRAMS,
        hooks=Bridge(root / "plugins" / "dejavu.js", source),
        skills=root / "skills",
        command=root / "commands" / "dejavu.md",
        probe=_probe,
        # Earlier ones take every export of a plugin for a function, and stop.
        lowest_version=(1, 2),
        audit=lambda: _audit(target),
        plugin=lambda: _plugin(target),
    )


def _probe(call: Call) -> Payload:
    return {
        "hook": "tool.execute.before",
        "input": {"tool": "bash", "sessionID": call.session, "callID": call.id},
        "output": {"args": {"command": call.subject}},
        "directory": call.cwd,
    }


def _audit(target: Target) -> Iterator[Problem]:
    major, *_ = target.version(_PROGRAMS) or (0,)
    if major > _LATEST_MAJOR:
        detail = f"dejavu's plugin is made for OpenCode 1 and 2, and OpenCode {major} may not load it."
        yield Problem("disabled", detail, "Upgrade dejavu, then install again.")
    if major < 2 and target.env.get("OPENCODE_PURE", "").lower() in ("1", "true"):
        yield Problem("disabled", "OPENCODE_PURE is set, which turns every plugin off.", "Unset it.")
    if major == 1:
        return
    for path, key, plugin in _listed_plugins(target):
        if plugin == "-dejavu":
            yield Problem("disabled", f"{path} turns dejavu off.", f'Remove "{plugin}" from "{key}".')


def _plugin(target: Target) -> str | None:
    for path, key, plugin in _listed_plugins(target):
        is_ours = "dejavu" in plugin or Path(plugin).match("packages/opencode/plugin")
        if is_ours and not plugin.startswith("-"):
            return f'Remove "{plugin}" from "{key}" in {path}'
    return None


def _listed_plugins(target: Target) -> Iterator[tuple[Path, str, str]]:
    for path in config_files(target, [target.project] if target.project else []):
        for key, plugin in plugins(target, path):
            yield path, key, plugin
