"""The fields that only a shared `gates.json` has. These names are the file's format."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from dejavu.core._model.fixes import PROVING_SESSIONS, Fix, LearnedFix
from dejavu.core._model.gates import Fault, Gate
from dejavu.core._store.gate_file import Entry, Listing

MAX_RECIPES = 60

_Field = TypeVar("_Field", bound=BaseModel)
# The sessions that proved a fix stay on the machine where it was learned.
_SESSIONS_ELSEWHERE = tuple(f"shared-{number}" for number in range(PROVING_SESSIONS))


class SharedFix(BaseModel):
    """The field `fix`."""

    # A field from a later release may be a condition, and a fix must not be used without its conditions.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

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


class Missing(BaseModel):
    """The field `missing`: what the failing call lacked. Where that exists, the gate lets the call run."""

    model_config = ConfigDict(frozen=True, defer_build=True)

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


class SharedRecipe(BaseModel):
    """One item of the file's list `recipes`."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    command: str
    shell: str = ""
    correction: str = ""
    """What somebody wrote to be said in place of the command."""


def recipes_in(listing: Listing) -> list[SharedRecipe]:
    return [recipe for item in _recipe_items(listing) if (recipe := _validated(SharedRecipe, item))]


def with_recipes(listing: Listing, recipes: list[SharedRecipe]) -> Listing:
    """The items that this release cannot read are kept."""
    unread = [item for item in _recipe_items(listing) if not _validated(SharedRecipe, item)]
    return listing.model_copy(update={"recipes": [*map(as_field, recipes), *unread]})


def fix_in(entry: Entry) -> SharedFix | None:
    """The entry's fix, if it has one that this release can read. Whether it is safe is not asked."""
    return _validated(SharedFix, (entry.model_extra or {}).get("fix"))


def missing_in(entry: Entry) -> Missing:
    if missing := _validated(Missing, (entry.model_extra or {}).get("missing")):
        return missing
    # The first release wrote no such field.
    return Missing(program=entry.pattern if entry.kind == "missing-program" else None)


def as_field(value: BaseModel) -> dict[str, object]:
    return value.model_dump(mode="json", exclude_defaults=True)


def _recipe_items(listing: Listing) -> list[object]:
    items = (listing.model_extra or {}).get("recipes", [])
    return items if isinstance(items, list) else [items]


def _validated(model: type[_Field], field: object) -> _Field | None:
    if not field:
        return None
    try:
        return model.model_validate(field)
    except ValidationError:
        return None
