import re
import time
from typing import ClassVar

from tests.adapters import run_sql, sample_history
from tests.contract.agent import Agent, Turn, fields
from tests.crush.database import add_call


class Crush(Agent):
    """It has only the hook before a call, so the agent looks at a file whenever there may be something to hear."""

    name = "crush"
    background: ClassVar = {"run_in_background": True}

    def start(self):
        return self.ask("PreToolUse", self.payload("pre-read"), "view")

    def compact(self):
        summary = f"INSERT INTO sessions (id, summary_message_id) VALUES ('{self.session}', '{self.session}-summary')"
        run_sql(self.folder / ".crush" / "crush.db", summary)
        return self.start()

    def before(self, command, **arguments):
        turn = self.decide(
            "PreToolUse", self.payload("pre-shell", tool_input={"command": command, **arguments}), "bash"
        )
        if turn.denial:
            self._store(
                "bash", {"command": command}, f"Tool call blocked by hook. Reason: {turn.denial}", is_error=True
            )
        return turn

    def time_out(self, command, output):
        metadata = {"background": True, "shell_id": "001", "end_time": time.time() * 1000}
        self._store("bash", {"command": command}, "Command is taking longer than expected", metadata)
        return self.start()

    def mcp_ended(self, server, tool, arguments, error):
        return self._ended(f"mcp_{server}_{tool}", arguments, error)

    def fetched(self, url, status):
        return self._ended("fetch", {"url": url}, f"Request failed with status code: {status}" * (status != 200))

    def _ended(self, name, arguments, error):
        """What it stored is read before the next call, here of the same tool."""
        self._store(name, arguments, error, is_error=bool(error))
        return self.ask("PreToolUse", self.payload("pre-read", tool_name=name, tool_input=arguments), name)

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
