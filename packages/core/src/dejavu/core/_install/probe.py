"""Proof that a command is a working hook: it has to stop a call that a throwaway store knows to fail."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from dejavu.core._engine import Pipelines
from dejavu.core._model.calls import Call, Outcome
from dejavu.core._paths import Paths
from dejavu.core._project.workspace import Disk
from dejavu.core._settings import Settings
from dejavu.core._store import Store
from dejavu.core.hosts import Bridge, Wiring

_COMMAND = "dejavu-probe launch"
_FAILURE = Outcome("failure", "fatal: the probe always fails", exit_code=3)
_SECONDS = 30


def answers(wiring: Wiring, argv: Sequence[str] | None) -> bool:
    """Whether this process gives the reminder. None stands for a command that cannot be started."""
    if argv is None:
        return False
    with tempfile.TemporaryDirectory(prefix="dejavu-probe-", ignore_cleanup_errors=True) as folder:
        _teach(folder)
        payload = wiring.probe(Call("bash", _COMMAND, session="probe", cwd=folder, id="probe"))
        request = {"id": 1, "payload": payload} if isinstance(wiring.hooks, Bridge) else payload
        env = {name: value for name, value in os.environ.items() if not name.startswith("DEJAVU_")}
        env |= {"DEJAVU_HOME": folder, "DEJAVU_RESIDENT": "0"}
        try:
            line = json.dumps(request).encode() + b"\n"
            done = subprocess.run(argv, input=line, capture_output=True, cwd=folder, env=env, timeout=_SECONDS)
        except (OSError, subprocess.TimeoutExpired):
            return False
    return done.returncode == 0 and b"[dejavu] REMINDER" in done.stdout


def _teach(folder: str) -> None:
    # As a repository of its own, so that no gate lands in one that happens to hold the temporary folder.
    for name in ("objects", "refs"):
        Path(folder, ".git", name).mkdir(parents=True)
    Path(folder, ".git", "HEAD").write_bytes(b"ref: refs/heads/main\n")
    settings, store = Settings(), Store.open(Paths.locate(folder))
    try:
        pipelines = Pipelines(store, settings, Disk(None), time.time)
        with store.transaction():
            for session in range(settings.promote_count):
                pipelines.after(Call("bash", _COMMAND, session=str(session), cwd=folder, id="probe"), _FAILURE)
    finally:
        store.close()
