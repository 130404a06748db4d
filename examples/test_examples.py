"""Runs each example in its real framework, with a model that makes the calls that it is given."""

import os
import uuid

import pytest
import shell_tool
import with_langchain
import with_pydantic_ai
from langchain.agents import create_agent
from langchain.messages import AIMessage
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from pydantic_ai import Agent
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from dejavu.core import Engine

LESSON = "With the tool `search`, name the argument `query`, not `text`."


def search(query: str) -> str:
    """Search the wiki."""
    return f"Found {query}."


def run_langchain(engine, calls):
    """The model's instructions, and what it read after each call."""
    seen = []

    class Model(GenericFakeChatModel):
        def bind_tools(self, tools, **options):
            return self

        def _generate(self, messages, *arguments, **options):
            seen[:] = messages
            return super()._generate(messages, *arguments, **options)

    uses = [{"name": name, "args": arguments, "id": uuid.uuid4().hex} for name, arguments in calls]
    model = Model(messages=iter([*(AIMessage("", tool_calls=[use]) for use in uses), "Done."]))
    agent = create_agent(model, [search], middleware=[with_langchain.Dejavu(engine, uuid.uuid4().hex)])
    agent.invoke({"messages": ["Go."]})
    instructions = "".join(message.text for message in seen if message.type == "system")
    return instructions, [message.text for message in seen if message.type == "tool"]


def run_pydantic_ai(engine, calls):
    parts, instructions, read = [ToolCallPart(*call) for call in calls], [], []

    def model(messages, info):
        instructions.append(info.instructions or "")
        read.append(str(messages[-1].parts[-1].content))
        return ModelResponse([parts.pop(0) if parts else TextPart("Done.")])

    dejavu = with_pydantic_ai.Dejavu(engine, uuid.uuid4().hex)
    Agent(FunctionModel(model), tools=[search], capabilities=[dejavu]).run_sync("Go.")
    return instructions[0], read[1:]


frameworks = pytest.mark.parametrize("run", [run_langchain, run_pydantic_ai])


@pytest.fixture
def engine(tmp_path, monkeypatch):
    # Nothing of the developer's may reach dejavu, the shell or a framework's tracing.
    for name in set(os.environ) - {"PATH"}:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    engine = Engine(tmp_path / "dejavu")
    yield engine
    engine.close()


@frameworks
def test_a_wrong_argument_becomes_a_lesson(engine, run):
    calls = [("search", {"text": "roadmap"}), ("search", {"query": "roadmap"})]
    (_, first), (_, second) = run(engine, calls), run(engine, calls)
    assert "[dejavu]" not in first[0]
    assert first[1] == "Found roadmap."
    assert LESSON in second[0]
    assert LESSON in run(engine, [])[0]


@frameworks
def test_a_command_that_keeps_failing_is_not_run(engine, run, tmp_path):
    (tmp_path / "ship.sh").write_text("echo ran >> runs; echo 'error: frozen'; exit 3")
    read = [run(engine, [("shell", {"command": "sh ship.sh"})])[1][0] for _ in range(4)]
    assert read[0].startswith("error: frozen")
    assert read[3].startswith("[dejavu] REMINDER")
    assert (tmp_path / "runs").read_text().count("ran") == 3


@frameworks
def test_a_watcher_in_the_foreground_is_not_run(engine, run):
    assert "Run it in the background" in run(engine, [("shell", {"command": "tail -f app.log"})])[1][0]


def test_a_command_is_ended_at_the_time_limit(engine, monkeypatch):
    monkeypatch.setattr(shell_tool, "TIME_LIMIT_SECONDS", 0.1)
    assert "timed out" in shell_tool.run_shell(engine, "one", "sleep 60")
