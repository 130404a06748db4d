"""Brings what an earlier release stored up to this one's rules, once."""

from collections.abc import Callable

from dejavu.core._gates.service import GateService
from dejavu.core._migrations.old_corrections import review_corrections
from dejavu.core._migrations.old_secrets import scrub_old_secrets

FROM_FORMAT_1: tuple[Callable[[GateService], None], ...] = (scrub_old_secrets, review_corrections)
"""Each runs in the transaction that first finds the older store, so either all of them take effect or none."""


def finish_upgrade(service: GateService) -> bool:
    """Whether there was anything to do."""
    if not service.store.take_upgrade():
        return False
    for upgrade in FROM_FORMAT_1:
        upgrade(service)
    return True
