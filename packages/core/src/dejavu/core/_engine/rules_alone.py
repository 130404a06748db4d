"""Holds a call against the rules when nothing else can be done: a setting is wrong, or the store cannot be used."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct

from dejavu.core._checks import rules
from dejavu.core._checks.decide import decide
from dejavu.core._checks.deliver import deliver
from dejavu.core._checks.model import Finding, Question
from dejavu.core._edited_files.moves import follow_repository
from dejavu.core._edited_files.rule_files import FILE_NAME, project_file
from dejavu.core._engine.pipelines import MAX_COMMAND_BYTES
from dejavu.core._errors import BusyError, DejavuError
from dejavu.core._gates.service import GateService
from dejavu.core._model.calls import Abilities, Call, Decision
from dejavu.core._model.gates import fingerprint
from dejavu.core._patterns.keys import script_of
from dejavu.core._program import program_name
from dejavu.core._project.workspace import Workspace
from dejavu.core._scrub import scrub
from dejavu.core._session.context import CallContext
from dejavu.core._settings import Settings
from dejavu.core._store import Store

_TOLD_SECONDS = 30 * 86_400
_FAULT_LENGTH = 500


class RulesAlone(Struct, frozen=True):
    """Learns nothing and rewrites nothing."""

    store: Store
    settings: Settings
    workspace: Workspace
    now: float
    fault: Exception

    def has_any(self, cwd: str) -> bool:
        """Whether a file of rules holds in this folder."""
        own = self.store.paths and self.store.paths.config / FILE_NAME
        return os.path.exists(project_file(self.workspace.locate(cwd))) or bool(own and os.path.exists(own))

    def before(self, call: Call, abilities: Abilities = Abilities()) -> Decision:
        if len(call.subject.encode(errors="replace")) <= MAX_COMMAND_BYTES:
            for store in self._stores():
                with contextlib.suppress(DejavuError, OSError), store.transaction():
                    return self._before(store, call, abilities)
        return Decision()

    def warning(self, session: str, *, rather_twice: bool) -> str:
        """What the agent is to pass on to the person, once a session, or "".

        `rather_twice` decides where there is no way to remember that it was said.
        """
        if isinstance(self.fault, BusyError) or not isinstance(self.fault, DejavuError | OSError):
            return ""
        try:
            self._mark_told(session)
        except FileExistsError:
            return ""
        except OSError:
            if not rather_twice:
                return ""
        fault = " ".join(scrub(str(self.fault))[:_FAULT_LENGTH].split())
        return (
            "[dejavu] WARNING: tell the user that dejavu met a fault. Their rules still apply, and"
            f" `{program_name()} doctor` says more. {fault}"
        )

    def _stores(self) -> Iterator[Store]:
        """The real one counts and logs. A copy still has the last good rules. An empty one needs no database."""
        if not isinstance(self.fault, BusyError):
            yield self.store
        if paths := self.store.paths:
            for store in (Store.snapshot(paths), Store.empty(paths)):
                with contextlib.closing(store):
                    yield store

    def _before(self, store: Store, call: Call, abilities: Abilities) -> Decision:
        service, place = GateService(store, self.settings, self.workspace, self.now), self.workspace.locate(call.cwd)
        follow_repository(service, place.project)
        notebook, state = store.notebook(lambda: self.now), store.scopes.enter(place.project)
        context = CallContext(service, notebook, replace(call, cwd=place.folder), place, state, abilities=abilities)
        question = Question.about(
            context, script_of(call) if call.tool == "bash" else None, replace(abilities, rewrites=False)
        )

        def find(question: Question) -> list[Finding]:
            # A store in memory would forget a note, and so give it at every call.
            return [finding for finding in rules.check(question) if finding.in_force or store.on_disk]

        return deliver(context, decide(question, find(question), find))

    def _mark_told(self, session: str) -> None:
        """With an empty file, which even a full disk has room for."""
        if not self.store.paths:
            return
        folder = self.store.paths.state
        # One broken file can give several errors, and each starts with its name.
        name = f"told-{fingerprint(session, str(self.fault).partition(': ')[0])}"
        if not os.path.lexists(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / name).touch(0o600, exist_ok=False)
        for old in folder.glob("told-*"):
            with contextlib.suppress(OSError):
                if old.stat().st_mtime < self.now - _TOLD_SECONDS:
                    old.unlink()
