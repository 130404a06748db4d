"""How to run each real host headless against the scripted model.

- `settings(url)` gives the environment variables, and the files in the home folder, that send it
  to that model.
- `shell`, `mcp` and `subagent` make its tool calls.
- `restrict(machine, allowed, denied, asked)` turns its permission checks on for three programs,
  and returns the flags to run it with. Nobody is there to answer when it asks.
- `add_mcp_server(machine, name, argv)` registers a server whose tools need no approval.
"""

import json

from tests.live import dialects
from tests.live.dialects import ToolCall
from tests.live.opencode import OpenCode, OpenCode2


class Claude:
    name = "claude"
    dialect = staticmethod(dialects.anthropic_messages)
    headless = ("--permission-mode", "manual", "--allowedTools", "Bash,Agent,mcp__note-book", "-p")

    def shell(self, command, **arguments):
        return ToolCall("Bash", {"command": command, **arguments})

    def mcp(self, server, tool, arguments):
        return ToolCall(f"mcp__{server}__{tool}", arguments)

    def subagent(self, task):
        return ToolCall("Agent", {"description": "Count", "prompt": task, "subagent_type": "general-purpose"})

    def restrict(self, machine, allowed, denied, asked):
        rules = ("--allowedTools", f"Bash({allowed}:*)", "--disallowedTools", f"Bash({denied}:*)")
        return ("--permission-mode", "manual", *rules, "-p")

    def add_mcp_server(self, machine, name, argv):
        machine.merge(".claude.json", {"mcpServers": {name: {"command": argv[0], "args": argv[1:]}}})

    def settings(self, url):
        env = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "dummy"}
        quiet = ("DISABLE_AUTOUPDATER", "DISABLE_TELEMETRY", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC")
        return env | dict.fromkeys(quiet, "1"), {}

    def add_plugin(self, clone):
        return [("plugin", "marketplace", "add", clone), ("plugin", "install", "dejavu@dejavu")]


class Codex:
    name = "codex"
    dialect = staticmethod(dialects.openai_responses)
    # Nobody is there to approve the hooks, and Codex's sandbox needs kernel features that CI machines may lack.
    headless = ("exec", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access")

    def shell(self, command, **arguments):
        return ToolCall("exec_command", {"cmd": command, "yield_time_ms": 30_000, **arguments})

    def mcp(self, server, tool, arguments):
        return ToolCall(tool, arguments, namespace=f"mcp__{server.replace('-', '_')}")

    def subagent(self, task):
        return ToolCall("spawn_agent", {"message": task}, namespace="multi_agent_v1")

    def restrict(self, machine, allowed, denied, asked):
        decisions = {allowed: "allow", denied: "forbidden", asked: "prompt"}
        rules = (f'prefix_rule(pattern=["{name}"], decision="{word}")\n' for name, word in decisions.items())
        machine.write(machine.home / ".codex/rules/default.rules", "".join(rules))
        return self.headless

    def add_mcp_server(self, machine, name, argv):
        with (machine.home / ".codex/config.toml").open("a") as config:
            config.write(f"[mcp_servers.{name}]\ncommand = {json.dumps(argv[0])}\nargs = {json.dumps(argv[1:])}\n")
            config.write('required = true\nstartup_timeout_sec = 60\ndefault_tools_approval_mode = "approve"\n')

    def settings(self, url):
        config = f"""\
model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
# A login shell would take the test's programs off PATH.
allow_login_shell = false
analytics.enabled = false
feedback.enabled = false
features = {{ apps = false, remote_plugin = false, daemon_auto_start = false, daemon_updates = false }}

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_API_KEY"
request_max_retries = 0
stream_max_retries = 0
"""
        return {"SCRIPTED_API_KEY": "dummy"}, {".codex/config.toml": config}

    def add_plugin(self, clone):
        return [("plugin", "marketplace", "add", clone), ("plugin", "add", "dejavu@dejavu")]


class Copilot:
    name = "copilot"
    dialect = staticmethod(dialects.openai_chat)
    headless = ("--no-auto-update", "--allow-all-tools", "--trust-folder", "-p")

    def shell(self, command, **arguments):
        return ToolCall("bash", {"command": command, "description": "Run it", **arguments})

    def mcp(self, server, tool, arguments):
        return ToolCall(f"{server}-{tool}", arguments)

    def subagent(self, task):
        about = {"name": "count", "description": "Count", "agent_type": "general-purpose", "mode": "sync"}
        return ToolCall("task", about | {"prompt": task})

    def restrict(self, machine, allowed, denied, asked):
        rules = (f"--allow-tool=shell({allowed}:*)", f"--deny-tool=shell({denied}:*)")
        return ("--no-auto-update", "--trust-folder", *rules, "-p")

    def add_mcp_server(self, machine, name, argv):
        server = {"type": "local", "command": argv[0], "args": argv[1:], "tools": ["*"]}
        machine.merge(".copilot/mcp-config.json", {"mcpServers": {name: server}})

    def settings(self, url):
        provider = {"COPILOT_PROVIDER_BASE_URL": f"{url}/v1", "COPILOT_PROVIDER_API_KEY": "dummy"}
        return provider | {"COPILOT_MODEL": "scripted", "COPILOT_OFFLINE": "true", "COPILOT_AUTO_UPDATE": "false"}, {}

    def add_plugin(self, clone):
        return [("plugin", "marketplace", "add", clone), ("plugin", "install", "dejavu@dejavu")]


class Gemini:
    name = "gemini"
    dialect = staticmethod(dialects.gemini_content)
    headless = ("--model", "gemini-2.5-flash", "--yolo", "-p")

    def shell(self, command, **arguments):
        return ToolCall("run_shell_command", {"command": command, **arguments})

    def mcp(self, server, tool, arguments):
        return ToolCall(f"mcp_{server}_{tool}", arguments)

    def subagent(self, task):
        return ToolCall("invoke_agent", {"agent_name": "generalist", "prompt": task})

    def restrict(self, machine, allowed, denied, asked):
        rule = '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "{}"\ndecision = "{}"\npriority = 100\n'
        rules = rule.format(allowed, "allow") + rule.format(denied, "deny") + rule.format(asked, "ask_user")
        machine.write(machine.home / ".gemini/policies/shell.toml", rules)
        return tuple(flag for flag in self.headless if flag != "--yolo")

    def add_mcp_server(self, machine, name, argv):
        machine.merge(".gemini/settings.json", {"mcpServers": {name: {"command": argv[0], "args": argv[1:]}}})

    def settings(self, url):
        env = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "dummy", "GEMINI_CLI_TRUST_WORKSPACE": "true"}
        config = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "telemetry": {"enabled": False},
            "privacy": {"usageStatisticsEnabled": False},
            "model": {"disableLoopDetection": True},
            "tools": {"useRipgrep": False},
        }
        return env, {".gemini/settings.json": json.dumps(config)}

    def add_plugin(self, clone):
        return [("extensions", "install", clone / "packages/gemini/plugin", "--consent")]


HOSTS = Claude(), Codex(), Copilot(), Gemini(), OpenCode(), OpenCode2()
CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE, OPENCODE2 = HOSTS
