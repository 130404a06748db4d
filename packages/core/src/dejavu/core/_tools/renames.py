"""Finds the arguments that were renamed, as the error said, between a rejected call and one that worked."""

import json
from collections.abc import Iterator
from typing import Self

from msgspec import Struct

from dejavu.core._causes.names import is_slip
from dejavu.core._model.calls import Call
from dejavu.core._model.gates import fingerprint
from dejavu.core._tools.complaints import Complaint
from dejavu.core._tools.reading import argument_names


class Rejection(Struct, frozen=True):
    """What has to be remembered of a failed call. Whatever may be a value is a fingerprint, salted by the session."""

    key: str
    """Of its pattern."""
    values: dict[str, str]
    """For the name of each argument. Empty for a value so common that meeting it again shows nothing."""
    unknown: tuple[str, ...]
    wanted: tuple[str, ...]
    """The names that the error asks for or offers."""

    def as_text(self) -> str:
        # Beside a name such as `token`, a fingerprint would be scrubbed as a secret.
        return json.dumps([self.key, list(self.values.values()), self.wanted, self.unknown, list(self.values)])

    @classmethod
    def from_text(cls, text: str) -> Self:
        key, values, wanted, unknown, names = json.loads(text)
        return cls(key, dict(zip(names, values, strict=True)), tuple(unknown), tuple(wanted))


def rejection_of(call: Call, key: str, complaint: Complaint) -> Rejection:
    wanted = tuple(fingerprint(call.session, name) for name in (*complaint.missing, *complaint.offered))
    return Rejection(key, _values_of(call), complaint.unknown, wanted)


def renames(rejection: Rejection, worked: Call) -> Iterator[tuple[str, str]]:
    """Each old name with its new one, where only one can be meant."""
    values = _values_of(worked)
    removed = [name for name in rejection.values if name not in values]
    added = [name for name in values if name not in rejection.values]

    def is_rename(old: str, new: str) -> bool:
        is_unknown, is_wanted = old in rejection.unknown, fingerprint(worked.session, new) in rejection.wanted
        if is_slip(old, new):
            return is_unknown or is_wanted
        if not (is_wanted and rejection.values[old] and values[new]):
            return False
        # A tool that ignores what it does not know names only the missing one. The value then shows the rest.
        is_only_change = is_unknown and len(removed) == len(added) == 1
        return is_only_change or rejection.values[old] == values[new]

    pairs = [(old, new) for old in removed for new in added if is_rename(old, new)]
    for old, new in pairs:
        if sum(old in pair or new in pair for pair in pairs) == 1:
            yield old, new


def _values_of(call: Call) -> dict[str, str]:
    values = {name: call.arguments[name] for name in argument_names(call)}
    return {
        name: "" if value is None or isinstance(value, bool) else fingerprint(call.session, str(value))
        for name, value in values.items()
    }
