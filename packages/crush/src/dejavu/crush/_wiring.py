"""Installing into Crush."""

import dataclasses

from dejavu.core import Call
from dejavu.core.hosts import HookFile, Payload, Target, Wiring
from dejavu.crush._database import TOOLS


def wiring(target: Target) -> Wiring:
    user = target.folder("CRUSH_GLOBAL_CONFIG", target.folder("XDG_CONFIG_HOME", target.home / ".config") / "crush")
    root = target.project / ".crush" if target.project else user
    path = target.project / ".crush.json" if target.project else user / "crush.json"
    # This is Crush's only event, so the digest and the outcomes of earlier calls ride on the other tools too.
    matcher = f"^({'|'.join(TOOLS.names)}|mcp_.+)$"
    entry = {"name": "dejavu", "matcher": matcher, "command": _command(target), "timeout": 10}
    return Wiring(
        folder=user,
        programs=["crush"],
        hooks=HookFile(path, {"PreToolUse": entry}, gate="PreToolUse", has_own_shell=True),
        skills=root / "skills",
        command=root / "commands" / "dejavu.md",
        probe=_probe,
        # Earlier ones have no hooks.
        lowest_version=(0, 63),
        sees_prompts=False,
    )


def _command(target: Target) -> str:
    if target.project and target.powershell:
        # Windows has no /bin/sh, so Crush's own shell reads the launcher.
        target = dataclasses.replace(target, sh=f"(. {target.sh.removeprefix('/bin/sh ')})")
    return target.command()


def _probe(call: Call) -> Payload:
    return {
        "event": "PreToolUse",
        "session_id": call.session,
        "cwd": call.cwd,
        "tool_name": "bash",
        "tool_input": {"command": call.subject},
    }
