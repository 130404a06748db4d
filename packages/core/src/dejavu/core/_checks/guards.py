"""The check for well-known servers and watchers in the foreground, which needs no earlier failure."""

from collections.abc import Iterator

from msgspec import Struct

from dejavu.core import _messages as messages
from dejavu.core._causes.names import owner
from dejavu.core._checks.model import Action, Finding, Question, Want
from dejavu.core._messages import Advice
from dejavu.core._project.servers import awaited_steps, endless_behind
from dejavu.core._session import guarded
from dejavu.core._session.changes import was_written
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script, Step
from dejavu.core._shell.endless import Endless, endless

_GUARD = "guard"
_SHORT_TIMEOUT_SECONDS = 30
_IN_A_SHELL = "Add `> /tmp/server.log 2>&1 &` to it."
_IN_POWERSHELL = "Start it with `Start-Process`."


class _GuardSpeaker(Struct, frozen=True):
    """Logs what a guard does, and remembers it for the session so that a retry runs."""

    context: CallContext
    key: str

    def speak(self, action: Action, advice: Advice) -> str:
        context = self.context
        event = {"override": "override", "note": "noted"}.get(action, "reminded")
        details = {"scope": context.place.project.id, "pattern": advice.title, "session": context.session}
        context.store.log(event, context.now, key=self.key, via=_GUARD, **details)
        if action == "override":
            return ""
        self.stand_aside()
        if action == "note":
            return messages.message("NOTE", "this call never returns by itself", advice)
        way_out = f"If you are sure it will return, run it again, or {messages.how_to_override(context.abilities)}."
        return messages.message("REMINDER", f"this call was not run, because {advice.because}", advice, way_out)

    def stand_aside(self) -> None:
        guarded.mark_guarded(self.context, self.key)


def check(question: Question) -> Iterator[Finding]:
    context, script = question.context, question.script
    if script is None or not context.settings.guards or not would_wait(question):
        return
    for step in awaited_steps(script, background_too=_background_holds_up(question)):
        if found := endless_behind(context.checkout, step, context.locate(script, step).folder):
            yield _finding(question, script, step, found)
            # The line would get no further.
            return


def would_wait(question: Question) -> bool:
    """Whether a command that never ends would hold the agent up for long."""
    call = question.context.call
    is_brief = call.timeout is not None and call.timeout <= _SHORT_TIMEOUT_SECONDS
    return question.abilities.waits and not call.background and not is_brief


def _background_holds_up(question: Question) -> bool:
    """A redirection or a trap anywhere in the line may free the call's output, so it gets the doubt."""
    command = question.context.call.subject
    return question.abilities.waits_for_output and not any(sign in command for sign in (">", "trap "))


def _finding(question: Question, script: Script, step: Step, found: Endless) -> Finding:
    context = question.context
    speaker = _GuardSpeaker(context, guarded.guard_key(context, step))
    wants: Want = "remind"
    reason = f"`{found.name}` runs until it is stopped"
    if guarded.has_returned(context, speaker.key):
        wants, reason = "run", "it has been seen to return in this project"
    elif step.usage.has("framework-script") and was_written(context, step) and endless(step):
        wants, reason = "run", "its script is known only by its name, and was written in this session"
    elif guarded.was_guarded(context, speaker.key):
        wants, reason = "run", "this session was told that it never returns, and this is its retry"
    return Finding(
        source=_GUARD,
        key=speaker.key,
        wants=wants,
        reason=reason,
        advice=_advice(question, script, step, found),
        speaker=speaker,
        steps=frozenset({step.index}),
        # A fix that was learned for the step says more.
        weight=(0,),
        notes_instead=wants == "remind",
        via=_GUARD,
    )


def _advice(question: Question, script: Script, step: Step, found: Endless) -> Advice:
    in_the_shell = _IN_POWERSHELL if question.context.call.shell else _IN_A_SHELL
    sentences = ["Run it in the background.", question.abilities.background or in_the_shell]
    if any(later.role == "main" for later in script.steps[step.index + 1 :]):
        sentences.append("Give the steps after it a call of their own.")
    if found.watch_option:
        program = found.name.removesuffix(found.watch_option).strip()
        sentences.append(f"To get one result instead, run `{program}` without `{found.watch_option}`.")
    is_direct = endless(step) is not None or found.name.startswith(f"{step.tool} ")
    subject = "It" if is_direct else f"It runs `{found.name}`, which"
    return Advice(
        title=found.name if is_direct else messages.one_line(owner(step), 80),
        correction=" ".join(sentences),
        evidence=f"{subject} goes on until it is stopped.",
        because="it would never return",
    )
