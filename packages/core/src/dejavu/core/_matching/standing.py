"""Whether a gate may speak now: whether its premises hold."""

from collections.abc import Iterable

from dejavu.core._fixes import Located, compare, kind_of, why_untrue
from dejavu.core._fixes.edits import spelled
from dejavu.core._model.fixes import ANY_FOLDER, Fix
from dejavu.core._model.gates import Gate
from dejavu.core._model.premises import Premise
from dejavu.core._project.checkout import Checkout
from dejavu.core._project.premises import YES, broken_premise, premises_of, premises_of_fault, premises_of_hooks


def why_stale(checkout: Checkout, gate: Gate, folder: str | None = None, tools: Iterable[str] = ()) -> str | None:
    """The premise that has failed, in words, or None. Without a call, it is judged where it was learned."""
    fault, is_written = gate.evidence.fault, gate.correction.author in ("agent", "user")
    premises = [*premises_of_fault(fault, tools or gate.pattern.text.split())]
    if fault.needs_program and gate.correction.author == "default" and gate.correction.text:
        # The usual stand-in for a program is the machine's.
        premises.append(Premise("environment", fault.needs_program))
    folder = folder or folder_of_lesson(gate)
    broken = broken_premise(checkout, premises, folder)
    return broken or (why_untrue(gate.fix, checkout, folder) if gate.fix and not is_written else None)


def folder_of_lesson(gate: Gate) -> str:
    """The folder that its fix's words count from."""
    folders = gate.fix.folders if gate.fix else ()
    return folders[-1] if folders and {".", ANY_FOLDER}.isdisjoint(folders) else "."


def premises_of_fix(fix: Fix, failed: Located) -> tuple[Premise, ...]:
    """What the machine and the checkout were like when the step needed the fix."""
    outside = (word for command in fix.new for word in command.split() if word.startswith(("~/", "/")))
    there = (Premise("path", path, YES) for path in outside if failed.exists(path))
    return (*there, *_premises_in_checkout(fix, failed))


def _premises_in_checkout(fix: Fix, failed: Located) -> tuple[Premise, ...]:
    if kind_of(fix).is_about_machine(fix):
        return ()
    if failed.step.usage.has("runs-hooks"):
        return premises_of_hooks(failed.checkout)
    work = compare.work(failed.step)
    # What an interpreter is given is the agent's work in progress, and changes all the time.
    is_tied = fix.target in (work, compare.plain_work(failed.step)) and (
        failed.classified.tasks or not failed.step.usage.known.language
    )
    return premises_of(failed.classified, failed.checkout, failed.folder, script=spelled(work) if is_tied else "")
