"""Each host's payloads, made from captured ones, and the only answers that it accepts."""

import json
import re
import time

from tests.adapters import json_lines, payload, run_sql, sample_history
from tests.contract.agent import Agent, Turn, fields
from tests.crush.database import add_call
from tests.opencode.bridge import Plugins
from tests.wired import USER_FILES


class Claude(Agent):
    name = "claude"

    def start(self):
        return self.ask("SessionStart", self.payload("session_start"))

    def prompt(self, text):
        return self.ask("UserPromptSubmit", self.payload("prompt_submit", prompt=text))

    def compact(self):
        return self.ask("SessionStart", self.payload("session_start_compact"))

    def before(self, command):
        return self.ask("PreToolUse", self.shell("pre_bash", command), "Bash")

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
        if "permissionDecision" in inner:
            return Turn(*fields(inner, "permissionDecisionReason", hookEventName=event, permissionDecision="deny"))
        return Turn("", *fields(inner, "additionalContext", hookEventName=event))


class Codex(Claude):
    name = "codex"

    def after(self, command, code, output):
        item = {"type": "CommandExecution", "id": self.id, "status": "failed" if code else "completed"}
        record = {"type": "item_completed", "item": item | {"aggregated_output": output, "exit_code": code}}
        rollout = self.machine.root / "rollout-1.jsonl"
        rollout.write_text(json_lines({"type": "event_msg", "payload": record}))
        sent = self.shell("post_bash_success", command, tool_response=output, transcript_path=str(rollout))
        return self.ask("PostToolUse", sent, "Bash")

    def edited(self, path):
        patch = f"*** Begin Patch\n*** Add File: {path}\n+new\n*** End Patch\n"
        self.ask("PostToolUse", self.shell("post_apply_patch_success", patch), "apply_patch")


class Copilot(Agent):
    name = "copilot"

    def start(self):
        return self.ask("sessionStart", self.payload("session_start"))

    def prompt(self, text):
        return self.ask("userPromptSubmitted", self.payload("prompt_submit", prompt=text))

    def compact(self):
        self.ask("preCompact", self.payload("pre_compact"))
        return self.prompt("Carry on.")

    def before(self, command):
        return self.ask("preToolUse", self.payload("pre_bash", toolArgs={"command": command}), "bash")

    def after(self, command, code, output):
        result = {"resultType": "success", "textResultForLlm": f"{output}<shellId: 1 completed with exit code {code}>"}
        sent = self.payload("post_bash_success", toolArgs={"command": command}, toolResult=result)
        return self.ask("postToolUse", sent, "bash")

    def edited(self, path):
        self.ask("postToolUse", self.payload("post_edit_success", toolArgs={"path": path}), "edit")

    def payload(self, name, **changes):
        return payload(self.name, name) | {"sessionId": self.session, "cwd": str(self.folder)} | changes

    def understand(self, event, answer):
        if "permissionDecision" in answer:
            return Turn(*fields(answer, "permissionDecisionReason", permissionDecision="deny"))
        return Turn("", *fields(answer, "additionalContext"))


class Gemini(Agent):
    name = "gemini"

    def start(self):
        return self.ask("SessionStart", self.payload("session-start"))

    def prompt(self, text):
        return self.ask("BeforeAgent", self.payload("prompt-submit", prompt=text))

    def before(self, command):
        return self.ask("BeforeTool", self.payload("pre-shell", tool_input={"command": command}), "run_shell_command")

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
        if event == "BeforeTool":
            return Turn(*fields(answer, "reason", decision="deny"))
        return Turn("", *fields(*fields(answer, "hookSpecificOutput"), "additionalContext"))


