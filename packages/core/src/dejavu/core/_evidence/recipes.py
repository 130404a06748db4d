"""Learns recipes from the steps that worked, and notices when one stops working."""

import json
import re
from dataclasses import replace

import msgspec

from dejavu.core._causes import cause_named
from dejavu.core._edited_files.shared_recipes import unused_shared_recipe
from dejavu.core._evidence.between import sorted_out
from dejavu.core._fixes import Located
from dejavu.core._fixes.compare import plain_work
from dejavu.core._fixes.kinds import remedy
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.gates import fingerprint
from dejavu.core._model.premises import Premise
from dejavu.core._model.recipes import LearnedRecipe, Recipe, Use
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.bars import why_barred
from dejavu.core._project.premises import premises_of, premises_of_working
from dejavu.core._recipes import command_of, is_guessable, lifecycle, meaning_of, part_of, recipe_of
from dejavu.core._recipes.lifecycle import FirstSteps
from dejavu.core._session.changes import was_written
from dejavu.core._session.context import CallContext

_MOST_STEPS = 40
_RIVAL_SECONDS = 600


def count_recipes(context: CallContext, result: CallResult) -> None:
    script = result.script
    if script is None or len(script.steps) != len(result.steps):
        return
    for step in script.steps[:_MOST_STEPS]:
        got_going = result.got_going(step.index)
        if step.role != "main" or not (got_going or step.index in result.suspects):
            continue
        at, job = context.locate(script, step), result.jobs.get(step.index)
        if job and not step.job and (was_written(context, step) or why_barred(at.classified)):
            continue
        if not (recipe := recipe_of(at, job or (at.classified.job if at.classified.tasks else None))):
            continue
        recipe = _as_stored(context, recipe, worked=got_going)
        first_steps = _first_steps_in_session(context, at, could_not_start=not (got_going or result.found_faults))
        if got_going:
            _count_success(context, recipe, at, first_steps, passed=result.steps[step.index] == "worked")
        elif not _is_about_this_run(result, recipe):
            _count_failure(context, result, recipe)


def _as_stored(context: CallContext, recipe: Recipe, *, worked: bool) -> Recipe:
    """A recipe stays spelled as it first was."""
    if _stored(context, recipe.key):
        return recipe
    meaning, stored = meaning_of(recipe), context.store.recipes.all(context.place.project.id)
    # Another launcher may fail where this one works, and so is credited only with a success.
    alike = (
        each.recipe
        for each in stored
        if each.recipe.launcher == recipe.launcher or (worked and not each.failed_in and each.recipe.job == recipe.job)
    )
    same = next((each for each in alike if meaning_of(each) == meaning), None)
    return replace(same, job=recipe.job, operands=recipe.operands) if same else recipe


def _count_success(context: CallContext, recipe: Recipe, at: Located, first_steps: FirstSteps, *, passed: bool) -> None:
    known, command = _stored(context, recipe.key), command_of(recipe)
    if (known is None or known.recipe != recipe) and not context.values(command).may_keep(command):
        return
    learned = lifecycle.worked(known, recipe, Use(context.session, context.now, passed), first_steps)
    _save(context, known, replace(learned, premises=_premises(at, recipe)))
    key, _, failed_at = (context.notebook.get(_failure_note(context, recipe)) or "").partition(" ")
    is_unchanged = key and float(failed_at) > context.state.changed_at
    is_unchanged = is_unchanged and not any(step.change == "edit" for step in at.script.steps[: at.step.index])
    rival = _stored(context, key) if is_unchanged and key != recipe.key else None
    # Another command failed at the same work, and nothing has changed since. A linter may just check more.
    if rival and recipe.job in ("test", "build") and (rival.failed_in or (passed and _only_sets_more(recipe, rival))):
        _save(context, rival, lifecycle.failed(rival, context.session, could_not_start=True))
    if not passed:
        context.notebook.put(_failure_note(context, recipe), f"{recipe.key} {context.now}", _RIVAL_SECONDS)


