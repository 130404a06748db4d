"""The service behind `how`: the commands that have worked here and may be given now, found by words."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

import Stemmer
from rapidfuzz import fuzz, process

from dejavu.core._api.explain import explain_call
from dejavu.core._api.notes import Notes
from dejavu.core._api.project import ProjectGates, open_project
from dejavu.core._api.recipes import Recipes
from dejavu.core._api.values import NoteInfo, RecipeInfo
from dejavu.core._errors import DejavuError
from dejavu.core._model.calls import Call
from dejavu.core._model.premises import Premise
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import Checkout, joined
from dejavu.core._project.classify import Classified, classify
from dejavu.core._project.premises import broken_premise
from dejavu.core._shell import parse
from dejavu.core._store.worked_commands import KEY_PREFIX

JOBS = {
    "test": "test spec",
    "build": "build compile",
    "lint": "lint",
    "types": "types typecheck check",
    "format": "format fmt",
}
"""In the order in which they are shown, each with the words that people ask for it by."""

_LONGEST_QUESTION = 300
_MOST_FOR_A_QUESTION = 5
_ALIKE = 80
_WHOSE = {"user": "The user's", "agent": "An earlier agent's"}
_FILLER = frozenset(re.findall(r"\w+", "how do does can i we you to run running the a an my our here in this of for"))
# The best first. The last three have worked, and the digest leaves them out only to stay short.
_STANDINGS = ("best", "guessable", "second best", "unproven")


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    key: str
    command: str
    """Whole, to be run from the project's root."""
    folder: str
    job: str | None = None
    sessions: int = 0
    last_worked: float | None = None
    """None for one from the repository or from a person's note, which has not been seen to work here."""
    note: str = ""
    premises: tuple[Premise, ...] = field(default=(), repr=False)


def answers(question: str = "") -> list[Answer]:
    """The best first. Without a question, all of them."""
    if len(question) > _LONGEST_QUESTION:
        raise DejavuError(f"Ask in a few words, of at most {_LONGEST_QUESTION} characters.")
    wanted = _stems(" ".join(word for word in _words(question) if word not in _FILLER))
    if question.strip() and not _words(question):
        return []
    recipes, notes = Recipes().list(all=True), Notes().list()
    with open_project() as project:
        checkout = Checkout(project.service.workspace, project.worktree)
        known = _with_notes([*_from_recipes(recipes), *_from_worked_commands(project)], notes, checkout)
        scores = {answer: _score(wanted, answer, checkout) for answer in known}
        found = sorted(filter(scores.__getitem__, known), key=scores.__getitem__, reverse=True)
        # Whoever asks how to test does not mean every command with `tests/` in it.
        asks_for_a_job = len(wanted) == 1 and any(
            _likeness(wanted[0], _stems(JOBS.get(each.job or "", ""))) for each in found
        )
        found = [answer for answer in found if answer.job or not asks_for_a_job]
        usable = (answer for answer in found if _may_be_given(answer, checkout, project))
        return list(islice(usable, _MOST_FOR_A_QUESTION if wanted else None))


def is_worked_command_key(key: str) -> bool:
    return bool(re.fullmatch(f"{KEY_PREFIX}[0-9a-f]+", key.lower()))


def forget_worked_command(prefix: str) -> str:
    """Returns the command."""
    with open_project(write=True) as project:
        table, scope = project.service.store.worked_commands, project.project.id
        found = [worked for worked in table.all(scope) if worked.key.startswith(prefix.lower())]
        if len(found) != 1:
            raise DejavuError(f"{'Several commands have' if found else 'No command has'} a key that starts so.")
        table.delete(scope, found[0].key)
        return _from_the_root(found[0].command, found[0].folder, found[0].shell)


def _from_recipes(recipes: Sequence[RecipeInfo]) -> Iterator[Answer]:
    usable = [recipe for recipe in recipes if recipe.status in _STANDINGS and not recipe.failed_premise]
    for recipe in sorted(usable, key=lambda each: (list(JOBS).index(each.job), _STANDINGS.index(each.status))):
        yield Answer(
            key=recipe.key,
            command=recipe.whole_command,
            folder=recipe.folder,
            job=recipe.job,
            sessions=recipe.sessions,
            last_worked=recipe.last_worked.timestamp() if recipe.last_worked else None,
            note=recipe.correction,
        )


