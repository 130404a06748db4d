import json
from typing import ClassVar

from tests.contract.agent import Agent, Turn, fields


class Gemini(Agent):
    name = "gemini"
    background: ClassVar = {"is_background": True}

    def start(self):
        return self.ask("SessionStart", self.payload("session-start"))

    def prompt(self, text):
        return self.ask("BeforeAgent", self.payload("prompt-submit", prompt=text))

    def start_subagent(self):
        self.next_call()
        task = {"agent_name": "generalist", "prompt": self.id}
        turn = self.decide(
            "BeforeTool", self.payload("pre-shell", tool_name="invoke_agent", tool_input=task), "invoke_agent"
        )
        [prompt] = fields(turn.rewrite or task, "prompt", agent_name="generalist")
        return prompt.removeprefix(self.id).lstrip()

    def before(self, command, **arguments):
        sent = self.payload("pre-shell", tool_input={"command": command, **arguments})
        return self.decide("BeforeTool", sent, "run_shell_command")

    def time_out(self, command, output):
        return self.ask(
            "AfterTool", self.payload("post-shell-timeout", tool_input={"command": command}), "run_shell_command"
        )

    def mcp_ended(self, server, tool, arguments, error):
        call = json.dumps({"name": tool, "args": arguments})
        response = [{"functionResponse": {"name": tool, "response": {"content": [{"text": error}], "isError": True}}}]
        said = f"MCP tool '{tool}' reported tool error for function call: {call} with response: {json.dumps(response)}"
        context = {"server_name": server, "tool_name": tool}
        return self._ended(f"mcp_{server}_{tool}", arguments, error and said, mcp_context=context)

    def fetched(self, url, status):
        error = f"Error during fallback fetch for {url}: Request failed with status code {status}"
        return self._ended("web_fetch", {"prompt": f"Read {url}"}, error * (status != 200))

    def _ended(self, name, arguments, error, **more):
        response = {"llmContent": error, "error": {"message": error} if error else None}
        sent = self.payload("post_web_fetch", tool_name=name, tool_input=arguments, tool_response=response, **more)
        # A note on an error takes the result's place, so it has to repeat the error.
        said = self.ask("AfterTool", sent, name)
        assert not said or said.startswith(error)
        return said.removeprefix(error).lstrip()

    def after(self, command, code, output):
        lines = [
            f"Output: {output.strip() or '(empty)'}",
            *[f"Exit Code: {code}"] * bool(code),
            "Process Group PGID: 7",
        ]
        content = "\n".join(["<untrusted_context>", *lines, "</untrusted_context>"])
        response = {"llmContent": content, "returnDisplay": output.strip()}
        sent = self.payload("post-shell-success", tool_input={"command": command}, tool_response=response)
        return self.ask("AfterTool", sent, "run_shell_command")

    def edited(self, path):
        self.ask("AfterTool", self.payload("post-edit-success", tool_input={"file_path": path}), "replace")

    def understand(self, event, answer):
        if "decision" in answer:
            return Turn(*fields(answer, "reason", decision="deny"))
        [inner] = fields(answer, "hookSpecificOutput")
        if event == "BeforeTool":
            return Turn("", "", *fields(inner, "tool_input"))
        return Turn("", *fields(inner, "additionalContext"))
