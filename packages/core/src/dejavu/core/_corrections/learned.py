"""Turns a failure and a later success into advice."""

from collections.abc import Sequence

from dejavu.core._shell import Script


def learn_correction(
    failed: Script, worked: Script, *, cause: str, subject: str, error: str, installs: Sequence[Script], edited: bool
) -> str | None:
    """How `worked` differs from `failed`, as advice that holds for other arguments; None unless that is the fix."""
    for before in failed.main:
        for after in worked.main:
            old, new = before.written, after.written
            if cause == "missing-program" and old[0] == subject != new[0] and old[1:] == new[1:]:
                return f"Use `{new[0]}` instead of `{subject}`."
    return None
