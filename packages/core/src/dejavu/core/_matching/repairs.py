"""Whether a line does something first that may make a fix needless."""

from dejavu.core._fixes import kind_of
from dejavu.core._matching.offers import Offer
from dejavu.core._session.changes import may_bring_software
from dejavu.core._shell import known


def is_prepared(offer: Offer) -> bool:
    earlier = offer.script.steps[: offer.indexes[0]] if offer.script else ()
    fault = offer.gate.evidence.fault
    if (fault.needs_path or fault.needs_task) and any(step.change for step in earlier):
        return True
    if kind_of(offer.learned.fix).lasts:
        return False
    neutral = (*known.CHANGES_DIRECTORY, "set", "")
    return any(may_bring_software(step) or (step.role == "setup" and step.tool not in neutral) for step in earlier)
