"""The engine as other programs use it."""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Sequence

from dejavu.core._engine.pipelines import Pipelines
from dejavu.core._engine.rules_alone import RulesAlone
from dejavu.core._errors import describe_fault
from dejavu.core._model.calls import Abilities, Call, Decision, InstructionFiles, Outcome
from dejavu.core._paths import Paths
from dejavu.core._project.workspace import Disk
from dejavu.core._settings import usable_settings
from dejavu.core._store import EventLog, Store


class Engine:
    """dejavu's gates, on the store that the hooks use, or on another one under `home`.

    No method raises: a fault gives a decision that says nothing, with the fault as its `reason`, unless a rule is about
    the call. An engine may be shared between threads, and its store between processes.
    """

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        self._paths = Paths.locate(home)
        self._store = Store.open(self._paths)
        self._lock = threading.Lock()

    def before(self, call: Call, *, rewrite: bool = False) -> Decision:
        """Ask before running a call. On `deny`, give the agent the message instead of running it.

        Only with `rewrite`, and with autofix on, can the action be `rewrite`.
        """
        return self._ask(lambda pipelines: pipelines.before(call, Abilities(rewrites=rewrite)), call)

    def after(self, call: Call, outcome: Outcome) -> Decision:
        """Report how a call ended. On `note`, add the message to its output."""
        return self._ask(lambda pipelines: pipelines.after(call, outcome))

    def session_started(
        self, session: str, cwd: str, *, instructions: Sequence[str] = InstructionFiles().names
    ) -> Decision:
        """Report a new or compacted context. On `note`, the message is the digest.

        It leaves out what the agent is told anyway, by the project's files with the names in `instructions`.
        """
        abilities = Abilities(instructions=InstructionFiles(tuple(instructions)))
        return self._ask(lambda pipelines: pipelines.session_started(session, cwd, abilities))

    def session_ended(self, session: str) -> None:
        """Drop the commands that were kept in case their fix followed."""
        self._ask(lambda pipelines: pipelines.session_ended(session))

    def close(self) -> None:
        """Release the store. Another call opens it again."""
        with self._lock:
            self._store.close()

    def _ask(self, question: Callable[[Pipelines], Decision | None], call: Call | None = None) -> Decision:
        """Whatever goes wrong, a `call` that is about to run still meets the rules."""
        settings, disk = None, Disk(os.environ.get("PATH"))
        with self._lock:
            try:
                settings, mistake = usable_settings(self._paths, os.environ)
                if mistake:
                    raise mistake
                return question(Pipelines(self._store, settings, disk, time.time)) or Decision()
            except Exception as fault:
                reason = describe_fault(fault)
                EventLog(self._paths).append("degraded", time.time(), reason=reason)
                with contextlib.suppress(Exception):
                    if call and settings and settings.speaks:
                        decision = RulesAlone(self._store, settings, disk, time.time(), fault).before(call)
                        if decision.action != "none":
                            return decision
                return Decision(reason=reason)
