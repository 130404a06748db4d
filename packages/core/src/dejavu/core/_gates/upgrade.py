"""Brings what an earlier release stored up to this one's rules, once."""

from collections.abc import Callable

from dejavu.core._gates.old_corrections import review_corrections
from dejavu.core._gates.service import GateService

FROM_FORMAT_1: tuple[Callable[[GateService], None], ...] = (review_corrections,)
"""Each runs in the transaction that first finds the older store, so either all of them take effect or none."""


def finish_upgrade(service: GateService) -> None:
    if service.store.take_upgrade():
        for upgrade in FROM_FORMAT_1:
            upgrade(service)
