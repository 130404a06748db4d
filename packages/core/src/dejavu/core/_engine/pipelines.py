"""The three pipelines: before a call, after it, and the digest. They run over any store, workspace and clock.

What only one of them needs is imported in it, since a hook that has no engine pays for every module.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from dejavu.core._catalogue import use
from dejavu.core._checks.decide import decide
from dejavu.core._checks.deliver import Announce, deliver, repeated_denial, was_denied
from dejavu.core._checks.missed_fixes import count_missed_fix
from dejavu.core._checks.model import Question
from dejavu.core._checks.registry import find
from dejavu.core._edited_files.hand_edits import enter
from dejavu.core._edited_files.program_files import use_catalogue
from dejavu.core._edited_files.shared_secrets import take_warning
from dejavu.core._engine import reports
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._migrations.upgrade import finish_upgrade
from dejavu.core._model.calls import Abilities, Call, Decision, Outcome
from dejavu.core._model.notes import NOTE_TOOL
from dejavu.core._notes.channels import given_to_command, invitation, take_notes, typed_by_agent
from dejavu.core._patterns.keys import script_of
from dejavu.core._patterns.results import CallResult, read_outcome
from dejavu.core._program import installed_version
from dejavu.core._project.workspace import Place, Workspace
from dejavu.core._session.context import CallContext
from dejavu.core._session.follow_ups import count_refused_rewrite
from dejavu.core._session.marks import replaced_by
from dejavu.core._session.rule_warnings import take_rule_warnings
from dejavu.core._settings import Settings
from dejavu.core._shell import Script
from dejavu.core._store import Store
from dejavu.core._store.scopes import ScopeState

MAX_COMMAND_BYTES = 64 * 1024

_HOUR = 3_600
_TYPED_SECONDS = 600
_OFF = Decision(reason="the mode is off")


def before(question: Question, announce: Announce | None = None) -> Decision:
    """Steps > findings > verdict > decision."""
    findings = find(question)
    verdict = decide(question, findings, find)
    count_missed_fix(question, findings, find)
    return deliver(question.context, verdict, announce)


@dataclass(frozen=True, slots=True)
class Pipelines:
    """Runs each pipeline in one transaction, and once for each call. Raises when the store cannot be used."""

    store: Store
    settings: Settings
    workspace: Workspace
    clock: Callable[[], float]
    live: bool = True
    """False for calls that come from a host's history."""
    heard: bool = True
    """False in a replay, whose agent saw no message and ran every call as it was."""

    def before(self, call: Call, abilities: Abilities = Abilities(), announce: Announce | None = None) -> Decision:
        if refusal := self._refusal(call):
            return refusal
        call, notes = take_notes(call)
        with self.store.transaction():
            context = self.context(call)
            for text in given_to_command(call.subject) if notes else ():
                context.notebook.mark(typed_by_agent(text), _TYPED_SECONDS)
            script = _script_of(call)
            reports.expect(context, call, script)
            decision = repeated_denial(context) or before(Question.about(context, script, abilities), announce)
            return self._explained("before", decision)

    def after(self, call: Call, outcome: Outcome, abilities: Abilities = Abilities()) -> Decision:
        from dejavu.core._engine.after import after
        from dejavu.core._tools import is_other_tool

        is_refusal = outcome.status == "aborted" and call.tool == "bash"
        if outcome.status not in ("success", "failure") and not is_refusal:
            return Decision(reason=f"an {outcome.status} outcome is no evidence")
        if refusal := self._refusal(call):
            return refusal
        call, notes = take_notes(call)
        if call.tool == NOTE_TOOL:
            return self._note_alone(call)
        if is_refusal:
            return self._aborted(call, outcome)
        if is_other_tool(call):
            return self._after_other_tool(call, outcome)
        if outcome.status == "failure" and call.tool == "bash":
            _compile_patterns()
        with self.store.transaction():
            as_started = reports.in_first_folder(self.store.notebook(self.clock), call, _script_of(call))
            context = self.context(as_started, abilities)
            # History is counted once by other means, and its successes would flood the notebook.
            if (self.live or outcome.status == "failure") and not reports.is_first(context, outcome):
                return self._explained("after", Decision(reason="the same call was reported twice"))
            if self.heard and replaced_by(context):
                return self._explained("after", Decision(reason="another command ran in its place"))
            result = read_outcome(call, outcome, lambda script, step: context.locate(script, step).classified.job)
            return self._explained("after", after(context, result, notes))

    def session_started(self, session: str, cwd: str, abilities: Abilities = Abilities()) -> Decision:
        if self.settings.mode == "off":
            return _OFF
        with self.store.transaction():
            context = self.context(Call("", "", session, cwd), abilities)
            if context.notebook.get("version") != installed_version():
                context.notebook.put("version", installed_version(), 365 * DAY)
                self.store.rules.expire()
                self.store.log("init", context.now, version=installed_version())
            if self.settings.speaks and (text := self._opening_words(context)):
                return Decision("note", text, reason="the session's digest")
            return Decision(reason="there is no lesson to pass on")

    def session_ended(self, session: str) -> None:
        """Its reminders stay, since a session can be resumed."""
        if self.settings.mode != "off":
            with self.store.transaction():
                self.store.sessions.drop_recent_failures(session)

    def context(self, call: Call, abilities: Abilities = Abilities()) -> CallContext:
        """Bring the store up to date with the call's project. It has to be called inside a transaction."""
        service = GateService(self.store, self.settings, self.workspace, self.clock())
        notebook = self.store.notebook(lambda: service.now)
        place = self.workspace.locate(call.cwd)
        state = self._enter(service, place)
        self.store.sessions.touch(call.session, place.project.id, service.now, live=self.live)
        # The hour is in the name, so that a claim made under a wrong clock cannot put sweeping off for years.
        if self.live and notebook.claim(f"sweep:{service.now // _HOUR}", _HOUR):
            service.sweep()
        placed = call if call.cwd == place.folder else replace(call, cwd=place.folder)
        return CallContext(service, notebook, placed, place, state, self.heard, abilities)

    def _enter(self, service: GateService, place: Place) -> ScopeState:
        """Take in the files that people edit. For calls from history, once in a transaction is enough."""
        store = self.store
        if not self.live and (entered := store.until_commit.get(place)):
            store.shared_files.in_use, catalogue = entered
            use(catalogue)
            return store.scopes.enter(place.project)
        finish_upgrade(service)
        enter(service, store.global_scope)
        state = enter(service, place.project)
        store.until_commit[place] = (store.shared_files.in_use, use_catalogue(service, place))
        return state

    def _opening_words(self, context: CallContext) -> str:
        from dejavu.core._digest.digest import digest

        warning = take_warning(context.service, context.place.project) if self.live else ""
        invited = invitation(context.abilities) if self.settings.invite_notes else ""
        return "\n".join(filter(None, (digest(context), warning, take_rule_warnings(context), invited)))

    def _note_alone(self, call: Call) -> Decision:
        from dejavu.core._engine.notes import with_notes

        with self.store.transaction():
            context = self.context(replace(call, subject=""))
            return with_notes(context, CallResult(None, succeeded=True), Decision(), [call.subject])

    def _after_other_tool(self, call: Call, outcome: Outcome) -> Decision:
        from dejavu.core._evidence.other_tools import count_tool_call

        with self.store.transaction():
            context = self.context(call)
            if (self.live or outcome.status == "failure") and not reports.is_first(context, outcome):
                return self._explained("after", Decision(reason="the same call was reported twice"))
            return self._explained("after", count_tool_call(context, outcome))

    def _aborted(self, call: Call, outcome: Outcome) -> Decision:
        from dejavu.core._evidence.known_fixes import count_refusal

        with self.store.transaction():
            context = self.context(call)
            if "[dejavu]" not in outcome.output and not was_denied(context):
                count_refused_rewrite(context)
                count_refusal(context)
        return Decision(reason="an aborted outcome is no evidence")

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


@cache
def _compile_patterns() -> None:
    """A process's first failure compiles many, and other hooks are not to wait for the store's lock meanwhile."""
    read_outcome(Call("bash", "ship it", "", "/"), Outcome("failure", "error: it failed", 2))


def _script_of(call: Call) -> Script | None:
    return script_of(call) if call.tool == "bash" else None
