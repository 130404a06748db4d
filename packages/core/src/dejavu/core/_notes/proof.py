"""Holds a note against what its session ran. Its commands are proven, and its prose is not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dejavu.core._catalogue import HARMLESS
from dejavu.core._errors import DejavuError
from dejavu.core._fixes import Located
from dejavu.core._messages import one_line
from dejavu.core._model.notes import NOTE_LENGTH, Form, Run, Subject
from dejavu.core._notes.forms import ANYTHING, does_work, form_of, hidden, is_same, is_within
from dejavu.core._notes.mentions import Mention, mentions_in, words_of
from dejavu.core._project.checkout import Checkout, is_in_project, joined
from dejavu.core._project.text_bars import why_text_barred
from dejavu.core._regex import regex
from dejavu.core._scrub import strip_controls
from dejavu.core._secrets import conceal_prose
from dejavu.core._shell import parse

_QUOTED_LENGTH = 80
# The placeholder of `SECRET_KEY=<any>` would pass for the secret.
_OPEN_VALUE = regex(r"(?<==)<[a-z -]{1,20}>")


class RefusedError(DejavuError):
    """Says why a note is not kept, and what to change."""


def clean_text(text: str, among: str = "") -> str:
    """One line with no secrets, of which some may be known from the command line `among`."""
    text = " ".join(strip_controls(text).split())
    if not 0 < len(text) <= NOTE_LENGTH:
        raise RefusedError(f"it has {len(text)} characters. Write 1 to {NOTE_LENGTH}")
    if not text.isprintable():
        raise RefusedError("it has characters that do not show. Write plain text")
    plain = _OPEN_VALUE.sub(ANYTHING, text)
    concealed = conceal_prose(plain, f"{plain}\n```\n{among}" if among else "")
    return text if concealed == plain else concealed


def check_bars(text: str, checkout: Checkout, folder: str) -> None:
    if bar := why_text_barred(_OPEN_VALUE.sub(ANYTHING, text), checkout, folder):
        remedy = "Write a placeholder, such as `KEY=<any>`" if "secret" in bar else "Leave that out, even as a warning"
        raise RefusedError(f"it {bar}. {remedy}")


def named_steps(mention: Mention, checkout: Checkout) -> Iterator[Located]:
    """As if run from the project's root."""
    script = parse(mention.line)
    return (Located.of(script, step, ".", checkout) for step in script.steps if does_work(step))


@dataclass(frozen=True, slots=True)
class Proof:
    """What one session ran, the latest first."""

    runs: Sequence[Run]
    session: str
    checkout: Checkout
    start: str
    """The folder of the call that has the note."""

    def subjects(self, text: str) -> list[Subject]:
        """The steps, other than reads, that the note names and that worked. Raises if it claims more."""
        found: dict[tuple[Form, str], Subject] = {}
        for mention in mentions_in(text):
            for at in named_steps(mention, self.checkout):
                if (subject := self._judge(mention, at, text)) and at.step.effect != "reads":
                    found.setdefault((subject.form, subject.folder), subject)
        if not found:
            raise RefusedError("it names no command that worked, other than a read. Give the command in backticks")
        return list(found.values())

    def _judge(self, mention: Mention, at: Located, text: str) -> Subject | None:
        named = form_of(at)
        claimed = hidden(named, self.session)
        runs = [run for run in self.runs if run.form.work == claimed.work]
        was_tried = any(is_within(claimed._replace(launcher=run.form.launcher), run.form) for run in runs)
        if mention.claim == "in passing" and (was_tried or _is_safe_to_name(at)):
            # "`git commit` needs `-s`" is about the commit that worked.
            completed = self._proven(at, named, runs, text)
            return completed if completed and completed.form != named else None
        if subject := self._proven(at, named, runs, text):
            return subject
        is_name_alone = len(at.script.steps) == len(at.step.written) == 1 and "/" not in at.step.written[0]
        if is_name_alone and at.step.usage.known.has_subcommands and at.step.effect in (*HARMLESS, "unknown"):
            return None
        if mention.claim == "may be prose" or (at.step.effect == "reads" and not named.values):
            return None
        raise RefusedError(f"`{one_line(_source(mention, at), _QUOTED_LENGTH)}` {self._lack(at, named, runs)}")

    def _proven(self, at: Located, named: Form, runs: Sequence[Run], text: str) -> Subject | None:
        runs = [run for run in runs if self._is_in_folder(at, run)]
        for run in (run for run in runs if run.ending == "worked"):
            form = self._completed(at, named, run, text)
            claimed = hidden(form, self.session)
            if not is_within(claimed, run.form) or len(claimed.variables) < len(run.form.variables):
                continue
            # What the note leaves out may be just what made the difference.
            failed = (each.form for each in runs if each.ending == "failed" and each.folder == run.folder)
            if is_same(claimed, run.form) or not any(_is_as_near(claimed, each, run.form) for each in failed):
                return Subject(at.step.source, form, run.folder)
        return None

    def _completed(self, at: Located, named: Form, run: Run, text: str) -> Form:
        """With the run's flags and variables that the note gives elsewhere: "run `pytest` with `TZ=UTC`"."""
        flags, variables = set(named.flags), dict(named.variables)
        for word in words_of(text):
            name, _, value = word.partition("=")
            flag = at.step.usage.entry.long_names.get(name, name)
            seen = hidden(named._replace(flags=(flag,), variables=((name, value),)), self.session)
            if seen.flags[0] in run.form.flags:
                flags.add(flag)
            if seen.variables[0] in run.form.variables:
                variables.setdefault(name, value)
        return named._replace(flags=tuple(sorted(flags)), variables=tuple(sorted(variables.items())))

    def _is_in_folder(self, at: Located, run: Run) -> bool:
        """A note with no `cd` is tied to wherever its command ran."""
        if not is_in_project(run.folder):
            return False
        return at.step.directory == "." or run.folder in (at.folder, joined(self.start, at.step.directory))

    def _lack(self, at: Located, named: Form, runs: Sequence[Run]) -> str:
        claimed = hidden(named, self.session)
        if at.step.effect == "reads":
            return "only reads, and is no part of this call. Leave it out"
        if any(run.ending == "unknown" and is_within(claimed, run.form) for run in runs):
            return "ran, but its exit status was hidden. It counts once it ends a call, or has `&&` after it"
        if any(run.ending == "worked" for run in runs):
            return "is not what worked in this session. Give it as it ran, with its folder, variables and flags"
        return "has not worked in this session. Name only commands that have"


def _is_as_near(claimed: Form, failed: Form, worked: Form) -> bool:
    """Whether a run that failed is the claimed command too, and lacks something of the one that worked."""
    return is_within(claimed, failed) and not is_within(worked, failed)


def _is_safe_to_name(at: Located) -> bool:
    """Whether nothing is lost if a reader takes a command that never ran for advice."""
    step = at.step
    is_only_a_name = bool(step.usage.known.names) and len(step.written) == 1 + len(step.subcommand)
    return (at.classified.effect in HARMLESS and step.effect != "reads") or (
        is_only_a_name and step.usage.given.is_listed
    )


def _source(mention: Mention, at: Located) -> str:
    return at.step.source if mention.line == mention.text else mention.text
