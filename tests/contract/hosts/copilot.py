from typing import ClassVar

from tests.adapters import payload
from tests.contract.agent import Agent, Turn, fields


class Copilot(Agent):
    name = "copilot"
    background: ClassVar = {"mode": "async"}

    def start(self):
        return self.ask("sessionStart", self.payload("session_start"))

    def prompt(self, text):
        return self.ask("userPromptSubmitted", self.payload("prompt_submit", prompt=text))

    def compact(self):
        self.ask("preCompact", self.payload("pre_compact"))
        return self.prompt("Carry on.")

    def start_subagent(self):
        self.next_call()
        return self.ask("subagentStart", self.payload("subagent_start", agentId=self.id, parentAgentId=self.session))

    def before(self, command, **arguments):
        return self.decide("preToolUse", self.payload("pre_bash", toolArgs={"command": command, **arguments}), "bash")

    def mcp_ended(self, server, tool, arguments, error):
        return self._ended(f"{server}-{tool}", arguments, error and f"MCP server '{server}': {error}")

    def fetched(self, url, status):
        return self._ended("web_fetch", {"url": url}, f"Failed to fetch {url} - status code {status}" * (status != 200))

    def _ended(self, name, arguments, error):
        use = {"toolName": name, "toolArgs": arguments}
        if error:
            return self.ask("postToolUseFailure", self.payload("post_mcp_is_error", error=error, **use), name)
        return self.ask("postToolUse", self.payload("post_mcp_success", **use), name)

    def after(self, command, code, output):
        result = {"resultType": "success", "textResultForLlm": f"{output}<shellId: 1 completed with exit code {code}>"}
        sent = self.payload("post_bash_success", toolArgs={"command": command}, toolResult=result)
        return self.ask("postToolUse", sent, "bash")

    def edited(self, path):
        self.ask("postToolUse", self.payload("post_edit_success", toolArgs={"path": path}), "edit")

    def payload(self, name, **changes):
        place = {"sessionId": self.subagent or self.session, "cwd": str(self.folder)}
        own = {"agentId": self.subagent, "parentAgentId": self.session} if self.subagent else {}
        return payload(self.name, name) | place | own | changes

    def take_aside(self, *lines):
        *progress, answer = lines
        return "".join(fields(line, "message", type="progress")[0] for line in progress), answer

    def understand(self, event, answer):
        if "modifiedArgs" in answer:
            return Turn("", *fields(answer, "additionalContext", "modifiedArgs"))
        if "permissionDecision" in answer:
            return Turn(*fields(answer, "permissionDecisionReason", permissionDecision="deny"))
        return Turn("", *fields(answer, "additionalContext"))
