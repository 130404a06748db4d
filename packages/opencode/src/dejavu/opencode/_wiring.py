"""Installing into OpenCode."""

import json
from pathlib import Path

from dejavu.core import Call
from dejavu.core.hosts import Bridge, Payload, Target, Wiring


def wiring(target: Target) -> Wiring:
    default = target.folder("XDG_CONFIG_HOME", target.home / ".config") / "opencode"
    user = target.folder("OPENCODE_CONFIG_DIR", default)
    root = target.project / ".opencode" if target.project else user
    template = Path(__file__).with_name("bridge.js").read_text(encoding="utf-8")
    source = template.replace('["DEJAVU_HOOK_ARGV"]', json.dumps([*target.argv, "--stdio"]))
    return Wiring(
        folder=user,
        programs=["opencode"],
        hooks=Bridge(root / "plugins" / "dejavu.js", source),
        skills=root / "skills",
        command=root / "commands" / "dejavu.md",
        probe=_probe,
        plugin=lambda: _plugin(target, {user, root, target.project or user}),
    )


def _probe(call: Call) -> Payload:
    return {
        "hook": "tool.execute.before",
        "input": {"tool": "bash", "sessionID": call.session, "callID": call.id},
        "output": {"args": {"command": call.subject}},
        "directory": call.cwd,
    }


def _plugin(target: Target, folders: set[Path]) -> str | None:
    for path in sorted(folder / name for folder in folders for name in ("opencode.json", "opencode.jsonc")):
        for plugin in target.names(path, "plugin"):
            if "dejavu" in plugin or Path(plugin).match("packages/opencode/plugin"):
                return f'Remove "{plugin}" from "plugin" in {path}'
    return None
