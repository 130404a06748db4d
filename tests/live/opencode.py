"""How to run OpenCode 1 and 2 against the scripted model. `hosts.py` says what each method is for."""

import json
import re
import time

from tests.live import dialects
from tests.live.dialects import ToolCall

CONFIG = ".config/opencode/opencode.json"


class OpenCode:
    name = "opencode"
    # Both packages call their command `opencode`, so the link of that name may be to either.
    program = "../opencode-ai/bin/opencode.exe"
    dialect = staticmethod(dialects.openai_chat)
    asking = ("run",)
    headless = (*asking, "--auto")

    def shell(self, command, **arguments):
        return ToolCall("bash", {"command": command, **arguments})

    def mcp(self, server, tool, arguments):
        return ToolCall(f"{server}_{tool}", arguments)

    def subagent(self, task):
        return ToolCall("task", {"description": "Count", "prompt": task, "subagent_type": "general"})

    def restrict(self, machine, allowed, denied, asked):
        rules = {f"{allowed} *": "allow", f"{denied} *": "deny", f"{asked} *": "ask"}
        # Version 1 would end the session at a refusal.
        go_on = {"continue_loop_on_deny": True}
        machine.merge(CONFIG, {"permission": {"bash": rules}, "experimental": go_on})
        return self.asking

    def add_mcp_server(self, machine, name, argv):
        machine.merge(CONFIG, {"mcp": {name: {"type": "local", "command": argv, "timeout": 60_000}}})

    def settings(self, url):
        quiet = ("MODELS_FETCH", "AUTOUPDATE", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        env = {f"OPENCODE_DISABLE_{name}": "1" for name in quiet} | {"npm_config_offline": "true"}
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "models": {"m": {"name": "m"}},
            "options": {"baseURL": f"{url}/v1", "apiKey": "dummy"},
        }
        config = {
            "model": "scripted/m",
            "enabled_providers": ["scripted"],
            "provider": {"scripted": provider},
            "autoupdate": False,
            "share": "disabled",
            "snapshot": False,
        }
        # Unless this looks installed, each start tries to fetch it, and a lock left behind stalls
        # the next by a minute.
        lock = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}
        files = {"opencode.json": config, "package-lock.json": lock, "node_modules/.package-lock.json": lock}
        return env, {f".config/opencode/{name}": json.dumps(content) for name, content in files.items()}

    def add_plugin(self, clone):
        return [("plugin", "--global", clone / "packages/opencode/plugin")]


class OpenCode2(OpenCode):
    """It takes version 1's settings."""

    program = "opencode2"
    # Without this it starts a server that outlives the run.
    asking = ("run", "--standalone")
    headless = (*asking, "--auto")

    def shell(self, command, **arguments):
        return ToolCall("shell", {"command": command, **arguments})

    def mcp(self, server, tool, arguments):
        code = f"return await tools[{json.dumps(server)}].{tool}({json.dumps(arguments)})"
        return ToolCall("execute", {"code": code})

    def idle_until_offered(self, call, request_text):
        """It starts a session before its MCP servers answer, and lists their tools in a later request."""
        tool = re.search(r"\.\w+\(\{", call.arguments.get("code", ""))
        if not tool or tool[0] in request_text:
            return None
        time.sleep(0.5)
        return ToolCall("execute", {"code": "return 0"})

    def subagent(self, task):
        return ToolCall("subagent", {"description": "Count", "prompt": task, "agent": "general"})

    def add_plugin(self, clone):
        """Its own command takes no folder, so a person edits the settings."""
        plugins = {"plugins": [str(clone / "packages/opencode/plugin")]}
        return [lambda machine: machine.merge(CONFIG, plugins)]