class Cursor(Agent):
    name = "cursor"
    accepts_silence = False

    def start(self):
        return self.ask("sessionStart", self.payload("session-start"))

    def prompt(self, text):
        return self.ask("beforeSubmitPrompt", self.payload("prompt-submit", prompt=text))

    def compact(self):
        self.ask("preCompact", self.payload("pre-compact"))
        return self.prompt("Carry on.")

    def before(self, command):
        denial = self.ask("preToolUse", self.shell("pre-shell", command), "Shell")
        if denial:
            echo = self.shell("failure-denied-by-hook", command, error_message=denial)
            assert self.ask("postToolUseFailure", echo, "Shell") == ""
        return denial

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
        return self.payload(name, tool_input={"command": command, "cwd": ""}, tool_use_id=self.id, **changes)

    def payload(self, name, **changes):
        return super().payload(
            name, conversation_id=self.session, cwd="", workspace_roots=[str(self.folder)], **changes
        )

    def understand(self, event, answer):
        if "permission" in answer:
            return Turn(*fields(answer, "user_message", agent_message=answer["user_message"], permission="deny"))
        return Turn("", *fields(answer, "additional_context"))


class Crush(Agent):
    """It has only the hook before a call, so the agent looks at a file whenever there may be something to hear."""

    name = "crush"

    def start(self):
        return self.ask("PreToolUse", self.payload("pre-read"), "view")

    def compact(self):
        summary = f"INSERT INTO sessions (id, summary_message_id) VALUES ('{self.session}', '{self.session}-summary')"
        run_sql(self.folder / ".crush" / "crush.db", summary)
        return self.start()

    def before(self, command):
        denial = self.ask("PreToolUse", self.payload("pre-shell", tool_input={"command": command}), "bash")
        if denial:
            self._store("bash", {"command": command}, f"Tool call blocked by hook. Reason: {denial}", is_error=True)
        return denial

    def after(self, command, code, output):
        text = f"\n{output}\nExit code {code}" if code else output
        metadata = {"output": text, "end_time": time.time() * 1000, "working_directory": str(self.folder)}
        self._store("bash", {"command": command}, text, metadata)
        return self.start()

    def edited(self, path):
        self._store("write", {"file_path": path})

    def understand(self, event, answer):
        if "decision" in answer:
            return Turn(*fields(answer, "reason", decision="deny"))
        return Turn("", *fields(answer, "context"))

    def _store(self, *call, **options):
        database = self.folder / ".crush" / "crush.db"
        if not database.exists():
            database.parent.mkdir()
            run_sql(database, "".join(re.findall(r"CREATE TABLE .*", sample_history("crush"))))
        add_call(database, self.session, *call, **options)


class OpenCode(Agent):
    name = "opencode"

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._plugins = Plugins([self.machine.home / USER_FILES[self.name]] * self.copies, self.folder, self.env)

    def start(self):
        output, _ = self._plugins.call(
            "experimental.chat.system.transform", {"sessionID": self.session}, {"system": []}
        )
        return "".join(output["system"])

    def compact(self):
        self._plugins.call("event", {"event": {"type": "session.compacted", "properties": {"sessionID": self.session}}})
        return self.start()

    def prompt(self, text):
        parts = [payload(self.name, "prompt-submit")["output"]["parts"][0] | {"text": text}]
        output, _ = self._plugins.call("chat.message", {"sessionID": self.session}, {"parts": parts})
        return "".join(part["text"] for part in output["parts"][1:])

    def before(self, command):
        _, denial = self._plugins.call("tool.execute.before", self._use("bash"), {"args": {"command": command}})
        if denial:
            state = {"status": "error", "input": {"command": command}, "error": denial}
            part = {"type": "tool", "id": self.id, "state": state, **self._use("bash")}
            self._plugins.call("event", {"event": {"type": "message.part.updated", "properties": {"part": part}}})
        return denial

    def after(self, command, code, output):
        result = {"output": output, "metadata": {"exit": code}}
        result, error = self._plugins.call("tool.execute.after", self._use("bash", args={"command": command}), result)
        assert error is None
        return result["output"].removeprefix(output).lstrip()

    def edited(self, path):
        self._plugins.call("tool.execute.after", self._use("write", args={"filePath": path}), {"output": "Wrote it."})

    def close(self):
        self._plugins.close()

    def _use(self, tool, **more):
        return {"tool": tool, "sessionID": self.session, "callID": self.id, **more}


AGENTS = {agent.name: agent for agent in (Claude, Codex, Copilot, Crush, Cursor, Gemini, OpenCode)}
