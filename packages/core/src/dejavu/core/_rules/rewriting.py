"""Puts a rule's `use` in the place of the words that it matched."""

from collections.abc import Mapping, Sequence

from dejavu.core._catalogue import entry_for
from dejavu.core._fixes import Edit
from dejavu.core._fixes.edits import MOST_STEPS_CORRECTED, edited
from dejavu.core._model.rules import Rule
from dejavu.core._rules.phrases import Found, Phrase, phrase_of
from dejavu.core._rules.words import commands_of
from dejavu.core._shell import Script, Step


def rewritten(rule: Rule, script: Script, matches: Mapping[int, Sequence[Found]]) -> str | None:
    """The line with each matched step corrected, or None if one of them cannot be corrected for sure."""
    when, use = phrase_of(rule.when), phrase_of(rule.use)
    if not when or not use or when.assignments or not script.parsed or len(script.steps) > MOST_STEPS_CORRECTED:
        return None
    edits: list[Edit] = []
    for index, found in matches.items():
        if not (own := _edits(when, use, script.steps[index], found)):
            return None
        edits += own
    return edited(script.source, edits)


def _edits(when: Phrase, use: Phrase, step: Step, found: Sequence[Found]) -> list[Edit]:
    """Words that `when` and `use` both start or end with stay where the call has them."""
    head = _shared_length(when.typed, use.typed)
    tail = _shared_length(when.typed[head:][::-1], use.typed[head:][::-1])
    new = " ".join(use.typed[head : len(use.typed) - tail])
    replaced = [each for each in found if head <= each.wanted < len(when.typed) - tail]
    if not step.spans or "*" in new or _loses_a_value(step, found, replaced, new):
        return []
    if head == 0 and not _can_change_program(step, found, replaced, use):
        return []
    if replaced:
        return _replacements(step, replaced, new)
    if head == 0:
        start = step.spans[found[0].word.index].start
        return [Edit(start, start, f"{new} ")]
    end = step.spans[max(each.word.index for each in found if each.wanted < head)].end
    return [Edit(end, end, f" {new}")] if new else []


def _shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((index for index, (left, right) in enumerate(pairs) if left != right), len(pairs))


def _loses_a_value(step: Step, found: Sequence[Found], replaced: Sequence[Found], new: str) -> bool:
    """Whether a flag would go that has a value. The word after a long one may be that, and would stay behind."""
    named_in_full = [each.word for each in replaced if not each.has_value]
    if any(each.word not in named_in_full for each in replaced):
        return True
    if any(word.startswith("-") for word in new.split()):
        return False
    long_flags = {each.word.index for each in replaced if each.word.text.startswith("--") and "=" not in each.word.text}
    operands = {word.index for command in commands_of(step.written) for word in command.operands}
    unmatched = operands - {each.word.index for each in found}
    return any(index + 1 in unmatched for index in long_flags)


def _can_change_program(step: Step, found: Sequence[Found], replaced: Sequence[Found], use: Phrase) -> bool:
    """Wrappers, and options before a subcommand, were chosen for the old program."""
    commands = commands_of(step.written)
    matched = {each.word.index for each in found}
    wrappers = [command for command in commands if command.program.index < min(matched)]
    if wrappers and use.assignments:
        return False
    if not replaced and "/" in found[0].word.text:
        return False
    # A plain wrapper starts any program in the same way. `python -m` and `npx` do not.
    if any(entry_for(wrapper.tool).wraps != "plain" for wrapper in wrappers):
        return False
    if not step.subcommand and len(commands) == len(wrappers) + 1:
        return True
    last = max((index for index in matched if not step.written[index].startswith("-")), default=0)
    return not replaced or matched.issuperset(range(min(matched), last))


def _replacements(step: Step, replaced: Sequence[Found], new: str) -> list[Edit]:
    """The new words go where the first of the old ones stood. A cluster keeps its other letters."""
    edits = []
    for word in sorted({each.word for each in replaced}, key=lambda word: word.index):
        taken = "".join(each.letters for each in replaced if each.word == word)
        kept = "".join(letter for letter in word.text[1:] if letter not in taken) if taken else ""
        words = [new, f"-{kept}" if kept else ""]
        edits.append(Edit(*step.spans[word.index], " ".join(filter(None, words))))
        new = ""
    return edits