def _only_sets_more(recipe: Recipe, rival: LearnedRecipe) -> bool:
    meaning, other = meaning_of(recipe), meaning_of(rival.recipe)
    return meaning.variables > other.variables and meaning.rest == other.rest


def _premises(at: Located, recipe: Recipe) -> tuple[Premise, ...]:
    """One that names a version was right for the version that the project asked for then."""
    names_version = re.search(
        r"\d", " ".join((*recipe.set_ups, *recipe.variables, *recipe.launcher)).replace("python3 ", "")
    )
    found = premises_of(at.classified, at.checkout, at.folder) if names_version else ()
    versions = (premise for premise in found if premise.kind == "version")
    return (*versions, *premises_of_working(at.classified, at.checkout, at.folder))


def _first_steps_in_session(context: CallContext, at: Located, *, could_not_start: bool) -> FirstSteps:
    """What ran first in an earlier try at the same work is still in effect."""
    name = context.session_name("first steps", fingerprint(at.folder, *plain_work(at.step)))
    known = msgspec.json.decode(context.notebook.get(name) or "[]", type=FirstSteps)
    commands = _first_steps(context, at) or known.commands
    found = FirstSteps(commands, known.were_needed or (could_not_start and not commands))
    if found != known:
        context.notebook.put(name, json.dumps(found), DAY)
    return found


def _first_steps(context: CallContext, at: Located) -> tuple[str, ...]:
    """What the line had to get through before the step, other than edits, installs and checks."""
    chain: list[Located] = []
    step = at.step
    while step.requires is not None:
        step = at.script.steps[step.requires]
        if step.role == "main" and not step.reads and step.effect != "installs":
            chain.insert(0, at.beside(step))
    between = sorted_out(context, (each for each in chain if each.classified.job != "format"))
    if between.barred or all(each.classified.job for each in between.steps):
        return ()
    commands = tuple(between.commands("."))
    return commands if remedy.may_be_told(commands) and context.values(*commands).may_keep(*commands) else ()


def _count_failure(context: CallContext, result: CallResult, recipe: Recipe) -> None:
    known = _stored(context, recipe.key)
    # History that is read late says nothing against a later success.
    if known and known.touched_at > context.now:
        return
    if not (known := known or unused_shared_recipe(context.service, recipe.key)):
        return
    could_not_start = bool(result.diagnosis and cause_named(result.diagnosis.cause).lacks not in (None, "time"))
    _save(context, known, lifecycle.failed(known, context.session, could_not_start=could_not_start))
    context.notebook.put(_failure_note(context, recipe), f"{recipe.key} {context.now}", _RIVAL_SECONDS)


def _stored(context: CallContext, key: str) -> LearnedRecipe | None:
    return context.store.recipes.get(context.place.project.id, key)


def _failure_note(context: CallContext, recipe: Recipe) -> str:
    """The name under which a session keeps its latest failure at this job, in this part of the project."""
    return context.name("recipe failed", context.place.project.id, recipe.job, *part_of(recipe))


def _is_about_this_run(result: CallResult, recipe: Recipe) -> bool:
    """Whether the error blames a word of the line that is none of the recipe's, such as a mistyped test file."""
    diagnosis = result.diagnosis
    return bool(diagnosis and diagnosis.in_line and diagnosis.word and diagnosis.word not in command_of(recipe))


def _save(context: CallContext, before: LearnedRecipe | None, learned: LearnedRecipe) -> None:
    if learned == before:
        return
    scope = context.place.project.id
    if before is None:
        context.store.recipes.make_room(scope)
    context.store.recipes.put(scope, learned)
    if before and learned.proven and _state(before) != _state(learned) and not is_guessable(learned.recipe):
        event = "recipe-stopped" if learned.stopped else "recipe"
        command = command_of(learned.recipe)
        context.store.log(event, context.now, key=learned.key, scope=scope, pattern=command, session=context.session)


def _state(learned: LearnedRecipe) -> tuple[bool, bool]:
    return learned.proven, learned.stopped
