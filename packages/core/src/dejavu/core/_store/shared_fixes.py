"""The `fix` field of an entry in a shared `gates.json`. These names are the file's format."""

from pydantic import BaseModel, ConfigDict, ValidationError

from dejavu.core._model.fixes import PROVING_SESSIONS, Fix, LearnedFix
from dejavu.core._store.gate_file import Entry

# The sessions that proved a fix stay on the machine where it was learned.
_SESSIONS_ELSEWHERE = tuple(f"shared-{number}" for number in range(PROVING_SESSIONS))


class _SharedFix(BaseModel):
    # A field from a later release may be a condition, and a fix must not be used without its conditions.
    model_config = ConfigDict(extra="forbid")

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


def fix_of(entry: Entry) -> LearnedFix | None:
    """The entry's fix, if it has one that this release can read. Whether it is safe is not asked."""
    if not (field := (entry.model_extra or {}).get("fix")):
        return None
    try:
        shared = _SharedFix.model_validate(field)
    except ValidationError:
        return None
    return LearnedFix(
        fix=Fix(shared.kind, shared.target, shared.old, shared.new),
        failing_word=shared.failing_word,
        working_word=shared.working_word,
        cause=shared.cause,
        mistakes=shared.errors,
        certain=shared.certain,
        works=shared.works,
        sessions=_SESSIONS_ELSEWHERE if shared.proven else (),
        folders=shared.folders,
        shell=shared.shell,
        advice_only=shared.advice_only,
    )


def fix_field(learned: LearnedFix) -> dict[str, object]:
    shared = _SharedFix(
        kind=learned.fix.kind,
        target=learned.fix.target,
        old=learned.fix.old,
        new=learned.fix.new,
        failing_word=learned.failing_word,
        working_word=learned.working_word,
        cause=learned.cause,
        errors=tuple(sorted(learned.mistakes)),
        certain=learned.certain,
        works=tuple(sorted(learned.works)),
        folders=tuple(sorted(learned.folders)),
        shell=learned.shell,
        proven=learned.proven,
        advice_only=learned.advice_only,
    )
    return shared.model_dump(mode="json", exclude_defaults=True)
