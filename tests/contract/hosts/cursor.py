import json
from typing import ClassVar

from tests.contract.agent import Agent, Turn, fields


class Cursor(Agent):
    name = "cursor"
    accepts_silence = False
    background: ClassVar = {"timeout": None}

    def start(self):
        return self.ask("sessionStart", self.payload("session-start"))

    def prompt(self, text):
        return self.ask("beforeSubmitPrompt", self.payload("prompt-submit", prompt=text))

    def compact(self):
        self.ask("preCompact", self.payload("pre-compact"))
        return self.prompt("Carry on.")

    def start_subagent(self):
        self.next_call()
        about = {"hook_event_name": "subagentStart", "subagent_id": self.id, "parent_conversation_id": self.session}
        return self.ask("subagentStart", self.payload("session-start", **about))

    def before(self, command, **arguments):
        sent = self.shell("pre-shell", command)
        sent["tool_input"] |= arguments
        turn = self.decide("preToolUse", sent, "Shell")
        if turn.denial:
            echo = self.shell("failure-denied-by-hook", command, error_message=turn.denial)
            assert self.ask("postToolUseFailure", echo, "Shell") == ""
        return turn

    def time_out(self, command, output):
        return self.ask("postToolUseFailure", self.shell("failure-shell-aborted", command, duration=120_003), "Shell")

    def mcp_ended(self, server, tool, arguments, error):
        named = {"hook_event_name": "afterMCPExecution", "tool_name": tool, "mcp_server_name": server}
        assert self.ask("afterMCPExecution", self.payload("session-start", **named)) == ""
        return self._ended(f"MCP:{tool}", arguments, {"content": [{"text": error}], "isError": bool(error)})

    def fetched(self, url, status):
        return self._ended("Fetch", {"url": url}, {"url": url, "status_code": status})

    def _ended(self, name, arguments, result):
        use = {"tool_name": name, "tool_input": arguments, "tool_output": json.dumps(result), "tool_use_id": self.id}
        return self.ask("postToolUse", self.payload("post-shell-success", **use), name)

    def after(self, command, code, output):
        if code:
            message = output.strip() or f"Command failed with exit code {code}"
            sent = self.shell("failure-shell-exit-1", command, error_message=message)
        else:
            sent = self.shell("post-shell-success", command, tool_output=json.dumps({"output": output, "exitCode": 0}))
        return self.ask(sent["hook_event_name"], sent, "Shell")

    def edited(self, path):
        sent = self.payload("post-shell-success", tool_name="Write", tool_input={"file_path": path}, tool_output="{}")
        self.ask("postToolUse", sent, "Write")

    def shell(self, name, command, **changes):
        return self.payload(
            name, tool_input={"command": command, "cwd": "", "timeout": 120_000}, tool_use_id=self.id, **changes
        )

    def payload(self, name, **changes):
        return super().payload(
            name, conversation_id=self.subagent or self.session, cwd="", workspace_roots=[str(self.folder)], **changes
        )

    def understand(self, event, answer):
        if "permission" in answer:
            return Turn(*fields(answer, "user_message", agent_message=answer["user_message"], permission="deny"))
        return Turn("", *fields(answer, "additional_context"))
