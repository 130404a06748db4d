"""The install of the very thing that the error says is missing. Autofix never installs."""

import re

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._fixes.packages import is_package_of
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._shell import Step, parse


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    if failed.lacks not in ("program", "module", "subcommand") or failed.step.written != worked.step.written:
        return None
    fixes = [
        Fix(KIND.name, compare.launcher(failed.step), (failed.word,), step.written)
        for step in worked.prepared_by
        if step.words[-1] != "update"
    ]
    named = next((fix for fix in fixes if _packages(fix.new) and _is_safe(fix)), None)
    return named or (fixes[0] if len(fixes) == 1 else None)


def installs_what_is_declared(step: Step) -> bool:
    return step.effect == "installs" and _packages(step.written) == ()


def _packages(command: compare.Words) -> compare.Words | None:
    """What a plain install names. Empty if it brings what the project declares, and None if it is not plain."""
    usage = parse(edits.spelled(command)).steps[0].usage
    flags = {word for word in usage.words if word.startswith("-")} - VOCABULARY.words("quiet_installs")
    operands = tuple(word for word in usage.given.operands if word != "add")
    is_plain = usage.effect == "installs" and not usage.is_wrapped_by("privileged")
    if not is_plain or not VOCABULARY.words("adds_packages").issuperset(usage.given.proper):
        return None
    if (flags, len(operands)) in (({"-r"}, 1), ({"-e"}, 1)) and re.fullmatch(
        r"requirements[\w-]*\.txt|\.", operands[0]
    ):
        return ()
    return None if flags else operands


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    if compare.launcher(at.step) != fix.target or any(step.change == "install" for step in at.script.steps):
        return None
    return edits.run_first(at, [edits.spelled(fix.new)])


def _is_safe(fix: Fix) -> bool:
    if len(fix.old) != 1 or not fix.target:
        return False
    packages = _packages(fix.new) if fix.new else None
    return packages == () or (packages is not None and len(packages) == 1 and is_package_of(packages[0], fix.old[0]))


def _premises(fix: Fix) -> list[Premise]:
    """A stranger may have published a package under the name of one of the project's own modules."""
    return [*compare.leads_to(*fix.new), *([Premise("module", fix.old[0])] if _packages(fix.new) else [])]


KIND = FixKind(
    "install",
    _propose,
    _apply,
    describe=lambda fix: f"If `{fix.old[0]}` is missing, run `{edits.spelled(fix.new)}` first.",
    is_safe=_is_safe,
    is_automatic=lambda _fix: False,
    is_preparation=True,
    once=True,
    premises=_premises,
)
