"""A flag that a read or a check does not have: left out, replaced, or moved before the subcommand."""

from dejavu.core._catalogue import VOCABULARY, entry_for
from dejavu.core._causes.names import is_slip
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words, flag_name, is_flag, stays_harmless
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._project.bars import adds_risk, drops_protection
from dejavu.core._shell import Step, parse
from dejavu.core._shell.tables import has_option

_VALUE = "VALUE"
"""Stands for the word after a flag, whatever it is."""


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    flag = flag_name(failed.word)
    if not (is_flag(flag) and failed.in_line and compare.is_small_edit(failed, worked)):
        return None
    old, new = compare.given(failed.step), compare.given(worked.step)
    index = next((index for index, word in enumerate(old) if flag_name(word) == flag), None)
    if index is None or flag in map(flag_name, new):
        return None
    target, name = compare.work(failed.step), f"{flag}=" if "=" in old[index] else flag
    if flag in worked.step.written:
        return Fix(KIND.name, target, (flag,), (flag,))
    dropped, added = compare.only_in(old, new), compare.only_in(new, old)
    value = "".join(compare.operands(old[index + 1 : index + 2])) if name == flag else ""
    if not any(map(is_flag, added)):
        if not added and set(dropped) <= {old[index], value, "--"}:
            return Fix(KIND.name, target, (flag, _VALUE) if value in dropped else (name,))
        # With other changes too, there is no telling whether the next word was the flag's value.
        return None if value else Fix(KIND.name, target, (name,))
    if not is_flag(added[0]) or len(added) > 2 or not set(dropped) <= {old[index], value}:
        return None
    if name != flag and added == (flag_name(added[0]) + old[index].removeprefix(flag),):
        return Fix(KIND.name, target, (name,), (f"{flag_name(added[0])}=",))
    return Fix(KIND.name, target, dropped, added)


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if not compare.is_harmless_run_of(fix.target, at):
        return None
    for index in range(compare.work_index(step) + 1, len(step.written)):
        words = step.written[index : index + len(fix.old)]
        if len(words) == len(fix.old) and all(map(_stands_for, fix.old, words)):
            return _correct(fix, at, index)
    return None


def _stands_for(pattern: str, word: str) -> bool:
    return pattern in (word, _VALUE) or (pattern.endswith("=") and word.startswith(pattern))


def _correct(fix: Fix, at: Located, index: int) -> list[Edit]:
    step = at.step
    if fix.old == fix.new:
        return edits.insert_after(step, compare.program_index(step), fix.new) + edits.replace(step, index, 1, ())
    if not fix.new and VOCABULARY.pattern("format_flag").fullmatch(flag_name(fix.old[0])) and _is_parsed(at):
        return []
    if fix.new and fix.new[0].endswith("="):
        start = step.spans[index].start
        end = start + len(fix.old[0])
        return [Edit(start, end, fix.new[0])] if edits.typed(at, start, end) == fix.old[0] else []
    return edits.replace(step, index, len(fix.old), fix.new)


def _is_parsed(at: Located) -> bool:
    """Whether a program reads the output, and so counts on its format."""
    return bool(at.step.piped or at.step.substituted or at.step.writes)


def _is_safe(fix: Fix) -> bool:
    if not (fix.target and fix.old and is_flag(fix.old[0])) or not stays_harmless(fix.target, fix.new):
        return False
    if fix.old == fix.new:
        return len(fix.old) == 1
    old, new = flag_name(fix.old[0]), flag_name(fix.new[0]) if fix.new else ""
    if adds_risk(" ".join(fix.new), instead_of=old) or drops_protection(old, replaced_by=new):
        return False
    if new and is_slip(old, new):
        return True
    if not new and VOCABULARY.names("selects", old):
        # Without it, the answer is to another question.
        return False
    if _step_of(fix.target).reads:
        chooses_target = has_option((old, *fix.new), compare.global_flags(_step_of(fix.target)))
        return not chooses_target and not has_option(fix.new, VOCABULARY.words("does_no_work") - {"--list"})
    is_laxer = fix.new and VOCABULARY.pattern("laxer_flag").search(fix.new[0])
    return not (is_laxer or VOCABULARY.pattern("stricter_flag").search(fix.old[0]))


def _step_of(target: Words) -> Step:
    return parse(edits.spelled(target)).steps[0]


def _describe(fix: Fix) -> str:
    name, flag = edits.spelled(fix.target), fix.old[0].removesuffix("=")
    if fix.old == fix.new:
        return f"Put `{flag}` straight after `{fix.target[0]}`, before `{fix.target[-1]}`."
    if fix.new:
        old, new = (edits.spelled(words).removesuffix("=") for words in (fix.old, fix.new))
        return f"With `{name}`, use `{new}` instead of `{old}`."
    return f"Run `{name}` without `{flag}`{' and its value' if _VALUE in fix.old else ''}."


def _is_about_machine(fix: Fix) -> bool:
    """What a check accepts depends on the project's plug-ins and scripts."""
    return _step_of(fix.target).reads and "named-tasks" not in entry_for(fix.target[0]).traits


KIND = FixKind("flag", _propose, _apply, _describe, _is_safe, is_about_machine=_is_about_machine)
