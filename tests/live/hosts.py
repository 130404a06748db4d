"""How to run each real host headless against the scripted model.

`settings(url)` gives the environment variables, and the files in the home folder, that send it to that model.
"""

import json

from tests.live import dialects
from tests.live.dialects import ToolCall


class Claude:
    name = "claude"
    dialect = staticmethod(dialects.anthropic_messages)
    headless = ("--permission-mode", "manual", "--allowedTools", "Bash", "-p")

    def shell(self, command):
        return ToolCall("Bash", {"command": command})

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

    def shell(self, command):
        return ToolCall("exec_command", {"cmd": command, "yield_time_ms": 30_000})

    def settings(self, url):
        config = f"""\
model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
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

    def shell(self, command):
        return ToolCall("bash", {"command": command, "description": "Run it"})

    def settings(self, url):
        provider = {"COPILOT_PROVIDER_BASE_URL": f"{url}/v1", "COPILOT_PROVIDER_API_KEY": "dummy"}
        return provider | {"COPILOT_MODEL": "scripted", "COPILOT_OFFLINE": "true", "COPILOT_AUTO_UPDATE": "false"}, {}

    def add_plugin(self, clone):
        return [("plugin", "marketplace", "add", clone), ("plugin", "install", "dejavu@dejavu")]


class Gemini:
    name = "gemini"
    dialect = staticmethod(dialects.gemini_content)
    headless = ("--model", "gemini-2.5-flash", "--yolo", "-p")

    def shell(self, command):
        return ToolCall("run_shell_command", {"command": command})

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


class OpenCode:
    name = "opencode"
    dialect = staticmethod(dialects.openai_chat)
    headless = ("run", "--auto")

    def shell(self, command):
        return ToolCall("bash", {"command": command})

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
        # Unless this looks installed, each start tries to fetch it, and a lock left behind stalls the next by a minute.
        lock = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}
        files = {"opencode.json": config, "package-lock.json": lock, "node_modules/.package-lock.json": lock}
        return env, {f".config/opencode/{name}": json.dumps(content) for name, content in files.items()}

    def add_plugin(self, clone):
        return [("plugin", "--global", clone / "packages/opencode/plugin")]


HOSTS = CLAUDE, CODEX, COPILOT, GEMINI, OPENCODE = Claude(), Codex(), Copilot(), Gemini(), OpenCode()
