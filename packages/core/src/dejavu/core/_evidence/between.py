"""Sorts what an agent did between a failure and a success: what prepared for it, and what was the work itself."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._evidence.same_work import in_folder, in_general
from dejavu.core._fixes import Located
from dejavu.core._fixes.edits import spelled
from dejavu.core._fixes.kinds.remedy import is_known_preparation
from dejavu.core._fixes.set_ups import sets_up_toolchain
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import is_in_project
from dejavu.core._project.tasks import script_file
from dejavu.core._recipes.setting import is_own_set_up
from dejavu.core._session.changes import was_written
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Step, parse

_Sort = Literal["nothing", "known", "unknown", "edit", "barred"]


class Between(NamedTuple):
    steps: tuple[Located, ...] = ()
    """Those that may have prepared for the success."""
    are_known: bool = True
    """Whether the catalogue vouches for them all."""
    edited: bool = False
    barred: bool = False
    """Whether something was done that cannot be told of. What is left would be half the remedy."""

    def commands(self, start: str) -> list[str]:
        """As they are typed in this folder."""
        return list(dict.fromkeys(_command(at, start) for at in self.steps))


def may_matter(step: Step) -> bool:
    """Whether the step is worth remembering while a failure waits for its remedy."""
    return step.role == "main" and (step.effect not in ("reads", "checks") or step.usage.doing.by_name)


def steps_of(context: CallContext, stored: Iterable[tuple[str, str]]) -> Iterator[Located | None]:
    """None stands for an edit."""
    for source, folder in stored:
        script = parse(source)
        yield Located.of(script, script.main[0], folder, context.checkout, context.call.shell) if script.main else None


def sorted_out(context: CallContext, steps: Iterable[Located | None]) -> Between:
    sorts = [(at, _sort(context, at) if at else "edit") for at in steps]
    found = {sort for _, sort in sorts}
    preparing = tuple(at for at, sort in sorts if at and sort in ("known", "unknown"))
    return Between(preparing, "unknown" not in found, "edit" in found, "barred" in found)


def _sort(context: CallContext, at: Located) -> _Sort:
    step, effect = at.step, at.classified.effect
    if step.role == "setup" or sets_up_toolchain(step):
        return _sort_of_set_up(step)
    if effect in ("reads", "checks") or step.role != "main" or _only_records(step):
        return "nothing"
    if why_barred(at.classified) or any("$" in word for word in step.written):
        return "barred"
    if is_known_preparation(at):
        return "known" if is_in_project(at.folder) else "barred"
    if effect == "installs":
        return "barred"
    if step.usage.inline or "<<" in step.source or was_written(context, step):
        # Code of the agent's own may have edited anything.
        return "edit"
    if step.writes:
        return "unknown" if step.writes == step.usage.writes and _makes_only_what_is_ignored(at) else "edit"
    is_the_projects = bool(at.classified.tasks) or is_in_project(script_file(at.checkout, step, at.folder) or ".")
    # A script of the project's own that writes files is what a generator is.
    may_prepare = effect == "unknown" or (bool(at.classified.tasks) and step.effect == "unknown")
    return "unknown" if may_prepare and is_the_projects and is_in_project(at.folder) else "edit"


def _sort_of_set_up(step: Step) -> _Sort:
    if step.usage.has("moves") or step.usage.has("sets-options") or not step.program:
        return "nothing"
    if step.tool == "export" and all(map(VOCABULARY.pattern("output_variable").match, step.arguments)):
        return "nothing"
    is_plain = step.tool == "export" or sets_up_toolchain(step) or is_own_set_up(step.source)
    # Any other file of variables may hold the keys to anything.
    return "unknown" if is_plain else "barred"


def _only_records(step: Step) -> bool:
    """As `git add` and `git commit` do, which leave every file as it is."""
    return step.usage.has("only-adds") and bool(step.subcommand) and not step.writes


def _makes_only_what_is_ignored(at: Located) -> bool:
    workspace = at.checkout.workspace
    if not all(is_in_project(at.path_of(path)) for path in at.step.writes):
        return False
    if at.step.usage.has("only-adds"):
        return True
    is_copy = at.step.usage.entry.writes == "last"
    return (
        is_copy and workspace is not None and all(workspace.is_ignored(at.root, at.path_of(p)) for p in at.step.writes)
    )


def _command(at: Located, start: str) -> str:
    step = at.step
    if step.role == "setup" or sets_up_toolchain(step):
        return step.source.partition(" >")[0].partition(" 2>")[0]
    if at.classified.job or at.classified.tasks:
        return in_general(at, start)
    return in_folder(" ".join((*step.assignments, spelled(step.written))), at.folder, start)
