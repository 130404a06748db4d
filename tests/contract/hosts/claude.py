from typing import ClassVar

from tests.contract.agent import Agent, Turn, fields


class Claude(Agent):
    name = "claude"
    background: ClassVar = {"run_in_background": True}
    rewrite_fields: ClassVar = {}

    def start(self):
        return self.ask("SessionStart", self.payload("session_start"))

    def prompt(self, text):
        return self.ask("UserPromptSubmit", self.payload("prompt_submit", prompt=text))

    def compact(self):
        return self.ask("SessionStart", self.payload("session_start_compact"))

    def start_subagent(self):
        self.next_call()
        return self.ask("SubagentStart", self.payload("subagent_start", agent_id=self.id))

    def before(self, command, **arguments):
        sent = self.payload("pre_bash", tool_input={"command": command, **arguments}, tool_use_id=self.id)
        return self.decide("PreToolUse", sent, "Bash")

    def time_out(self, command, output):
        response = {"stdout": output, "backgroundTaskId": self.id, "timedOutAfterMs": 120_000}
        return self.ask("PostToolUse", self.shell("post_bash_success", command, tool_response=response), "Bash")

    def mcp_ended(self, server, tool, arguments, error):
        use = {"tool_name": f"mcp__{server}__{tool}", "tool_input": arguments, "tool_use_id": self.id}
        sent = (
            self.payload("post_mcp_is_error", error=error, **use) if error else self.payload("post_mcp_success", **use)
        )
        return self.ask(sent["hook_event_name"], sent, use["tool_name"])

    def fetched(self, url, status):
        use = {"tool_input": {"url": url, "prompt": "Read it."}, "tool_response": {"code": status}}
        sent = self.payload("post_mcp_success", tool_name="WebFetch", tool_use_id=self.id, **use)
        return self.ask("PostToolUse", sent, "WebFetch")

    def after(self, command, code, output):
        if code:
            sent = self.shell("post_bash_exit1", command, error=f"Exit code {code}\n{output}")
        else:
            sent = self.shell("post_bash_success", command, tool_response={"stdout": output, "stderr": ""})
        return self.ask(sent["hook_event_name"], sent, "Bash")

    def edited(self, path):
        self.ask("PostToolUse", self.payload("post_write_success", tool_input={"file_path": path}), "Write")

    def shell(self, name, command, **changes):
        return self.payload(name, tool_input={"command": command}, tool_use_id=self.id, **changes)

    def understand(self, event, answer):
        [inner] = fields(answer, "hookSpecificOutput")
        if "updatedInput" in inner:
            inner.setdefault("additionalContext", "")
            return Turn(
                "", *fields(inner, "additionalContext", "updatedInput", hookEventName=event, **self.rewrite_fields)
            )
        if "permissionDecision" in inner:
            return Turn(*fields(inner, "permissionDecisionReason", hookEventName=event, permissionDecision="deny"))
        return Turn("", *fields(inner, "additionalContext", hookEventName=event))
