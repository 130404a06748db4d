"""The service behind a bare `dejavu`: what it knows here, what it did lately, and what the person could do next."""

import os
from dataclasses import dataclass
from typing import NamedTuple

from dejavu.core._api.project import ProjectGates, open_project
from dejavu.core._doctor.wiring import wired_hosts
from dejavu.core._learn import find_sources
from dejavu.core._messages import plural
from dejavu.core._model.rules import Rule
from dejavu.core._services.history import HISTORY_READ
from dejavu.core._services.how import Answer, answers
from dejavu.core._services.lessons import Lesson, lessons, unreviewed
from dejavu.core._services.rules import list_rules
from dejavu.core._services.trust import untrusted_items
from dejavu.core._settings.pause import paused_until
from dejavu.core._store.effects import Effect

_LATEST = 3
_DEEDS = {"fixed": "corrected a call", "stopped": "stopped a call", "noted": "advised on a call"}


class Deed(NamedTuple):
    text: str
    at: float


class NextStep(NamedTuple):
    command: str
    """Without the program's name."""
    why: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ProjectOverview:
    project: str
    mode: str
    paused_until: float | None
    commands: list[Answer]
    """The best for each job, and then any others that the digest may give."""
    lessons: list[Lesson]
    """But for recipes, which are among the commands."""
    rules: list[Rule]
    waiting_for_trust: int
    lately: list[Deed]
    next_step: NextStep | None


def project_overview() -> ProjectOverview:
    known = lessons()
    listed_rules, mistakes = list_rules()
    rules = [listed.rule for listed in listed_rules if listed.trusted]
    # A mistake in a rules file keeps `trust` from listing anything.
    waiting = 0 if mistakes else len(untrusted_items()[0])
    new = unreviewed(known)
    commands = _main_commands(known)
    with open_project() as project:
        return ProjectOverview(
            project=project.project.root,
            mode=project.service.settings.mode,
            paused_until=paused_until(project.paths),
            commands=commands,
            lessons=[lesson for lesson in known if lesson.kind != "recipe"],
            rules=rules,
            waiting_for_trust=waiting,
            lately=_lately(project, rules),
            next_step=_next_step(project, has_mistakes=bool(mistakes), waiting=waiting, new=len(new)),
        )


def _main_commands(known: list[Lesson]) -> list[Answer]:
    found, told = answers(), {lesson.key for lesson in known}
    firsts: dict[str, Answer] = {}
    for answer in found:
        if answer.job:
            firsts.setdefault(answer.job, answer)
    return list(dict.fromkeys((*firsts.values(), *(each for each in found if each.job and each.key in told))))


def _lately(project: ProjectGates, rules: list[Rule]) -> list[Deed]:
    titles = {gate.key: gate.pattern.title for _, gate in project.gates()} | {rule.key: rule.title for rule in rules}
    latest = project.service.store.effects.latest(project.project.id, _LATEST)
    return [Deed(_deed(effect, titles.get(effect.key)), at) for effect, at in latest]


def _deed(effect: Effect, title: str | None) -> str:
    if effect.act == "briefed":
        return "told a new session what works here"
    return f"{_DEEDS[effect.act]} ({title})" if title else _DEEDS[effect.act]


def _next_step(project: ProjectGates, *, has_mistakes: bool, waiting: int, new: int) -> NextStep | None:
    service = project.service
    if not wired_hosts():
        return NextStep("install", "connects dejavu to your agents")
    if paused_until(project.paths):
        return NextStep("resume", "ends the pause")
    if has_mistakes:
        return NextStep("rule list", "names the mistake in a rules file")
    if waiting:
        return NextStep("trust", "shows what came with the repository")
    if not service.store.notebook(lambda: service.now).has(HISTORY_READ) and find_sources([], os.environ):
        return NextStep("learn", "learns from your agents' past sessions")
    if new:
        return NextStep("review", f"goes through {plural(new, 'new lesson')}")
    if (missed := service.store.effects.totals(project.project.id).get("fixable")) and not service.settings.autofix:
        return NextStep("autofix on", f"would have corrected {plural(missed, 'call')} here")
    return None
