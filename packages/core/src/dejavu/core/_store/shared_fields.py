"""The fields that only a shared `gates.json` gives an entry. These names are the file's format."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from dejavu.core._model.fixes import PROVING_SESSIONS, Fix, LearnedFix
from dejavu.core._model.gates import Fault, Gate
from dejavu.core._store.gate_file import Entry

_Field = TypeVar("_Field", bound=BaseModel)
# The sessions that proved a fix stay on the machine where it was learned.
_SESSIONS_ELSEWHERE = tuple(f"shared-{number}" for number in range(PROVING_SESSIONS))


class SharedFix(BaseModel):
    """The field `fix`."""

    # A field from a later release may be a condition, and a fix must not be used without its conditions.
    model_config = ConfigDict(frozen=True, extra="forbid")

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

    model_config = ConfigDict(frozen=True)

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


def fix_in(entry: Entry) -> SharedFix | None:
    """The entry's fix, if it has one that this release can read. Whether it is safe is not asked."""
    return _read(SharedFix, entry, "fix")


def missing_in(entry: Entry) -> Missing:
    if missing := _read(Missing, entry, "missing"):
        return missing
    # The first release wrote no such field.
    return Missing(program=entry.pattern if entry.kind == "missing-program" else None)


def as_field(value: SharedFix | Missing) -> dict[str, object]:
    return value.model_dump(mode="json", exclude_defaults=True)


def _read(model: type[_Field], entry: Entry, name: str) -> _Field | None:
    if not (field := (entry.model_extra or {}).get(name)):
        return None
    try:
        return model.model_validate(field)
    except ValidationError:
        return None
