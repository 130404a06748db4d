"""`dejavu learn` against merely parsing the same JSON lines: `python -m tests.benchmarks.learn [CALLS]`.

The history is made up, from a seed: Claude Code transcripts of 10 kB a call, as sessions of 200 calls that overlap in
time, in 10 repositories over the last 30 days. Few commands are the same, so no cache answers for the parser.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from datetime import UTC, datetime
from pathlib import Path

from tests.sandbox import Sandbox

MOST_MEGABYTES = 200
MOST_RATIO = 8
BYTES_PER_CALL = 10_000
CALLS_PER_SESSION = 200
PARSE = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    with path.open("rb") as lines:
        for line in lines:
            json.loads(line)
"""
WORKING = (
    "git status",
    "git diff src/{0}.py",
    "git add src/{0}.py && git commit -m 'Mend {0}'",
    "ls -la src/{0}",
    "rg -n '{0}' src | head -20",
    "cd packages/{0} && npm test 2>&1 | tail -30",
    "uv run pytest tests/test_{0}.py -q",
    "python3 tools/{0}.py",
    "cat src/{0}.py",
)
FAILING = (
    ("python tools/{0}.py", 127, "/bin/bash: line 1: python: command not found"),
    ("uv run pytest tests/test_{0}.py -q", 1, "FAILED tests/test_{0}.py::test_it - assert 1 == 2\n1 failed, 8 passed"),
    ("make {0}", 2, "make: *** No rule to make target '{0}'.  Stop."),
    ("./deploy.sh {0}", 1, "error: the release is locked"),
)
# In percent of all calls.
KINDS = {"working": 49, "failing": 6, "Read": 25, "Edit": 15, "Grep": 5}


def text(chance, lines):
    return "\n".join(
        f'    value_{chance.getrandbits(24):x} = lookup("key", {line}) or default' for line in range(lines)
    )


def tool_use(chance, project):
    """A tool's name, its input, what the model read, whether that is an error, and the structured result."""
    name, output = f"part_{chance.choice('abcdefgh')}{chance.getrandbits(12):x}", text(chance, chance.randrange(40))
    path = f"{project}/src/{name}.py"
    match chance.choices(list(KINDS), KINDS.values())[0]:
        case "working":
            return "Bash", {"command": chance.choice(WORKING).format(name)}, output, False, {"stdout": output}
        case "failing":
            command, code, error = chance.choice(FAILING)
            error = f"Exit code {code}\n{error.format(name)}"
            return "Bash", {"command": command.format(name)}, error, True, f"Error: {error}"
        case "Grep":
            return "Grep", {"pattern": name}, output, False, {"content": output}
        case tool:
            return tool, {"file_path": path}, output, False, {"filePath": path, "originalFile": output}


def write_session(chance, path, project, start):
    session = path.stem
    with path.open("w", encoding="utf-8") as stream:

        def write(kind, **fields):
            stamp = datetime.fromtimestamp(start + number * 30, UTC).isoformat()
            ids = {name: str(uuid.UUID(int=chance.getrandbits(128))) for name in ("parentUuid", "uuid")}
            common = {"isSidechain": False, "timestamp": stamp, "cwd": str(project), "sessionId": session}
            stream.write(json.dumps({"type": kind, **fields, **ids, **common}, separators=(",", ":")) + "\n")

        for number in range(CALLS_PER_SESSION):
            tool, arguments, content, is_error, response = tool_use(chance, project)
            use = {"type": "tool_use", "id": f"toolu_{number}", "name": tool, "input": arguments}
            result = {"type": "tool_result", "tool_use_id": use["id"], "content": content, "is_error": is_error}
            write("assistant", message={"role": "assistant", "content": [use], "usage": {"input_tokens": number}})
            write("user", message={"role": "user", "content": [result]}, toolUseResult=response)
            while stream.tell() < (number + 1) * BYTES_PER_CALL:
                write(
                    "assistant", message={"role": "assistant", "content": [{"type": "text", "text": text(chance, 20)}]}
                )


def write_history(sandbox, calls):
    chance = random.Random(1)
    projects = [sandbox.repository(f"repository-{number}") for number in range(10)]
    for number in range(calls // CALLS_PER_SESSION):
        project = chance.choice(projects)
        path = sandbox.home / ".claude" / "projects" / project.name / f"session-{number}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        write_session(chance, path, project, time.time() - chance.uniform(1, 30) * 86_400)


def measure(sandbox, *words):
    """A whole process: its output, its seconds on the clock and on the CPU, and its peak memory in MB."""
    began = time.perf_counter()
    with subprocess.Popen(words, cwd=sandbox.project, env=sandbox.env, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return output, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes


def main(calls=100_000):
    with tempfile.TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        write_history(sandbox, calls)
        size = sum(path.stat().st_size for path in sandbox.home.rglob("*.jsonl"))
        _, parsing, parsing_cpu, _ = measure(sandbox, sys.executable, "-c", PARSE, sandbox.home)
        output, learning, learning_cpu, megabytes = measure(sandbox, sandbox.scripts / "dejavu", "learn", "--json")
        _, again, _, _ = measure(sandbox, sandbox.scripts / "dejavu", "learn", "--json")
    assert json.loads(output)["calls"] == calls
    print(f"{calls:,} calls in {size / 1e6:,.0f} MB")
    print(f"parsing  {parsing:6.1f} s ({parsing_cpu:.1f} s of CPU)")
    print(f"learn    {learning:6.1f} s ({learning_cpu:.1f} s of CPU), {megabytes:.0f} MB (at most {MOST_MEGABYTES})")
    print(f"again    {again:6.1f} s")
    print(f"ratio    {learning / parsing:6.1f} (at most {MOST_RATIO}; {learning_cpu / parsing_cpu:.1f} by CPU)")
    return learning / parsing > MOST_RATIO or megabytes >= MOST_MEGABYTES


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
