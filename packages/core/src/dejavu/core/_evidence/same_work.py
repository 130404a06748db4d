"""Whether a step that worked did the work of one that failed, and no less of it."""

import posixpath

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._fixes import Failed, Located, compare
from dejavu.core._fixes.compare import Words, flag_name, is_flag
from dejavu.core._fixes.edits import spelled
from dejavu.core._project.bars import drops_protection
from dejavu.core._project.checkout import is_in_project, seen_from
from dejavu.core._recipes.arguments import PLACEHOLDERS, SOME_FILES, SOME_TESTS, is_whole_project, split_arguments
from dejavu.core._recipes.flags import flag_of, is_safe_to_teach, selects
from dejavu.core._recipes.reading import runs_one_file
from dejavu.core._shell import Step

_COULD_NOT_START = ("program", "module", "task", "subcommand", "folder")


def is_same_work(failed: Failed, worked: Located) -> bool:
    """However it was started, and whatever it was given."""
    old, new = failed.step, worked.step
    if old.role != "main" or new.role != "main" or compare.asks_about_itself(new):
        return False
    return _is_same_program(failed, new) or _is_same_job(failed, worked)


def is_safe_edit(failed: Failed, worked: Located) -> bool:
    """Whether the step as it worked may be recollected in place of the one that failed."""
    old, new = failed.step, worked.step
    # Another read is the answer to another question.
    if not compare.is_harmless(worked) or new.reads or (runs_one_file(new) and _start(old) != _start(new)):
        return False
    if not (failed.at.classified.is_harmless or failed.lacks in _COULD_NOT_START):
        return False
    if failed.at.folder != worked.folder and (failed.found_faults or not _is_above_or_below(failed.at, worked)):
        return False
    if failed.found_faults and _start(old) != _start(new) and not new.usage.wrappers:
        return False
    if any(flag_name(word) not in map(flag_name, new.assignments) for word in _variables(old)):
        return False
    return not _narrows(old, new) and _keeps_its_flags(failed, new)


def in_general(at: Located, start: str) -> str:
    """The step without what belongs to one run, as it is typed in the folder `start`."""
    step, job = at.step, at.classified.job
    kept, operands = split_arguments(step)
    if (job or step.effect != "unknown") and not all(map(is_whole_project, operands)):
        operands = () if step.usage.has("several-tasks") else (SOME_TESTS if job == "test" else SOME_FILES,)
    words = compare.without_run((*compare.launcher(step), *kept), step.usage.known)
    variables = (f'{name}="{value}"' if " " in value else f"{name}={value}" for name, _, value in _parted(step))
    command = " ".join((*variables, spelled(words), *(w if w in PLACEHOLDERS else spelled((w,)) for w in operands)))
    return in_folder(command, at.folder, start)


def in_folder(command: str, folder: str, start: str) -> str:
    there = seen_from(start, folder)
    return command if there == "." else f"(cd {spelled((there,))} && {command})"


def _parted(step: Step) -> list[tuple[str, str, str]]:
    return [word.partition("=") for word in _variables(step)]


def _variables(step: Step) -> list[str]:
    return [word for word in step.assignments if not VOCABULARY.pattern("output_variable").fullmatch(flag_name(word))]


def _start(step: Step) -> Words:
    return (step.tool, *compare.plain_work(step)[len(compare.launcher(step)) :])


def _is_same_program(failed: Failed, new: Step) -> bool:
    old = failed.step
    # In `ruff src`, what reads as a subcommand is an operand that lacks one.
    lacked_verb = failed.lacks == "subcommand" and old.tool == new.tool and set(old.arguments) < set(new.arguments)
    return lacked_verb or (_start(old) == _start(new) and not (old.usage.inline or new.usage.inline))


def _is_same_job(failed: Failed, worked: Located) -> bool:
    """Another linter looks for other things, so only tests and builds have a stand-in."""
    old, new, job = failed.step, worked.step, failed.at.classified.job
    if job not in ("test", "build") or job != worked.classified.job or failed.found_faults:
        return False
    if len({old.usage.language, new.usage.language} - {""}) > 1:
        return False
    tasks = ["".join(step.subcommand[-1:]) for step in (old, new)]
    if compare.is_another_suite(*tasks) or compare.is_another_suite(*reversed(tasks)):
        return False
    is_other_start = old.tool != new.tool and compare.operands(old.arguments) == compare.operands(new.arguments) != ()
    return is_other_start or (failed.lacks in _COULD_NOT_START and (failed.in_line or old.tool != new.tool))


def _is_above_or_below(one: Located, other: Located) -> bool:
    shorter, longer = sorted((f"{at.folder}/".removeprefix("./") for at in (one, other)), key=len)
    return is_in_project(one.folder) and is_in_project(other.folder) and longer.startswith(shorter)


def _narrows(old: Step, new: Step) -> bool:
    """Whether it is run on something else, or on only a part."""
    before, after = ({*map(posixpath.basename, split_arguments(step).operands)} for step in (old, new))
    given = {word for word in split_arguments(new).operands if not is_whole_project(word) and word not in old.arguments}
    if {*map(posixpath.basename, given)} - before or (before - after and old.tool == new.tool):
        return True
    added = {flag_name(word) for word in compare.only_in(new.arguments, old.arguments) if is_flag(word)}
    return any(flag_of(new.usage.entry, name) == (False, "yes") and not _only_presents(name) for name in added)


def _only_presents(flag: str) -> bool:
    return bool(VOCABULARY.pattern("presenting_flag").fullmatch(flag))


def _keeps_its_flags(failed: Failed, new: Step) -> bool:
    """A flag may make a check pass by skipping a part, or by accepting what it finds."""
    before, after = split_arguments(failed.step).kept, split_arguments(new).kept
    old_flags, new_flags = ({flag_name(word) for word in words if is_flag(word)} for words in (before, after))
    if not all(is_safe_to_teach(new.usage.entry, flag) for flag in filter(is_flag, compare.only_in(after, before))):
        return False
    # What a check has found, another configuration may only overlook.
    if (
        failed.found_faults
        and new_flags - old_flags
        and (new.job != "test" or compare.chooses_project(new) or "-c" in new_flags)
    ):
        return False
    if not (new_flags - old_flags).isdisjoint(new.usage.known.package_flags) and failed.lacks not in _COULD_NOT_START:
        return False
    dropped = [word for word in compare.only_in(before, after) if word not in (*failed.step.subcommand, "--")]
    if failed.step.tool != new.tool or not dropped:
        return True
    changed = {*map(flag_name, dropped), *(before[before.index(word) - 1] for word in dropped if not is_flag(word))}
    if failed.found_faults or any(map(_matters_to_the_result, filter(is_flag, changed))):
        return False
    return all(flag in failed.error or flag in failed.mentions for flag in old_flags - new_flags)


def _matters_to_the_result(flag: str) -> bool:
    return bool(VOCABULARY.pattern("stricter_flag").search(flag)) or drops_protection(flag) or selects(flag)
