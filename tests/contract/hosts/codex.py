from typing import ClassVar

from tests.adapters import json_lines
from tests.codex.rollout import append, mcp_item
from tests.contract.hosts.claude import Claude


class Codex(Claude):
    name = "codex"
    background = None
    rewrite_fields: ClassVar = {"permissionDecision": "allow"}

    def mcp_ended(self, server, tool, arguments, error):
        """No hook is told. The rollout file is read at the next command."""
        rollout = self.machine.root / f"rollout-{self.session}.jsonl"
        append(rollout, mcp_item(self.id, server, tool, arguments, error))
        return self.ask("PreToolUse", self.shell("pre_bash", "true", transcript_path=str(rollout)), "Bash")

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
