"""Makes one line of several that say the same."""

from collections.abc import Sequence
from dataclasses import replace

from dejavu.core._digest.model import Line
from dejavu.core._digest.phrases import plain_phrase
from dejavu.core._model.recipes import is_recipe_key

_MOST_SUBJECTS = 3


def merged(lines: Sequence[Line]) -> list[Line]:
    by_turns = sorted(lines, key=lambda line: line.turns, reverse=True)
    groups: dict[str, list[Line]] = {}
    for line in _with_fixes_in_recipes(_without_rivals(by_turns)):
        groups.setdefault(_without_subject(line), []).append(line)
    return [_joined(group) for group in groups.values()]


def _without_rivals(lines: Sequence[Line]) -> list[Line]:
    """Of two ways round one command, the first is enough."""
    first_by_command = {line.replaces: line for line in reversed(lines)}
    return [line for line in lines if not line.replaces or line is first_by_command[line.replaces]]


def _with_fixes_in_recipes(lines: Sequence[Line]) -> list[Line]:
    """A fix that leads to a recipe's command adds only what not to run."""
    recipes = [line for line in lines if is_recipe_key(line.key)]
    fixes: dict[str, list[Line]] = {recipe.key: [] for recipe in recipes}
    others: list[Line] = []
    for line in lines:
        if line.key in fixes:
            continue
        recipe = next((recipe for recipe in recipes if _follows(recipe, line)), None)
        (fixes[recipe.key] if recipe else others).append(line)
    # Another fix for a command that the agent is told not to run would only confuse it.
    replaced = {fix.replaces for group in fixes.values() for fix in group if fix.replaces}
    others = [line for line in others if not (line.is_learned and replaced & {line.subject, line.replaces})]
    return [*(_with_fixes(recipe, fixes[recipe.key]) for recipe in recipes), *others]


def _follows(recipe: Line, fix: Line) -> bool:
    if not (recipe.command and fix.command and fix.wordings):
        return False
    return all(plain_phrase(phrase) in plain_phrase(recipe.command) for phrase in (fix.command, *fix.wordings[0]))


def _with_fixes(recipe: Line, fixes: Sequence[Line]) -> Line:
    wrong = _either([fix.replaces for fix in fixes if not fix.is_recollection])
    return _combined([recipe, *fixes], f"{recipe.text}, not {wrong}" if wrong else recipe.text)


def _without_subject(line: Line) -> str:
    return line.text.replace(f"`{line.subject}`", "\0") if line.subject else line.text


def _joined(lines: Sequence[Line]) -> Line:
    subjects = _either([line.subject for line in lines])
    return _combined(lines, _without_subject(lines[0]).replace("\0", subjects))


def _either(commands: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, commands)))
    return " or ".join(f"`{command}`" for command in distinct[:_MOST_SUBJECTS])


def _combined(lines: Sequence[Line], text: str) -> Line:
    first, *keys = dict.fromkeys(key for line in lines for key in line.keys)
    rank, turns = max(line.rank for line in lines), sum(line.turns for line in lines)
    return replace(lines[0], key=first, text=text, rank=rank, turns=turns, merged_keys=tuple(keys))
