"""What a host package needs to connect an agent to dejavu."""

from dejavu.core._model.calls import Abilities, InstructionFiles
from dejavu.core.hosts._continuity import Continuity
from dejavu.core.hosts._events import (
    After,
    Before,
    Event,
    HookContext,
    Notebook,
    Prompted,
    SessionEnded,
    SessionStarted,
)
from dejavu.core.hosts._folder import ShellFolder
from dejavu.core.hosts._history import (
    Skipped,
    Transcript,
    epoch_seconds,
    home_folder,
    open_read_only,
    read_json_lines,
    read_record,
    read_tail,
)
from dejavu.core.hosts._host import Host
from dejavu.core.hosts._notes import noted
from dejavu.core.hosts._payloads import (
    Payload,
    Shape,
    exited,
    hook_specific_output,
    json_object,
    text_of,
    with_system_message,
)
from dejavu.core.hosts._tools import Tools, ended, starting
from dejavu.core.hosts._wiring import Bridge, HookFile, Problem, Target, Wiring

__all__ = [
    "Abilities",
    "After",
    "Before",
    "Bridge",
    "Continuity",
    "Event",
    "HookContext",
    "HookFile",
    "Host",
    "InstructionFiles",
    "Notebook",
    "Payload",
    "Problem",
    "Prompted",
    "SessionEnded",
    "SessionStarted",
    "Shape",
    "ShellFolder",
    "Skipped",
    "Target",
    "Tools",
    "Transcript",
    "Wiring",
    "ended",
    "epoch_seconds",
    "exited",
    "home_folder",
    "hook_specific_output",
    "json_object",
    "noted",
    "open_read_only",
    "read_json_lines",
    "read_record",
    "read_tail",
    "starting",
    "text_of",
    "with_system_message",
]
