"""dejavu around the tools of a Pydantic AI agent: `Agent(model, capabilities=[Dejavu(engine, session)])`."""

import os
from dataclasses import dataclass
from typing import Any, NoReturn

from pydantic_ai import FunctionToolset, ModelRetry, RunContext
from pydantic_ai.capabilities import AbstractCapability, WrapToolExecuteHandler
from pydantic_ai.exceptions import ToolFailedError, ToolRetryError
from pydantic_ai.messages import ToolCallPart
from shell_tool import run_shell

from dejavu.core import Call, Engine, Outcome


@dataclass
class Dejavu(AbstractCapability[Any]):
    """Gives one session the digest and a `shell` tool, and learns from the agent's other tools."""

    engine: Engine
    session: str

    def get_instructions(self) -> str | None:
        return self.engine.session_started(self.session, os.getcwd()).message or None

    def get_toolset(self) -> FunctionToolset[Any]:
        def shell(command: str) -> str:
            """Run a shell command."""
            return run_shell(self.engine, self.session, command)

        return FunctionToolset([shell])

    async def on_tool_validate_error(
        self, ctx: RunContext[Any], *, call: ToolCallPart, error: Exception, **_: Any
    ) -> NoReturn:
        self._fail(call, error)

    async def wrap_tool_execute(
        self, ctx: RunContext[Any], *, call: ToolCallPart, args: Any, handler: WrapToolExecuteHandler, **_: Any
    ) -> Any:
        try:
            result = await handler(args)
        except (ModelRetry, ToolRetryError, ToolFailedError) as error:
            self._fail(call, error)
        if call.tool_name != "shell":
            self._report(call, Outcome("success"))
        return result

    def _fail(self, use: ToolCallPart, error: Exception) -> NoReturn:
        if note := self._report(use, Outcome("failure", str(error))):
            raise ModelRetry(f"{error}\n{note}") from error
        raise error

    def _report(self, use: ToolCallPart, outcome: Outcome) -> str:
        call = Call(use.tool_name, "", self.session, os.getcwd(), use.tool_call_id, arguments=use.args_as_dict())
        return self.engine.after(call, outcome).message
