"""Learns recipes from the steps that worked, and notices when one stops working."""

from dejavu.core._causes import cause_named
from dejavu.core._edited_files.shared_recipes import unused_shared_recipe
from dejavu.core._model.recipes import LearnedRecipe, Recipe, Use
from dejavu.core._patterns.results import CallResult
from dejavu.core._recipes import command_of, is_guessable, lifecycle, part_of, recipe_of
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
        if not (recipe := recipe_of(context.locate(script, step))):
            continue
        if got_going:
            _count_success(context, recipe, passed=result.steps[step.index] == "worked")
        elif not _is_about_this_run(result, recipe):
            _count_failure(context, result, recipe)


def _count_success(context: CallContext, recipe: Recipe, *, passed: bool) -> None:
    known, command = _stored(context, recipe.key), command_of(recipe)
    if (known is None or known.recipe != recipe) and not context.values(command).may_keep(command):
        return
    _save(context, known, lifecycle.worked(known, recipe, Use(context.session, context.now, passed)))
    key, _, failed_at = (context.notebook.get(_failure_note(context, recipe)) or "").partition(" ")
    rival = _stored(context, key) if key and float(failed_at) > context.state.changed_at else None
    # Another command failed at the same work, and nothing has changed since. A linter may just check more.
    if rival and rival.failed_in and recipe.job in ("test", "build"):
        _save(context, rival, lifecycle.failed(rival, context.session, could_not_start=True))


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
