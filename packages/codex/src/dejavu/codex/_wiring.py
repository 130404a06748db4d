"""Installing into Codex CLI."""

import hashlib
import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path

from dejavu.core import Call
from dejavu.core.hosts import HookFile, Payload, Problem, Target, Wiring

_MATCHERS = {
    "SessionStart": None,
    "SubagentStart": None,
    "UserPromptSubmit": None,
    # A patch that fails has no later event, so it is only found by having seen it start.
    # MCP calls are read from the rollout file, since a wider matcher would cost an entry its approval.
    "PreToolUse": "Bash|apply_patch",
    "PostToolUse": "Bash|apply_patch",
    "SessionEnd": None,
}
_SYSTEM_FOLDER = Path("/etc/codex")


def wiring(target: Target) -> Wiring:
    user = target.folder("CODEX_HOME", target.home / ".codex")
    root = target.project / ".codex" if target.project else user
    hooks = HookFile(root / "hooks.json", {event: _entry(target, event) for event in _MATCHERS}, gate="PreToolUse")
    config = user / "config.toml"
    return Wiring(
        folder=user,
        programs=["codex"],
        hooks=hooks,
        skills=root / "skills",
        command=None,
        probe=_probe,
        # Earlier ones run no hooks by default.
        lowest_version=(0, 124),
        audit=lambda: _audit(target, hooks, config),
        plugin=lambda: next((f"Run `codex plugin remove {name}`" for name in _plugins(target, config)), None),
        advice=["Trust this folder when Codex asks, or it skips these hooks."] if target.project else [],
    )


def _entry(target: Target, event: str) -> Payload:
    """Approval is tied to an entry's content, so a change here switches dejavu off for everyone who upgrades."""
    # Codex allows the end of a session three seconds at most.
    handler = {"type": "command", "command": target.command(), "timeout": 3 if event == "SessionEnd" else 10}
    if windows_command := target.windows_command():
        handler["commandWindows"] = windows_command
    matcher = _MATCHERS[event]
    return {"matcher": matcher, "hooks": [handler]} if matcher else {"hooks": [handler]}


def _probe(call: Call) -> Payload:
    return {
        "hook_event_name": "PreToolUse",
        "session_id": call.session,
        "turn_id": call.id,
        "transcript_path": None,
        "cwd": call.cwd,
        "tool_name": "Bash",
        "tool_input": {"command": call.subject},
        "tool_use_id": call.id,
    }


def _plugins(target: Target, config: Path) -> Iterator[str]:
    for name in target.names(config, "plugins"):
        if name.startswith("dejavu@") and target.setting(config, "plugins", name, "enabled") is not False:
            yield name


def _audit(target: Target, hooks: HookFile, config: Path) -> Iterator[Problem]:
    yield from _audit_switches(target, config)
    # Codex resolves the links in CODEX_HOME before it names the file.
    spellings = {hooks.path, hooks.path.parent.resolve() / hooks.path.name}
    off, unapproved = [], []
    for event, entry in hooks.entries.items():
        groups = target.setting(hooks.path, "hooks", event)
        if not isinstance(groups, list) or entry not in groups:
            continue
        name = re.sub(r"\B(?=[A-Z])", "_", event).lower()
        states = [("hooks", "state", f"{path}:{name}:{groups.index(entry)}:0") for path in spellings]
        if any(target.setting(config, *state, "enabled") is False for state in states):
            off.append(event)
        elif _fingerprint(name, entry) not in (target.setting(config, *state, "trusted_hash") for state in states):
            unapproved.append(event)
    for plugin in _plugins(target, config):
        if not any(key.startswith(f"{plugin}:") for key in target.names(config, "hooks", "state")):
            unapproved.append(f"those of the plugin {plugin}")
    if off:
        yield Problem("disabled", f"Hooks are switched off: {', '.join(off)}.", "Turn them on with /hooks in Codex.")
    if unapproved:
        detail = f"Codex skips these hooks until you approve them: {', '.join(unapproved)}."
        yield Problem("unapproved", detail, "Start `codex` and trust them when it asks, or with /hooks.")


def _audit_switches(target: Target, config: Path) -> Iterator[Problem]:
    requirements = _SYSTEM_FOLDER / "requirements.toml"
    if target.setting(requirements, "allow_managed_hooks_only") is True:
        remedy = "Ask your administrator to add dejavu's hooks there."
        yield Problem("disabled", f"{requirements} allows only the administrator's hooks.", remedy)
    strongest_first = [requirements, _SYSTEM_FOLDER / "managed_config.toml"]
    if target.project:
        strongest_first.append(target.project / ".codex" / "config.toml")
    strongest_first += [config, _SYSTEM_FOLDER / "config.toml"]
    # `codex_hooks` is the older name.
    for path, name in itertools.product(strongest_first, ("hooks", "codex_hooks")):
        enabled = target.setting(path, "features", name)
        if enabled is False:
            yield Problem("disabled", f"{path} turns every hook off.", f"Remove `{name} = false` from [features].")
        if enabled is not None:
            return


def _fingerprint(event_name: str, entry: Payload) -> str:
    """The hash that Codex saves when a hook is approved."""
    (handler,) = entry["hooks"]
    command = handler.get("commandWindows", handler["command"])
    normal = {"type": "command", "command": command, "timeout": handler["timeout"], "async": False}
    identity = {**entry, "event_name": event_name, "hooks": [normal]}
    text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"
