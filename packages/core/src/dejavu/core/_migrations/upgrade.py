"""Brings what an earlier release stored up to this one's rules, once."""

from collections.abc import Callable

from dejavu.core._edited_files.moves import identify_known_projects
from dejavu.core._gates.service import GateService
from dejavu.core._migrations.old_corrections import review_corrections
from dejavu.core._migrations.old_fixes import review_fixes
from dejavu.core._migrations.old_secrets import scrub_old_secrets

Step = Callable[[GateService], None]

FROM_FORMAT_1: tuple[Step, ...] = (scrub_old_secrets, review_corrections)
FROM_FORMAT_2: tuple[Step, ...] = (identify_known_projects, scrub_old_secrets, review_fixes)
_STEPS = (FROM_FORMAT_1, FROM_FORMAT_2)
"""A store takes the steps of its own format and of each later one, each once. They see today's tables, and share one
transaction, so either all of them take effect or none."""


def finish_upgrade(service: GateService) -> bool:
    """Whether there was anything to do."""
    if not (came_from := service.store.take_upgrade()):
        return False
    for step in dict.fromkeys(step for steps in _STEPS[came_from - 1 :] for step in steps):
        step(service)
    return True
