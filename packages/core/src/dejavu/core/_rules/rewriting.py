"""Puts a rule's `use` in the place of the words that it matched."""

from collections.abc import Sequence

from dejavu.core._fixes import Edit
from dejavu.core._fixes.edits import MOST_STEPS_CORRECTED, edited
from dejavu.core._model.rules import Rule
from dejavu.core._rules.arguments import job_of, mean_the_same, verbs_for
from dejavu.core._rules.matching import Match
from dejavu.core._rules.phrases import Found, Phrase, phrase_of
from dejavu.core._rules.steps import commands_of
from dejavu.core._shell import Script, Step, parse


def rewritten(rule: Rule, script: Script, matches: Sequence[Match]) -> str | None:
    """The line with each matched step corrected, or None if one of them cannot be corrected for sure."""
    when, use = phrase_of(rule.when), phrase_of(rule.use)
    if not when or not use or when.assignments or not script.parsed or len(script.steps) > MOST_STEPS_CORRECTED:
        return None
    edits: list[Edit] = []
    for match in matches:
        own = _edits(when, _for_the_job(use, match), match)
        if not own or not _keeps_its_meaning(script, match, own):
            return None
        edits += own
    return edited(script.source, edits)


def _for_the_job(use: Phrase, match: Match) -> Phrase:
    """`pnpm add` becomes `pnpm install` for an `npm install` without a package, and the other way round."""
    target = use.commands[-1]
    verbs = verbs_for(job_of(match.command), target)
    is_either = " ".join(use.written[1:]) in verbs_for("add", target) + verbs_for("install", target)
    if is_either and verbs and use.written[1] not in verbs:
        return phrase_of(f"{use.typed[0]} {verbs[0]}") or use
    return use


def _keeps_its_meaning(script: Script, match: Match, edits: list[Edit]) -> bool:
    steps = parse(edited(script.source, edits) or "").steps
    if len(steps) != len(script.steps) or not (step := steps[match.step.index]).program:
        return False
    # What the matched command starts is not touched, so the new one is as far from the end.
    starts = [command.program.index for command in match.step.commands]
    old, new = commands_of(match.step.step.written), commands_of(step.written)
    from_end = len(starts) - starts.index(match.command.program.index)
    if len(new) < from_end:
        # The rule only takes a wrapper off.
        return len(new) == from_end - 1
    return mean_the_same(old[-from_end], new[-from_end], match.found)


def _edits(when: Phrase, use: Phrase, match: Match) -> list[Edit]:
    """Words that `when` and `use` both start or end with stay where the call has them."""
    step, found = match.step.step, match.found
    head = _shared_length(when.typed, use.typed)
    tail = _shared_length(when.typed[head:][::-1], use.typed[head:][::-1])
    new = " ".join(use.typed[head : len(use.typed) - tail])
    replaced = [each for each in found if head <= each.wanted < len(when.typed) - tail]
    if match.step.is_inner or not step.spans or "*" in new or not all(each.is_exact for each in found):
        return []
    if _loses_a_value(match, replaced, new):
        return []
    # A call may lack a launcher that `when` has.
    if head <= found[0].wanted and not (found[0].wanted == 0 and _can_change_program(match, replaced, use)):
        return []
    if replaced:
        return _replacements(step, replaced, new)
    if head == 0:
        start = step.spans[found[0].index].start
        return [Edit(start, start, f"{new} ")]
    end = step.spans[max(each.index for each in found if each.wanted < head)].end
    return [Edit(end, end, f" {new}")] if new else []


def _shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((index for index, (left, right) in enumerate(pairs) if left != right), len(pairs))


def _loses_a_value(match: Match, replaced: Sequence[Found], new: str) -> bool:
    """Whether a flag would go that has a value. The word after a long one may be that, and would stay behind."""
    written = match.step.step.written
    if any(
        each.has_value or (each.flag and each.flag.is_letter and not written[each.index][1:].isalpha())
        for each in replaced
    ):
        return True
    if any(word.startswith("-") for word in new.split()):
        return False
    known = match.command.entry.spellings
    unknown = [
        each.flag
        for each in replaced
        if each.flag and each.flag.typed.startswith("--") and each.flag.typed not in known
    ]
    values = filter(None, map(match.command.value_of, unknown))
    return not {each.index for each in match.found}.issuperset(value.index for value in values)


def _can_change_program(match: Match, replaced: Sequence[Found], use: Phrase) -> bool:
    """Wrappers, and options before a subcommand, were chosen for the old program."""
    written, commands = match.step.step.written, match.step.commands
    matched = {each.index for each in match.found}
    wrappers = [command for command in commands if command.program.index < min(matched)]
    if wrappers and use.assignments:
        return False
    if not replaced and "/" in written[match.found[0].index]:
        return False
    # A plain wrapper starts any program in the same way. `python -m` and `npx` do not.
    if any(wrapper.entry.wraps != "plain" for wrapper in wrappers):
        return False
    if not match.command.subcommand and len(commands) == len(wrappers) + 1:
        return True
    last = max((index for index in matched if not written[index].startswith("-")), default=0)
    return not replaced or matched.issuperset(range(min(matched), last))


def _replacements(step: Step, replaced: Sequence[Found], new: str) -> list[Edit]:
    """The new words go where the first of the old ones stood. A cluster keeps its other letters."""
    edits = []
    for index in sorted({each.index for each in replaced}):
        letters = [each.flag for each in replaced if each.index == index and each.flag and each.flag.is_letter]
        kept = step.written[index][1:] if letters else ""
        for flag in letters:
            kept = kept.replace(flag.typed[1:] + (flag.attached or ""), "", 1)
        edits.append(Edit(*step.spans[index], " ".join(filter(None, [new, f"-{kept}" if kept else ""]))))
        new = ""
    return edits
