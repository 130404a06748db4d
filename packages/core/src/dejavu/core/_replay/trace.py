"""The trace format: one JSON object for each tool call, in time order."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError, model_validator

from dejavu.core._errors import DejavuError
from dejavu.core._model.calls import Call, Outcome, Tool

MAX_LINE_BYTES = 16 * 1024 * 1024

# A trace has no field for these, so the hosts' own words have to tell.
_TIMED_OUT = re.compile(r"(?im)^(?:command timed out|\w+ tool terminated command after exceeding timeout)")
_STARTED_IN_BACKGROUND = re.compile(r"(?i)(?:command )?running in background|.{0,80}output is being written to")
_MOVED_TO_BACKGROUND = re.compile(r"(?im)^command did not complete within .{0,40}timeout")
_STILL_RUNNING = re.compile(
    r"(?i)running in (?:the )?background|output is being written to|interim output|running with session"
    r"|moved to (?:the )?background|backgrounded command"
)


class Record(BaseModel):
    ts: datetime
    session: str
    project: str
    tool: Tool
    failed: bool
    cwd: str | None = None
    command: str | None = None
    path: str | None = None
    exit: int | None = None
    aborted: bool = False
    output: str | None = None

    @model_validator(mode="after")
    def _has_command(self) -> Self:
        if self.tool == "bash" and self.command is None:
            raise ValueError("a bash call needs a command")
        return self

    @property
    def time(self) -> float:
        return self.ts.replace(tzinfo=self.ts.tzinfo or UTC).timestamp()

    def call(self, call_id: str) -> Call:
        subject = self.command if self.tool == "bash" else self.path
        background = self.exit is None and bool(_STARTED_IN_BACKGROUND.match(self.output or ""))
        return Call(self.tool, subject or "", self.session, self.cwd or "", call_id, background=background)

    def outcome(self) -> Outcome:
        output = self.output or ""
        if self.aborted:
            return Outcome("aborted")
        if self.failed:
            return Outcome("failure", output, self.exit, self.tool == "bash" and bool(_TIMED_OUT.search(output)))
        if self.tool == "bash" and _MOVED_TO_BACKGROUND.search(output):
            return Outcome("failure", output, timed_out=True)
        if self.exit is None and _STILL_RUNNING.search(output):
            return Outcome("unknown")
        return Outcome("success", output, self.exit)


def read_trace(path: Path) -> Iterator[tuple[int, Record]]:
    """Each call with its line number, from 1."""
    opener = gzip.open if path.suffix == ".gz" else open
    number = 0
    try:
        with opener(path, "rb") as stream:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES + 1), b""), 1):
                if line.strip():
                    yield number, _parse(line, f"{path}, line {number}")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DejavuError(f"{path} cannot be read past line {number}: {error}.") from error


def _parse(line: bytes, where: str) -> Record:
    if len(line) > MAX_LINE_BYTES:
        raise DejavuError(f"{where}: it is longer than 16 MiB. A trace has one call on each line.")
    try:
        # Not pydantic's own parser, which refuses the half of a surrogate pair that cut output can end in.
        return Record.model_validate(json.loads(line.decode("utf-8-sig")))
    except ValidationError as error:
        problem = error.errors()[0]
        raise DejavuError(": ".join((where, *map(str, problem["loc"]), problem["msg"])) + ".") from error
    except (ValueError, RecursionError) as error:
        raise DejavuError(f"{where}: it is not JSON. A trace has one JSON object on each line, in UTF-8.") from error
