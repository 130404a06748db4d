"""Whether a line does something first that may make a fix needless."""

from dejavu.core._fixes import kind_of
from dejavu.core._matching.offers import Offer
from dejavu.core._session.changes import may_bring_software
from dejavu.core._shell import Step


def is_prepared(offer: Offer) -> bool:
    earlier = offer.script.steps[: offer.indexes[0]] if offer.script else ()
    fault = offer.gate.evidence.fault
    fix = offer.learned.fix
    lacks_a_path = any(premise.kind == "path" and not premise.value for premise in kind_of(fix).premises(fix))
    may_create = any(step.change or (step.role == "main" and not step.reads) for step in earlier)
    if may_create and (fault.needs_path or fault.needs_task or lacks_a_path):
        return True
    if kind_of(offer.learned.fix).lasts:
        return False
    return any(may_bring_software(step) or _sets_up_shell(step) for step in earlier)


def _sets_up_shell(step: Step) -> bool:
    is_neutral = step.usage.has("moves") or step.usage.has("sets-options")
    return step.role == "setup" and bool(step.program) and not is_neutral
