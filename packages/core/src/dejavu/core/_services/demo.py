"""The service behind `demo`: a throwaway store, with a real hook process in front of it."""

import contextlib
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from dejavu.core._engine import Pipelines
from dejavu.core._hook.command import hook_argv
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._model.calls import Call, Outcome
from dejavu.core._paths import Paths
from dejavu.core._project.workspace import Disk
from dejavu.core._settings import Settings
from dejavu.core._store import Store
from dejavu.core.hosts import Host

__all__ = ["DemoProject", "demo_project"]

_DENIALS = ("[dejavu] REMINDER", "[dejavu] BLOCK")
_NEEDED_BY_PYTHON = ("SYSTEMROOT", "LD_LIBRARY_PATH")


@dataclass(frozen=True, slots=True)
class DemoProject:
    """A temporary folder with a store of its own. Its agent is a script, and is not asked for notes."""

    host: Host
    root: Path
    home: Path
    pipelines: Pipelines

    def ask_hook(self, call: Call) -> str | None:
        """The message with which the host's hook denies a call, if it does."""
        payload = json.dumps(HostSetup.of(self.host).wiring.probe(call)).encode()
        env = {name: os.environ[name] for name in _NEEDED_BY_PYTHON if name in os.environ}
        env |= dict.fromkeys(("HOME", "USERPROFILE", "DEJAVU_HOME"), str(self.home))
        env["DEJAVU_RESIDENT"] = "0"
        argv = hook_argv(self.host.name)
        done = subprocess.run(argv, input=payload, capture_output=True, cwd=self.root, env=env)
        texts = _strings(json.loads(done.stdout or "null"))
        return next((text for text in texts if text.startswith(_DENIALS)), None)

    def start(self, session: str) -> str:
        """Start a session. Returns its digest."""
        return self.pipelines.session_started(session, str(self.root)).message

    def report(self, call: Call, outcome: Outcome) -> str:
        """Report how a call ended. Returns the note for the agent, which may be empty."""
        return self.pipelines.after(call, outcome).message


@contextlib.contextmanager
def demo_project(host: Host, files: Mapping[str, str], rules: str) -> Iterator[DemoProject]:
    """`rules` become the global `rules.toml`, which needs no trust."""
    with tempfile.TemporaryDirectory(prefix="dejavu-demo-", ignore_cleanup_errors=True) as folder:
        root, home = (Path(folder).resolve() / name for name in ("shop", "home"))
        contents = {root / name: text for name, text in files.items()} | {
            Paths.locate(home).config / "rules.toml": rules
        }
        for path, text in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        with contextlib.closing(Store.open(Paths.locate(home))) as store:
            yield DemoProject(host, root, home, Pipelines(store, Settings(invite_notes=False), Disk(None), time.time))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for item in value.values():
            yield from _strings(item)
    elif isinstance(value, str):
        yield value
