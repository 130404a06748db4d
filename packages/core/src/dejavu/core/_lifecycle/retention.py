"""How hard dejavu holds on to a pattern."""

import math
from enum import IntEnum

from dejavu.core._model.gates import Gate
from dejavu.core._settings import Settings

DAY = 86_400
PATTERNS_PER_SCOPE = 2_000


class Tier(IntEnum):
    """A full scope gives up its lowest tier first. The numbers are stored."""

    SEEN_ONCE = 0
    GATHERING = 1
    RETIRED = 2
    ACTIVE = 3
    WRITTEN = 4
    """Holds a person's words, so it never expires."""
    KEPT = 5
    """A decision that must not come undone by itself, or somebody else's entry in a shared file."""


def lifetime(tier: Tier, settings: Settings) -> float:
    """The seconds of use for which a gate of this tier lasts without being touched."""
    if tier >= Tier.WRITTEN:
        return math.inf
    return DAY * (settings.noise_ttl_days if tier == Tier.SEEN_ONCE else settings.ttl_days)


def tier_of(gate: Gate) -> Tier:
    if gate.phase in ("demoted", "disabled", "expired") or not gate.trusted:
        return Tier.KEPT
    if gate.correction.author == "user":
        return Tier.WRITTEN
    if gate.phase == "active":
        return Tier.ACTIVE
    if gate.listed:
        return Tier.RETIRED
    return Tier.GATHERING if gate.evidence.failures > 1 else Tier.SEEN_ONCE
