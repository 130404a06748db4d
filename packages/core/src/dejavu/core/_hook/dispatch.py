"""Request bytes to answer bytes: the one function behind every transport."""

import contextlib
import traceback
from pathlib import Path

from dejavu.core._errors import DejavuError
from dejavu.core._hook.events import decide, join
from dejavu.core._hook.request import Request, pack_answer
from dejavu.core._paths import Paths
from dejavu.core._settings import Settings, load_settings
from dejavu.core._store import EventLog, Store
from dejavu.core.hosts import HookContext, Payload
from dejavu.core.hosts._host import load_host


class Dispatcher:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._store = Store.open(paths)
        self.settings = Settings()
        """Those of the latest request."""

    def respond(self, data: bytes) -> bytes:
        """Any fault in answering a well-formed request gives no verdict, and is logged."""
        request = Request.unpack(data)
        debug = request.debug
        explanations: list[str] = []
        answer = None
        try:
            self.settings = load_settings(self._paths, request.env)
            debug = self.settings.debug
            answer = self._answer(request, self.settings, explanations)
        except Exception as fault:
            explanations.append(degrade(self._paths, request, fault))
        return pack_answer(answer, explanations if debug else [])

    def close(self) -> None:
        self._store.close()

    def _answer(self, request: Request, settings: Settings, explanations: list[str]) -> Payload | None:
        if settings.mode == "off":
            explanations.append("none: the mode is off")
            return None
        host, payload = load_host(request.host), request.payload()
        context = HookContext(
            tuple(request.words[1:]), request.cwd, request.env, self._store.notebook(lambda: request.at)
        )
        decisions = []
        for event in host.read(payload, context):
            try:
                decision = decide(event, request, self._store, settings)
            except Exception as fault:
                # What was decided so far has been stored, so it must be said. The rest could each wait for a lock.
                explanations.append(degrade(self._paths, request, fault))
                break
            decisions.append(decision)
            explanations.append(f"{decision.action}: {decision.reason or 'nothing to say'}")
        if not explanations:
            explanations.append(f"none: the payload holds nothing that dejavu watches in {host.title}")
        verdict = join(decisions)
        return None if verdict.action == "none" else host.answer(payload, context, verdict)


def degrade(paths: Paths, request: Request, fault: Exception) -> str:
    """Log that the hook failed open, if the log can be written. Returns the explanation."""
    reason = _describe(fault)
    with contextlib.suppress(Exception):
        EventLog(paths).append("degraded", request.at, host=request.host, reason=reason)
    return f"no verdict: {reason}"


def _describe(fault: Exception) -> str:
    if isinstance(fault, DejavuError | OSError) or type(fault).__module__ == "sqlite3":
        return str(fault)
    # The text of any other error may quote the payload.
    origin = traceback.extract_tb(fault.__traceback__)[-1]
    return f"{type(fault).__name__} in {origin.name} ({Path(origin.filename).name}:{origin.lineno})"
