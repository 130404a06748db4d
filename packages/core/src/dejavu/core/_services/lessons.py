"""All that dejavu knows in a project, as one row for each lesson. The overview and `review` show these."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from dejavu.core._api.notes import Notes
from dejavu.core._api.project import ProjectGates, open_project
from dejavu.core._api.recipes import Recipes
from dejavu.core._api.values import GateInfo
from dejavu.core._fixes import compare
from dejavu.core._fixes.edits import spelled
from dejavu.core._gates.mistakes import by_mistake
from dejavu.core._matching.standing import why_stale
from dejavu.core._model.gates import COMMAND, Gate, fingerprint
from dejavu.core._model.rules import Rule
from dejavu.core._project.checkout import Checkout
from dejavu.core._shell import parse
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import ScopedGate

Kind = Literal["recipe", "fix", "note", "mistake"]
"""A `mistake` keeps happening, and has no known fix."""

_PURPOSES = {"types": "check types"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    key: str
    kind: Kind
    text: str
    sessions: int = 0
    error: str = ""
    is_global: bool = False
    by_person: bool = False
    """Whether the person wrote its words, and so has nothing to review."""
    as_rule: Rule = Rule()  # noqa: RUF009
    """What is known of a rule that would say the same."""

    @property
    def version(self) -> str:
        return fingerprint(self.key, self.text)


def lessons() -> list[Lesson]:
    """Those that an agent may be told now."""
    others = [*_from_recipes(), *_from_notes()]
    with open_project() as project:
        return sorted([*others, *_from_gates(project)], key=lambda lesson: get_args(Kind).index(lesson.kind))


def gates_by_mistake(*, every: bool = False) -> tuple[list[list[GateInfo]], int]:
    """For each mistake its gates, the telling one first. Also how many mistakes only `every` would add."""
    with open_project() as project:
        groups = by_mistake(project.gates())
        chosen = ([project.info(each) for each in group if every or each.gate.listed] for group in groups)
        shown = list(filter(None, chosen))
        return shown, len(groups) - len(shown)


def same_mistake(key: str) -> list[str]:
    """The keys of the other gates that `gates` shows in one row with this one."""
    with open_project() as project:
        wanted = project.resolve(key).gate.key
        groups = (group for group in by_mistake(project.gates()) if group[0].gate.key == wanted)
        return [gate.key for group in groups for _, gate in group if gate.listed and gate.key != wanted]


def unreviewed(known: list[Lesson]) -> list[Lesson]:
    with open_project() as project:
        seen = project.service.store.reviews.seen(project.project.id, GLOBAL)
    return [lesson for lesson in known if not lesson.by_person and lesson.version not in seen]


def mark_reviewed(lesson: Lesson) -> None:
    with open_project(write=True) as project:
        scope = GLOBAL if lesson.is_global else project.project.id
        project.service.store.reviews.add(scope, lesson.version, project.service.now)


def _from_recipes() -> Iterator[Lesson]:
    for recipe in Recipes().list():
        text = f"To {_PURPOSES.get(recipe.job, recipe.job)}: {recipe.correction or f'`{recipe.whole_command}`'}"
        yield Lesson(
            key=recipe.key,
            kind="recipe",
            text=text,
            sessions=recipe.sessions,
            by_person=recipe.author == "user",
            as_rule=Rule(say=text),
        )


def _from_notes() -> Iterator[Lesson]:
    for note in Notes().list():
        steps = (step for command in note.commands[:1] for step in parse(command).main[-1:])
        when = next((spelled(compare.work(step)) for step in steps), "")
        draft = Rule(when=when, say=note.text, action="note")
        yield Lesson(key=note.key, kind="note", text=note.text, by_person=note.author == "user", as_rule=draft)


def _from_gates(project: ProjectGates) -> Iterator[Lesson]:
    checkout = Checkout(project.service.workspace, project.worktree)
    for first, *_ in by_mistake(project.gates()):
        if _speaks(first.gate) and not why_stale(checkout, first.gate):
            yield _lesson_of(first)


def _speaks(gate: Gate) -> bool:
    """A fix is told from its first session on, and so before it is promoted."""
    has_advice = gate.correction.author != "default"
    return gate.trusted and (gate.phase == "active" or (has_advice and gate.phase in ("gathering", "taught")))


def _lesson_of(scoped: ScopedGate) -> Lesson:
    gate, correction = scoped.gate, scoped.gate.correction
    is_solved = correction.knows_fix or correction.author != "default"
    subject = f"`{gate.pattern.title}`" if gate.pattern.kind == COMMAND else gate.pattern.title
    if not is_solved:
        text = subject
    else:
        names_its_subject = correction.author == "learned" or (
            correction.author == "default" and correction.text.startswith("`")
        )
        text = correction.text if names_its_subject else f"{subject}: {correction.text}"
    return Lesson(
        key=gate.key,
        kind="fix" if is_solved else "mistake",
        text=text,
        sessions=max(gate.evidence.sessions, len(gate.fix.sessions) if gate.fix else 0),
        error=gate.evidence.fault.error,
        is_global=scoped.scope == GLOBAL,
        by_person=correction.author == "user",
        as_rule=_rule_from(gate),
    )


def _rule_from(gate: Gate) -> Rule:
    fix, say = gate.fix.fix if gate.fix else None, gate.correction.text
    if fix:
        when, use = spelled((*fix.target, *fix.old)), spelled((*fix.target, *fix.new))
        # Not every fix puts words in the place of others: those of a folder or a variable are no command.
        if fix.old and fix.new and any(f"instead of `{old}`" in say for old in (when, spelled(fix.old))):
            return Rule(when=when, use=use)
        return Rule(when=spelled(fix.target), say=say, action="note")
    if gate.pattern.kind == COMMAND and gate.pattern.tool == "bash":
        # A rule has no masks, and means any operands anyway.
        return Rule(when=gate.pattern.text.partition("<")[0].strip(), say=say)
    return Rule(when=gate.evidence.fault.needs_program or "", say=say)
