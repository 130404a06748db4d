"""Finds the learned fixes that bear on a call, and the call as each would have it."""

from dataclasses import dataclass
from functools import cached_property

from dejavu.core import _fixes
from dejavu.core._fixes import Located, compare
from dejavu.core._fixes.edits import MOST_STEPS_CORRECTED
from dejavu.core._fixes.kinds import address_prefix, path_prefix
from dejavu.core._model.fixes import ANY_FOLDER, LearnedFix
from dejavu.core._model.gates import Gate, fingerprint
from dejavu.core._patterns.keys import file_name, project_path
from dejavu.core._project.checkout import is_in_project
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script, Step
from dejavu.core._store.gates import ScopedGate

_MOST_WORDS = 20


@dataclass(frozen=True)
class Offer:
    """A gate's fix, applied to one call."""

    scoped: ScopedGate
    learned: LearnedFix
    script: Script | None = None
    """None for a file tool."""
    indexes: tuple[int, ...] = ()
    """Of the steps that the fix is for."""
    edits: tuple[_fixes.Edit, ...] = ()
    """Empty unless it can correct every one of them."""

    @property
    def gate(self) -> Gate:
        return self.scoped.gate

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self.script.steps[index] for index in self.indexes) if self.script else ()

    @property
    def is_sure(self) -> bool:
        """Whether the steps are those that failed, or ones that must fail as they did."""
        return self.learned.certain or all(work_id(step) in self.learned.works for step in self.steps)

    @cached_property
    def corrected(self) -> str | None:
        """The whole line, corrected. None where a person, an agent or a repository has written what to do."""
        correction = self.gate.correction
        if self.script is None or correction.author != "learned" or correction.foreign:
            return None
        return _fixes.corrected(self.script, list(self.edits))


def work_id(step: Step) -> str:
    """The same for steps that run one script, subcommand or one-liner, whatever they run it on."""
    is_its_own_work = "<code:" in step.signature.text or compare.asks_about_itself(step)
    return fingerprint(*compare.work(step), step.signature.text if is_its_own_work else "")


def gates_with_fix(context: CallContext, script: Script, *, active_only: bool = False) -> list[ScopedGate]:
    """Those whose fix may be for the line, or may have been followed in it."""
    words = {""}
    for step in script.steps[:MOST_STEPS_CORRECTED]:
        words.update((step.tool, *step.launcher, *map(file_name, step.arguments[:_MOST_WORDS])))
        for path in (word for word in step.arguments[:_MOST_WORDS] if "/" in word):
            words.add(context.locate(script, step).path_of(path).partition("/")[0])
    return _usable(context, context.service.with_fix_for(context.place.project, words, active_only=active_only))


def offer_for(context: CallContext, script: Script, scoped: ScopedGate) -> Offer | None:
    """The gate's fix, if it is for any step of the line."""
    learned = scoped.gate.fix
    if learned is None or learned.shell != context.call.shell or not is_shown_enough(learned):
        return None
    edits_by_step = {}
    for step in script.steps[:MOST_STEPS_CORRECTED]:
        at = context.locate(script, step)
        edits = _fixes.edits_for(learned.fix, at) if _holds_in(learned, at.folder) else None
        if edits is not None and _reaches(learned, at) and not _fixes.why_untrue(learned, at.checkout, at.folder):
            edits_by_step[step.index] = edits
    if not edits_by_step:
        return None
    is_complete = all(edits_by_step.values()) and len(script.steps) <= MOST_STEPS_CORRECTED
    all_edits = tuple(edit for edits in edits_by_step.values() for edit in edits) if is_complete else ()
    return Offer(scoped, learned, script, tuple(edits_by_step), all_edits)


def is_shown_enough(learned: LearnedFix) -> bool:
    """One file that was elsewhere says nothing of its folder."""
    return learned.fix.kind not in (path_prefix.KIND.name, address_prefix.KIND.name) or len(learned.works) > 1


def gates_with_path_fix(context: CallContext) -> list[ScopedGate]:
    """Those whose fix may lead from or to the file of a file tool's call."""
    path = project_path(context.call, context.place.worktree)
    words = {file_name(path), path.partition("/")[0]}
    return _usable(context, context.service.with_fix_for(context.place.project, words, active_only=False))


def _reaches(learned: LearnedFix, at: Located) -> bool:
    is_limited = _fixes.kind_of(learned.fix).takes_away_safety and not at.classified.is_harmless
    return not is_limited or (work_id(at.step) in learned.works and not at.classified.overwrites)


def _holds_in(learned: LearnedFix, folder: str) -> bool:
    if learned.about_machine or folder in learned.folders:
        return True
    return ANY_FOLDER in learned.folders and is_in_project(folder)


def _usable(context: CallContext, found: list[ScopedGate]) -> list[ScopedGate]:
    """A later release may have stored a kind of fix that this one does not know."""
    current = (scoped for scoped in found if not context.service.is_due(scoped))
    return [scoped for scoped in current if scoped.gate.fix and _fixes.is_safe(scoped.gate.fix.fix)]
