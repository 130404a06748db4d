"""The repository's own name for its main branch, in a command that only reads."""

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._regex import regex

_BRANCH = regex(r"(?<![\w/-])(?:(?:origin|upstream)/)?(?:develop|main|master|trunk)(?![\w/-]|\.\w)")


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    if failed.lacks != "revision" or not compare.is_small_edit(failed, worked):
        return None
    old, new = _BRANCH.findall(failed.word), _BRANCH.findall(" ".join(worked.step.arguments))
    if len(old) != 1 or old[0] in new:
        return None
    added = compare.only_in(new, _BRANCH.findall(" ".join(failed.step.arguments)))
    return Fix(KIND.name, ("git",), (old[0],), added)


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if not step.usage.has("reads-revisions") or not compare.is_harmless(at):
        return None
    if compare.chooses_project(step):
        return None
    changes = []
    for index in range(compare.work_index(step) + 1, len(step.written)):
        word = step.written[index]
        if word == "--":
            break
        is_text = word.startswith("-") or step.written[index - 1] in step.usage.entry.takes_text
        for found in () if is_text else _BRANCH.finditer(edits.typed(at, *step.spans[index])):
            if found[0] == fix.old[0] and word.isascii():
                start = step.spans[index].start
                changes.append(Edit(start + found.start(), start + found.end(), fix.new[0]))
    return changes or None


KIND = FixKind(
    "trunk",
    _propose,
    _apply,
    describe=lambda fix: f"This repository has no `{fix.old[0]}`. Use `{fix.new[0]}`.",
    is_safe=lambda fix: len(fix.old) == len(fix.new) == 1 and all(map(_BRANCH.fullmatch, (*fix.old, *fix.new))),
    is_choice=True,
    holds_in_any_folder=True,
    lasts=True,
    premises=lambda fix: [Premise("revision", fix.old[0])],
)
