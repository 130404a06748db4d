"""The fields that only a shared `gates.json` has. These names are the file's format."""

from typing import TypeVar

import msgspec
from msgspec import Struct, structs

from dejavu.core._model.fixes import PROVING_SESSIONS, Fix, LearnedFix
from dejavu.core._model.gates import Fault, Gate
from dejavu.core._store.encoding import ENCODER
from dejavu.core._store.gate_file import Entry, Listing
from dejavu.core._validation import validate

MAX_RECIPES = 60

_Field = TypeVar("_Field", bound=Struct)
# The sessions that proved a fix stay on the machine where it was learned.
_SESSIONS_ELSEWHERE = tuple(f"shared-{number}" for number in range(PROVING_SESSIONS))


class SharedFix(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The field `fix`. A field from a later release may be a condition, without which the fix must not be used."""

    kind: str
    target: tuple[str, ...]
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()
    failing_word: str = ""
    working_word: str = ""
    cause: str = ""
    errors: tuple[str, ...] = ()
    certain: bool = False
    works: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    shell: str = ""
    proven: bool = False
    advice_only: bool = False
    never_denies: bool = False
    """Whether the entry is `reminding` by its nature, as for a check, and not by a person's choice."""

    @classmethod
    def of(cls, gate: Gate) -> "SharedFix | None":
        if (learned := gate.fix) is None:
            return None
        return cls(
            kind=learned.fix.kind,
            target=learned.fix.target,
            old=learned.fix.old,
            new=learned.fix.new,
            failing_word=learned.failing_word,
            working_word=learned.working_word,
            cause=learned.cause,
            errors=tuple(sorted(set(learned.mistakes))),
            certain=learned.certain,
            works=tuple(sorted(learned.works)),
            folders=tuple(sorted(learned.folders)),
            shell=learned.shell,
            proven=learned.proven,
            advice_only=learned.advice_only,
            never_denies=gate.pattern.ceiling != "blocking" and gate.limit == "blocking",
        )

    @property
    def learned(self) -> LearnedFix:
        return LearnedFix(
            fix=Fix(self.kind, self.target, self.old, self.new),
            failing_word=self.failing_word,
            working_word=self.working_word,
            cause=self.cause,
            mistakes=self.errors,
            certain=self.certain,
            works=self.works,
            sessions=_SESSIONS_ELSEWHERE if self.proven else (),
            folders=self.folders,
            shell=self.shell,
            advice_only=self.advice_only,
        )


class Missing(Struct, frozen=True, omit_defaults=True):
    """The field `missing`: what the failing call lacked. Where that exists, the gate lets the call run."""

    program: str | None = None
    path: str | None = None
    task: str | None = None

    @classmethod
    def of(cls, gate: Gate) -> "Missing":
        fault = gate.evidence.fault
        return cls(program=fault.needs_program, path=fault.needs_path, task=fault.needs_task)

    @property
    def fault(self) -> Fault:
        return Fault(needs_program=self.program, needs_path=self.path, needs_task=self.task)


class SharedRecipe(Struct, frozen=True, omit_defaults=True):
    """One item of the file's list `recipes`."""

    command: str
    shell: str = ""
    correction: str = ""
    """What somebody wrote to be said in place of the command."""


def recipes_in(listing: Listing) -> list[SharedRecipe]:
    return [recipe for item in _recipe_items(listing) if (recipe := _validated(SharedRecipe, item))]


def with_recipes(listing: Listing, recipes: list[SharedRecipe]) -> Listing:
    """The items that this release cannot read are kept, and so are the unknown fields of a recipe that stays."""
    items = [(_validated(SharedRecipe, item), item) for item in _recipe_items(listing)]
    as_written = dict(items)
    written = [as_written.get(recipe) or as_field(recipe) for recipe in recipes]
    unread = [item for recipe, item in items if recipe is None]
    return structs.replace(listing, extra=listing.extra | {"recipes": [*written, *unread]})


def fix_in(entry: Entry) -> SharedFix | None:
    """The entry's fix, if it has one that this release can read. Whether it is safe is not asked."""
    return _validated(SharedFix, entry.extra.get("fix"))


def missing_in(entry: Entry) -> Missing:
    if missing := _validated(Missing, entry.extra.get("missing")):
        return missing
    return Missing(program=entry.pattern if entry.kind == "missing-program" else None)


def as_field(value: Struct) -> dict[str, object]:
    fields: dict[str, object] = msgspec.json.decode(ENCODER.encode(value))
    return fields


def _recipe_items(listing: Listing) -> list[object]:
    items = listing.extra.get("recipes", [])
    return items if isinstance(items, list) else [items]


def _validated(model: type[_Field], field: object) -> _Field | None:
    if not field:
        return None
    try:
        return validate(field, model, strict=False)
    except ValueError:
        return None
