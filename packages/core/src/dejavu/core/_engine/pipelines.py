"""The engine's four entry points, over any store, workspace and clock."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dejavu.core._checks import gates as before
from dejavu.core._digest.digest import digest
from dejavu.core._evidence import failures as after
from dejavu.core._evidence import learning as fixes
from dejavu.core._evidence import notes
from dejavu.core._gates.changes import record_changes
from dejavu.core._gates.context import CallContext
from dejavu.core._gates.hand_edits import enter
from dejavu.core._gates.patterns import script_of
from dejavu.core._gates.results import CallResult, read_outcome
from dejavu.core._gates.service import GateService
from dejavu.core._gates.upgrade import finish_upgrade
from dejavu.core._gates.workspace import Place, Workspace
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.calls import Abilities, Call, Decision, Outcome
from dejavu.core._model.gates import fingerprint
from dejavu.core._program import installed_version
from dejavu.core._settings import Settings
from dejavu.core._store import Store
from dejavu.core._store.scopes import ScopeState

MAX_COMMAND_BYTES = 64 * 1024

_HOUR = 3_600
_ECHO_SECONDS = 2
_OFF = Decision(reason="the mode is off")


@dataclass(frozen=True, slots=True)
class Pipelines:
    """Raises when the store cannot be used. `live` is false for calls that come from a host's history."""

    store: Store
    settings: Settings
    workspace: Workspace
    clock: Callable[[], float]
    live: bool = True

    def before(self, call: Call, abilities: Abilities = Abilities()) -> Decision:
        if refusal := self._refusal(call):
            return refusal
        script = script_of(call) if call.tool == "bash" else None
        with self.store.transaction():
            context = self.context(call)
            if call.id is None:
                context.notebook.drop(_report_name(context))
            elif script and script.changes_directory:
                # Some hosts report the outcome from the folder that the line's own `cd` led to.
                context.notebook.put(_folder_name(call), call.cwd, _HOUR)
            decision = before.decide(context, script) if script else Decision(reason="a file tool is never denied")
            return self._explained("before", decision)

    def after(self, call: Call, outcome: Outcome) -> Decision:
        if outcome.status not in ("success", "failure"):
            return Decision(reason=f"an {outcome.status} outcome is no evidence")
        if refusal := self._refusal(call):
            return refusal
        result = read_outcome(call, outcome)
        with self.store.transaction():
            if result.script and result.script.changes_directory:
                call = replace(call, cwd=self.store.notebook(self.clock).get(_folder_name(call)) or call.cwd)
            context = self.context(call)
            # History has a ledger of its own, and its successes would flood the notebook.
            if (self.live or outcome.status == "failure") and not _is_first_report(context, outcome):
                return self._explained("after", Decision(reason="the same call was reported twice"))
            return self._explained("after", _take_in(context, result))

    def session_started(self, session: str, cwd: str) -> Decision:
        if self.settings.mode == "off":
            return _OFF
        with self.store.transaction():
            service, place, _ = self._arrive(session, cwd)
            if self.store.notebook(self.clock).get("version") != installed_version():
                self.store.notebook(self.clock).put("version", installed_version(), 365 * DAY)
                self.store.log("init", service.now, version=installed_version())
            if self.settings.speaks and (text := digest(service, place.project)):
                return Decision("note", text, reason="the session's digest")
            return Decision(reason="there is no lesson to pass on")

    def session_ended(self, session: str) -> None:
        """Its chains stay, since a session can be resumed."""
        if self.settings.mode != "off":
            with self.store.transaction():
                self.store.sessions.set_recent_failures(session, (), self.clock())

    def context(self, call: Call) -> CallContext:
        """For use inside a transaction."""
        service, place, state = self._arrive(call.session, call.cwd)
        call = replace(call, cwd=place.folder)
        return CallContext(service, self.store.notebook(lambda: service.now), call, place, state)

    def _arrive(self, session: str, cwd: str) -> tuple[GateService, Place, ScopeState]:
        service = GateService(self.store, self.settings, self.workspace, self.clock())
        place = self.workspace.locate(cwd)
        finish_upgrade(service)
        enter(service, self.store.global_scope)
        state = enter(service, place.project)
        self.store.sessions.touch(session, place.project.id, service.now, live=self.live)
        # The hour is in the name, so that a claim made under a wrong clock cannot put sweeping off for years.
        if self.live and self.store.notebook(self.clock).claim(f"sweep:{service.now // _HOUR}", _HOUR):
            service.sweep()
        return service, place, state

    def _refusal(self, call: Call) -> Decision | None:
        if self.settings.mode == "off":
            return _OFF
        if len(call.subject.encode(errors="replace")) <= MAX_COMMAND_BYTES:
            return None
        reason = f"a call of over {MAX_COMMAND_BYTES // 1024} KiB was passed through unexamined"
        with self.store.transaction():
            self.store.log("degraded", self.clock(), reason=reason)
        return Decision(reason=reason)

    def _explained(self, moment: str, decision: Decision) -> Decision:
        if self.settings.debug:
            details = {"moment": moment, "action": decision.action, "key": decision.key, "reason": decision.reason}
            self.store.log("debug", self.clock(), **details)
        return decision


def _take_in(context: CallContext, result: CallResult) -> Decision:
    failures = []
    if result.script:
        failures = after.count_shell_call(context, result, result.script)
    else:
        after.count_file_call(context, result)
    if failures:
        result = replace(result, succeeded=False)
    change = record_changes(context, result)
    repeats = fixes.follow(context, result, change, tuple(counted.scoped.gate.key for counted in failures))
    if failures:
        return notes.note_for(context, failures, repeats)
    return Decision(reason="it failed, and file tools are only watched" if result.failed else "it did not fail")


def _is_first_report(context: CallContext, outcome: Outcome) -> bool:
    name = _report_name(context)
    if context.call.id is not None:
        return context.notebook.claim(name, _HOUR if outcome.status == "success" else DAY)
    ending = fingerprint(outcome.status, str(outcome.exit_code))
    if context.notebook.get(name) == ending:
        return False
    context.notebook.put(name, ending, _ECHO_SECONDS)
    return True


def _report_name(context: CallContext) -> str:
    return context.name("reported", context.call.id or "", context.call.tool, context.call.subject)


def _folder_name(call: Call) -> str:
    return f"{call.session}\0folder\0{call.id}"
