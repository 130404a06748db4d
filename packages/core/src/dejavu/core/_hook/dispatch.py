"""Request bytes to answer bytes: the one function behind every transport."""

import contextlib
import json
import os
from collections.abc import Callable, Sequence
from dataclasses import replace

from dejavu.core._engine import Pipelines
from dejavu.core._engine.rules_alone import RulesAlone
from dejavu.core._errors import DejavuError, describe_fault
from dejavu.core._hook.comments import without_comments
from dejavu.core._hook.events import Listener, caller_of, hear_despite_fault, join
from dejavu.core._hook.request import Request, pack_answer, parse_payload
from dejavu.core._hook.status_line import REQUEST, status_line
from dejavu.core._messages import one_line
from dejavu.core._model.calls import Decision
from dejavu.core._paths import Paths
from dejavu.core._project.workspace import Disk
from dejavu.core._scrub import scrub
from dejavu.core._settings import Settings, usable_settings
from dejavu.core._store import EventLog, Store
from dejavu.core._validation import InvalidError
from dejavu.core.hosts import Before, Event, HookContext, Host, Payload
from dejavu.core.hosts._host import load_host

_ASIDE_LENGTH = 200


class Dispatcher:
    def __init__(self, paths: Paths, *, is_retrying: bool = False) -> None:
        self._paths = paths
        self._store = Store.open(paths)
        self._store.is_retrying = is_retrying
        self.settings = Settings()
        """Those of the latest request."""

    def respond(self, data: bytes, send_early: Callable[[bytes], None] | None = None) -> bytes:
        """Any fault in answering a well-formed request gives no verdict, and is logged.

        `send_early` gets the answer beforehand, if it is certain while there is still something to record.
        """
        request = Request.unpack(data)
        # A relative path in the payload or on PATH must mean the same in whichever process answers.
        with contextlib.suppress(OSError):
            os.chdir(request.cwd)
        debug = request.debug
        try:
            if request.host == REQUEST:
                return pack_answer(status_line(self._store, self._paths, request.cwd, request.env), [])
            self.settings, mistake = usable_settings(self._paths, request.env)
            debug = self.settings.debug
            return self._answer(request, send_early, mistake)
        except Exception as fault:
            return _silence(self._degrade(request, fault), debug)

    def give_up(self, data: bytes, reason: str) -> bytes:
        """No verdict, and nothing done but to log why."""
        request = Request.unpack(data)
        return _silence(self._degrade(request, DejavuError(reason)), request.debug)

    def close(self) -> None:
        self._store.close()

    def _answer(
        self, request: Request, send_early: Callable[[bytes], None] | None, mistake: DejavuError | None
    ) -> bytes:
        debug = self.settings.debug
        if self.settings.mode == "off":
            return _silence(Decision(reason="the mode is off"), debug)
        host, payload = load_host(request.host), parse_payload(request.body)
        notebook = self._store.notebook(lambda: request.at)
        context = HookContext(tuple(request.words[1:]), request.cwd, request.env, notebook)
        pipelines = Pipelines(self._store, self.settings, Disk(request.env.get("PATH")), lambda: request.at)

        def worded(decisions: list[Decision]) -> bytes:
            verdict = join(decisions)
            # Here, so that it is done even after a fault in the engine.
            if host.strips_comments and events and isinstance(events[-1], Before):
                verdict = without_comments(events[-1].call, verdict)
            answer = None if verdict.action == "none" else host.answer(payload, context, verdict)
            return pack_answer(_printed(host, answer, verdict.aside), decisions if debug else [])

        decisions: list[Decision] = []
        announce = (lambda last: send_early(worded([*decisions, last]))) if send_early else None
        events: Sequence[Event] = ()
        try:
            if not (events := host.read(payload, context)):
                nothing = Decision(reason=f"the payload holds nothing that dejavu watches in {host.title}")
                return _silence(nothing, debug)
            if mistake:
                raise mistake
            listener = Listener(pipelines, notebook, caller_of(events[-1]), host)
            for event in events[:-1]:
                decisions.append(listener.hear(event))
            decisions.append(listener.hear(events[-1], announce))
        except Exception as fault:
            # What was decided so far is stored, so it must still be said. The rest could each wait for a lock.
            with contextlib.closing(Store.in_memory()) as scratch:
                events = events or host.read(payload, replace(context, notebook=scratch.notebook(lambda: request.at)))
            decisions.append(self._degrade(request, fault))
            with contextlib.suppress(Exception):
                rules = RulesAlone(self._store, self.settings, pipelines.workspace, request.at, fault)
                decisions += hear_despite_fault(rules, events, host)
        return worded(decisions)

    def _degrade(self, request: Request, fault: Exception) -> Decision:
        # Invalid data is how a host's change of format shows, so its field is named.
        reason = str(fault) if isinstance(fault, InvalidError) else describe_fault(fault)
        with contextlib.suppress(Exception):
            EventLog(self._paths).append("degraded", request.at, host=request.host, reason=reason)
        return Decision(reason=reason)


def _printed(host: Host, answer: Payload | None, aside: str) -> str:
    lines: Sequence[Payload] = [] if answer is None else [answer]
    if aside and host.show:
        # It goes to a terminal, and may quote what an agent wrote.
        lines = host.show(one_line(scrub(aside), _ASIDE_LENGTH), answer or {})
    return "".join(json.dumps(line) + "\n" for line in lines)


def _silence(decision: Decision, debug: bool) -> bytes:
    return pack_answer("", [decision] if debug else [])
