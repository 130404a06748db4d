from tests.adapters import payload
from tests.contract.agent import Agent, Turn
from tests.opencode.bridge import Plugins
from tests.wired import USER_FILES


class OpenCode(Agent):
    name = "opencode"

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._plugins = Plugins([self.machine.home / USER_FILES[self.name]] * self.copies, self.folder, self.env)

    def start(self):
        return self._system(self.session)

    def compact(self):
        self._plugins.call("event", {"event": {"type": "session.compacted", "properties": {"sessionID": self.session}}})
        return self.start()

    def prompt(self, text):
        parts = [payload(self.name, "prompt-submit")["output"]["parts"][0] | {"text": text}]
        output, _ = self._plugins.call("chat.message", {"sessionID": self.session}, {"parts": parts})
        return "".join(part["text"] for part in output["parts"][1:])

    def start_subagent(self):
        self.next_call()
        created = {"type": "session.created", "properties": {"info": {"id": self.id, "parentID": self.session}}}
        self._plugins.call("event", {"event": created})
        return self._system(self.id)

    def before(self, command, **arguments):
        arguments = {"command": command, **arguments}
        output, denial = self._plugins.call("tool.execute.before", self._use("bash"), {"args": arguments})
        if denial:
            self._threw("bash", arguments, denial)
            return Turn(denial)
        if output["args"] == arguments:
            return Turn()
        return Turn(rewrite=output["args"], aside="".join(self._plugins.call("toasts", {}, [])[0]))

    def time_out(self, command, output):
        remark = "shell tool terminated command after exceeding timeout 120000 ms."
        return self.after(command, None, f"{output}\n<shell_metadata>\n{remark}\n</shell_metadata>")

    def mcp_ended(self, server, tool, arguments, error):
        self._plugins.call("config", {"mcp": {server: {}}})
        return self._ended(f"{server}_{tool}", arguments, error)

    def fetched(self, url, status):
        error = f"StatusCode: non 2xx status code ({status} GET {url})"
        return self._ended("webfetch", {"url": url}, error * (status != 200))

    def after(self, command, code, output):
        result = {"output": output, "metadata": {"exit": code}}
        result, error = self._plugins.call("tool.execute.after", self._use("bash", args={"command": command}), result)
        assert error is None
        return result["output"].removeprefix(output).lstrip()

    def edited(self, path):
        self._plugins.call("tool.execute.after", self._use("write", args={"filePath": path}), {"output": "Wrote it."})

    def close(self):
        self._plugins.close()

    def _system(self, session):
        output, _ = self._plugins.call("experimental.chat.system.transform", {"sessionID": session}, {"system": []})
        return "".join(output["system"])

    def _ended(self, name, arguments, error):
        if error:
            return self._threw(name, arguments, error)
        result, _ = self._plugins.call("tool.execute.after", self._use(name, args=arguments), {"output": ""})
        return result["output"].lstrip()

    def _threw(self, name, arguments, error):
        """Returns what was added to the error in the next request."""
        state = {"status": "error", "input": arguments, "error": error}
        part = {"type": "tool", "id": self.id, "state": state, **self._use(name)}
        self._plugins.call("event", {"event": {"type": "message.part.updated", "properties": {"part": part}}})
        request, _ = self._plugins.call("experimental.chat.messages.transform", {}, {"messages": [{"parts": [part]}]})
        return request["messages"][0]["parts"][0]["state"]["error"].removeprefix(error).lstrip()

    def _use(self, tool, **more):
        return {"tool": tool, "sessionID": self.subagent or self.session, "callID": self.id, **more}