def _from_worked_commands(project: ProjectGates) -> Iterator[Answer]:
    service, scope = project.service, project.project.id
    for worked in sorted(service.store.worked_commands.all(scope), key=lambda each: each.sessions, reverse=True):
        if not service.has_lapsed(scope, worked.worked_at, service.settings.ttl_days):
            yield Answer(
                key=worked.key,
                command=_from_the_root(worked.command, worked.folder, worked.shell),
                folder=worked.folder,
                sessions=worked.sessions,
                last_worked=worked.worked_at,
                premises=tuple(map(Premise._make, worked.premises)),
            )


def _with_notes(known: list[Answer], notes: Sequence[NoteInfo], checkout: Checkout) -> list[Answer]:
    """A note goes with each command that does the same work, and adds its own command if none is just that."""
    for note in notes:
        text = f"{_WHOSE[note.author]} note: {note.text}"
        for command, folder in zip(note.commands, note.folders, strict=True):
            worked_at = note.last_worked.timestamp() if note.last_worked else None
            own = Answer(key=note.key, command=_from_the_root(command, folder), folder=folder, last_worked=worked_at)
            work = _work(own, checkout)
            if not any(each.folder == folder and command in each.command for each in known):
                known = [*known, replace(own, job=_steps(own, checkout)[-1].job)]
            known = [
                replace(each, note=f"{each.note} {text}".strip())
                if text not in each.note and _work(each, checkout) == work
                else each
                for each in known
            ]
    return known


def _work(answer: Answer, checkout: Checkout) -> tuple[str, ...]:
    step = _steps(answer, checkout)[-1].step
    return answer.folder, step.tool, step.usage.script, *step.subcommand


def _from_the_root(command: str, folder: str, shell: str = "") -> str:
    if folder == ".":
        return command
    return f"cd {folder}; {command}" if shell else f"(cd {shlex.quote(folder)} && {command})"


def _may_be_given(answer: Answer, checkout: Checkout, project: ProjectGates) -> bool:
    command = _as_typed(answer)
    if any(map(why_barred, _steps(answer, checkout))):
        return False
    if broken_premise(checkout, (Premise("command", command), *answer.premises)):
        return False
    # What worked last week may be against a rule today.
    findings = explain_call(project, Call("bash", command, "", project.worktree)).findings
    return not any(finding.source == "rule" and finding.verdict in ("remind", "block") for finding in findings)


def _steps(answer: Answer, checkout: Checkout) -> list[Classified]:
    def classified() -> list[Classified]:
        return [classify(step, checkout, joined(".", step.directory)) for step in parse(_as_typed(answer)).steps]

    return checkout.once(("steps", answer.command), classified)


def _as_typed(answer: Answer) -> str:
    """With a word in the place of each placeholder, which would read as a redirection."""
    return re.sub(r"<[\w .-]+>", "some/file", answer.command)


def _score(wanted: Sequence[str], answer: Answer, checkout: Checkout) -> float:
    """0 unless each word is found: best in its job, then in the command, and then in a note or a script's body."""
    if not wanted:
        return 1
    bodies = (task.line for step in _steps(answer, checkout) for task in step.tasks if task.is_sure)
    places = (JOBS.get(answer.job or "", ""), answer.command, " ".join((answer.note, *bodies)))
    weighted = list(zip((3, 2, 1), map(_stems, places), strict=True))
    scores = [max(weight * _likeness(word, stems) for weight, stems in weighted) for word in wanted]
    return sum(scores) if all(scores) else 0


def _likeness(word: str, stems: Sequence[str]) -> float:
    found = process.extractOne(word, stems, scorer=fuzz.ratio, score_cutoff=_ALIKE)
    return found[1] if found else 0


@lru_cache(maxsize=1024)
def _stems(text: str) -> tuple[str, ...]:
    return tuple(Stemmer.Stemmer("english").stemWords(_words(text)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())
