"""dejavu around the tools of a LangChain agent: `create_agent(model, tools, middleware=[Dejavu(engine, session)])`."""

import os
from collections.abc import Callable

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, ToolCallRequest
from langchain.messages import SystemMessage, ToolMessage
from langchain.tools import tool
from langgraph.types import Command
from shell_tool import run_shell

from dejavu.core import Call, Engine, Outcome


class Dejavu(AgentMiddleware):
    """Gives one session the digest and a `shell` tool, and learns from the agent's other tools."""

    def __init__(self, engine: Engine, session: str) -> None:
        @tool
        def shell(command: str) -> str:
            """Run a shell command."""
            return run_shell(engine, session, command)

        self.tools = [shell]
        self._engine, self._session = engine, session
        self._digest = engine.session_started(session, os.getcwd()).message

    def wrap_model_call(self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]) -> ModelResponse:
        if self._digest:
            prompt = f"{request.system_prompt or ''}\n\n{self._digest}".strip()
            request = request.override(system_message=SystemMessage(prompt))
        return handler(request)

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], ToolMessage | Command]
    ) -> ToolMessage | Command:
        result, use = handler(request), request.tool_call
        if use["name"] == "shell" or not isinstance(result, ToolMessage):
            return result
        call = Call(use["name"], "", self._session, os.getcwd(), use["id"], arguments=use["args"])
        outcome = Outcome("failure", result.text) if result.status == "error" else Outcome("success")
        if note := self._engine.after(call, outcome).message:
            result.content = f"{result.text}\n{note}"
        return result
