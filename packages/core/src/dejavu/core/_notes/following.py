"""What every shell call does for notes: it is evidence for those to come, and for or against those that are kept."""

from collections.abc import Iterator
from typing import NamedTuple

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.notes import Ending, Form, Note, Run
from dejavu.core._notes.forms import does_work, form_of, hidden, is_same, is_within
from dejavu.core._patterns.results import CallResult
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Step

_MOST_STEPS = 20
_MOST_RECALLED = 2


class Ran(NamedTuple):
    """A step of the present call."""

    step: Step
    form: Form
    folder: str
    ending: Ending

    def as_run(self, session: str) -> Run:
        return Run(hidden(self.form, session), self.folder, self.ending)


def steps_of(context: CallContext, result: CallResult, *, reads: bool = False) -> Iterator[Ran]:
    """Those that are no reads, or else those that are."""
    script = result.script
    if script is None or not script.parsed:
        return
    chosen = [step for step in script.steps if (step.effect == "reads") == reads and does_work(step)]
    for step in chosen[-_MOST_STEPS:]:
        if (ending := _ending(context, result, step)) is not None:
            at = context.locate(script, step)
            yield Ran(step, form_of(at), at.folder, ending)


def follow_notes(context: CallContext, result: CallResult) -> list[Note]:
    """Record how the steps ended. Returns the notes on those that failed, which this agent has yet to be shown."""
    steps, notes, scope = list(steps_of(context, result)), context.store.notes, context.place.project.id
    notes.add_runs(context.session, (ran.as_run(context.call.session) for ran in steps), context.now)
    recalled = []
    for ran in steps:
        for note in notes.about(scope, ran.form.work) if ran.ending != "unknown" else ():
            if _weigh(context, result, ran, note) and context.notebook.claim(context.name("recalled", note.key), DAY):
                recalled.append(note)
    return recalled[:_MOST_RECALLED]


def _ending(context: CallContext, result: CallResult, step: Step) -> Ending | None:
    ended = result.steps[step.index]
    if ended == "never ran":
        return None
    if ended == "failed" or step.index in result.suspects:
        return "failed"
    return "worked" if ended == "worked" and not (context.call.background or step.background) else "unknown"


def _weigh(context: CallContext, result: CallResult, ran: Ran, note: Note) -> bool:
    """Returns whether the note may help."""
    from dejavu.core._notes import life

    scope, changed = context.place.project.id, note
    followed = [each for each in note.subjects if each.folder == ran.folder and is_within(each.form, ran.form)]
    # Tests that ran and failed say nothing against the way in which they were started.
    is_fault = ran.ending == "failed" and not result.got_going(ran.step.index)
    for subject in followed:
        if ran.ending == "worked":
            changed = life.having_worked(changed, subject, context.now)
        elif is_fault and is_same(subject.form, ran.form):
            # An error with no known cause may be the fault of that day's work.
            failures = subject.failures + (life.FAILURES_TO_STOP if result.cause else 1)
            changed = life.with_failures(changed, subject, failures)
    if changed != note:
        context.store.notes.put(scope, changed)
    if ran.ending == "worked" or (followed and not is_fault) or not (context.settings.speaks and context.heard):
        return False
    return life.standing_of(note, context.service, scope, context.checkout)[0] == "current"
