"""pip refuses to install into a Python that the system manages (PEP 668)."""

from dejavu.core._causes.blame import only, speakers
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.wording import matches

_WORDINGS = (r"externally-managed-environment|(?:environment|interpreter at \S+) is externally managed",)
_ADVICE = "The system's Python takes no packages. Install into a virtual environment, or use `uv run --with` or pipx."


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        if askers := speakers(failure):
            blamed = only([step for step in askers if "install" in step.words])
            return Diagnosis(CAUSE.name, "pip install", match.string, _ADVICE, True, blamed)
    return None


CAUSE = Cause("managed-environment", _recognise)
