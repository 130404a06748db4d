"""The recipes of every project, and the form in which they are stored."""

import sqlite3
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import msgspec

from dejavu.core._model.gates import Correction
from dejavu.core._model.premises import Premise
from dejavu.core._model.recipes import LearnedRecipe, Recipe, Use
from dejavu.core._store.encoding import ENCODER

RECIPES_PER_SCOPE = 200
MAX_RECIPES = 10_000

# How hard a recipe is held on to. The numbers are stored.
_SEEN_ONCE, _PROVEN, _DECIDED = range(3)


class _Record(msgspec.Struct, omit_defaults=True):
    """These names are the format of `state.db`, so they never change, and a new field needs a default."""

    job: Literal["test", "lint", "types", "format", "build"]
    launcher: tuple[str, ...]
    first_seen: float
    touched_at: float
    arguments: tuple[str, ...] = ()
    operands: tuple[str, ...] = ()
    folder: str = "."
    set_ups: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    shell: str = ""
    sessions: int = 0
    uses: tuple[tuple[str, float, bool], ...] = ()
    failed_in: tuple[str, ...] = ()
    stopped: bool = False
    disabled: bool = False
    vouched: bool = False
    correction: str = ""
    author: Literal["default", "learned", "agent", "user"] = "default"
    premises: tuple[tuple[str, str, str, str], ...] = ()
    first_steps: tuple[str, ...] = ()
    latest_first_steps: tuple[str, ...] = ()


class StoredRecipes:
    def __init__(self, connection: sqlite3.Connection, on_damage: Callable[[str, bytes], None]) -> None:
        self._db = connection
        self._on_damage = on_damage

    def get(self, scope: str, key: str) -> LearnedRecipe | None:
        return next(iter(self._select(scope, "key = ?", key)), None)

    def all(self, scope: str) -> list[LearnedRecipe]:
        return self._select(scope, "1 ORDER BY touched_at DESC")

    def established(self, scope: str, limit: int = -1) -> list[LearnedRecipe]:
        """Those that somebody decided about, then those that are proven, the latest first."""
        return self._select(scope, "tier >= ? ORDER BY tier DESC, touched_at DESC LIMIT ?", _PROVEN, limit)

    def put(self, scope: str, learned: LearnedRecipe) -> None:
        row = (scope, learned.key, _tier_of(learned), learned.touched_at, _encode(learned))
        self._db.execute("REPLACE INTO recipes VALUES (?, ?, ?, ?, ?)", row)

    def delete(self, scope: str, key: str) -> None:
        self._db.execute("DELETE FROM recipes WHERE scope = ? AND key = ?", (scope, key))

    def make_room(self, scope: str) -> None:
        """For one more. A full project gives up what ran in one session only, and then what is oldest."""
        self._keep_strongest("scope = ?", scope, RECIPES_PER_SCOPE - 1)

    def prune(self, cutoff: Callable[[str, bool], float]) -> None:
        """Drop the recipes that were last used before `cutoff(scope, is_proven)`, unless somebody decided on them."""
        query = "SELECT DISTINCT scope, tier FROM recipes WHERE tier < ?"
        for scope, tier in self._db.execute(query, (_DECIDED,)).fetchall():
            statement = "DELETE FROM recipes WHERE scope = ? AND tier = ? AND touched_at < ?"
            self._db.execute(statement, (scope, tier, cutoff(scope, tier == _PROVEN)))
        self._keep_strongest("scope != ?", "", MAX_RECIPES)

    def drop_future_dates(self, now: float, after: float) -> None:
        """Date to `now` each use that a wrong clock dated past `after`."""
        query = "SELECT DISTINCT scope FROM recipes WHERE touched_at > ?"
        for (scope,) in self._db.execute(query, (after,)).fetchall():
            for learned in self._select(scope, "touched_at > ?", after):
                uses = tuple(use._replace(at=min(use.at, now)) for use in learned.uses)
                self.put(scope, replace(learned, first_seen=min(learned.first_seen, now), touched_at=now, uses=uses))

    def _keep_strongest(self, clause: str, value: str, count: int) -> None:
        weakest = f"SELECT rowid FROM recipes WHERE {clause} ORDER BY tier DESC, touched_at DESC LIMIT -1 OFFSET ?"
        self._db.execute(f"DELETE FROM recipes WHERE tier < ? AND rowid IN ({weakest})", (_DECIDED, value, count))

    def _select(self, scope: str, clause: str, *values: str | float) -> list[LearnedRecipe]:
        query = f"SELECT key, CAST(data AS BLOB) FROM recipes WHERE scope = ? AND {clause}"
        found = []
        for key, data in self._db.execute(query, (scope, *values)).fetchall():
            try:
                found.append(_decode(data))
            except ValueError:
                self._on_damage(key, data)
                self.delete(scope, key)
        return found


def _tier_of(learned: LearnedRecipe) -> int:
    is_written = learned.correction and learned.correction.author == "user"
    if learned.disabled or learned.vouched or is_written:
        return _DECIDED
    return _PROVEN if learned.proven else _SEEN_ONCE


def _encode(learned: LearnedRecipe) -> str:
    recipe, correction = learned.recipe, learned.correction or Correction("")
    record = _Record(
        job=recipe.job,
        launcher=recipe.launcher,
        arguments=recipe.arguments,
        operands=recipe.operands,
        folder=recipe.folder,
        set_ups=recipe.set_ups,
        variables=recipe.variables,
        shell=recipe.shell,
        first_seen=learned.first_seen,
        touched_at=learned.touched_at,
        sessions=learned.sessions,
        uses=learned.uses,
        failed_in=learned.failed_in,
        stopped=learned.stopped,
        disabled=learned.disabled,
        vouched=learned.vouched,
        correction=correction.text,
        author=correction.author,
        premises=learned.premises,
        first_steps=learned.first_steps,
        latest_first_steps=learned.latest_first_steps,
    )
    return ENCODER.encode(record).decode()


def _decode(data: bytes) -> LearnedRecipe:
    record = msgspec.json.decode(data, type=_Record)
    recipe = Recipe(
        job=record.job,
        launcher=record.launcher,
        arguments=record.arguments,
        operands=record.operands,
        folder=record.folder,
        set_ups=record.set_ups,
        variables=record.variables,
        shell=record.shell,
    )
    return LearnedRecipe(
        recipe,
        first_seen=record.first_seen,
        touched_at=record.touched_at,
        sessions=record.sessions,
        uses=tuple(map(Use._make, record.uses)),
        failed_in=record.failed_in,
        stopped=record.stopped,
        disabled=record.disabled,
        vouched=record.vouched,
        correction=Correction(record.correction, record.author, knows_fix=True) if record.correction else None,
        premises=tuple(map(Premise._make, record.premises)),
        first_steps=record.first_steps,
        latest_first_steps=record.latest_first_steps,
    )
