"""Records the project's own commands that work, for `dejavu how`. Those that test, lint or build are recipes."""

import msgspec

from dejavu.core._causes import cause_named
from dejavu.core._fixes import Located, compare
from dejavu.core._fixes.edits import spelled
from dejavu.core._fixes.variables import is_setting
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import is_in_project
from dejavu.core._project.premises import premises_of
from dejavu.core._recipes.setting import setting_of
from dejavu.core._regex import regex
from dejavu.core._session.changes import was_written
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Step
from dejavu.core._store.worked_commands import WorkedCommand

_MOST_STEPS = 40
_LONGEST = 220
# No path of this machine, and nothing that the shell would expand.
_PLAIN_WORD = regex(r"(?!/|.*=/)[\w@%+=:,./-]+")
_PROJECT_FOLDER = regex(r"\.|\w[\w.@-]*(?:/[\w@][\w.@-]*)*")
_IN_A_FOLDER = regex(r"(?!\.\./|/).+/")


def record_commands(context: CallContext, result: CallResult) -> None:
    script = result.script
    if script is None or not script.parsed or len(script.steps) != len(result.steps):
        return
    for step in script.steps[:_MOST_STEPS]:
        worked = result.steps[step.index] == "worked" and step.index not in result.suspects
        if not (_is_the_projects_own(step) and (worked or _could_not_start(result, step))):
            continue
        at = context.locate(script, step)
        if not (command := _whole_command(at)):
            continue
        table, scope = context.store.worked_commands, context.place.project.id
        known = table.get(scope, command.key)
        # History that is read late says nothing against a later success.
        if known and known.worked_at > context.now:
            continue
        is_news = not (known and known.last_session == context.session)
        if known and not worked:
            table.delete(scope, known.key)
        elif worked and is_news and _may_be_kept(context, at, command.command):
            latest = msgspec.structs.replace(
                command,
                sessions=known.sessions + 1 if known else 1,
                last_session=context.session,
                worked_at=context.now,
                premises=premises_of(at.classified, at.checkout, at.folder),
            )
            table.put(scope, latest)


def _is_the_projects_own(step: Step) -> bool:
    """By its words alone, so that any other step costs nothing more."""
    usage = step.usage
    if step.role != "main" or step.reads or step.job or step.reads_pipe or step.background or "<" in step.source:
        return False
    if usage.elsewhere or usage.inline or compare.asks_about_itself(step):
        return False
    if step.effect == "installs":
        # With operands it adds a package, which is done once.
        return usage.has("per-project") and not usage.given.operands
    runs_a_task = usage.entry.runs in ("package-script", "own-script", "task") or usage.has("framework-script")
    # A script that an interpreter finds in the current folder is mostly the agent's scratch work.
    runs_a_script = bool(_IN_A_FOLDER.match(usage.script or ("" if usage.known.names else step.words[0])))
    # Such as `prisma migrate`, and not `cargo add`.
    is_framework = bool(usage.known.language and step.subcommand and not usage.has("per-project"))
    return runs_a_task or runs_a_script or is_framework or step.effect == "prepares"


def _could_not_start(result: CallResult, step: Step) -> bool:
    lacks = cause_named(result.diagnosis.cause).lacks if result.diagnosis else None
    return result.suspects == (step.index,) and lacks not in (None, "time")


def _whole_command(at: Located) -> WorkedCommand | None:
    """With what the line set up for it. None if it may need something that cannot be repeated."""
    words = (*compare.launcher(at.step), *at.step.arguments)
    is_here = is_in_project(at.folder) and _PROJECT_FOLDER.fullmatch(at.folder)
    if not (is_here and all(map(_PLAIN_WORD.fullmatch, words))) or (setting := setting_of(at)) is None:
        return None
    if not all(map(is_setting, setting.variables)) or (at.shell and any(setting)):
        return None
    command = " && ".join((*setting.set_ups, " ".join((*setting.variables, spelled(words)))))
    return WorkedCommand(command, at.folder, at.shell) if len(command) <= _LONGEST else None


def _may_be_kept(context: CallContext, at: Located, command: str) -> bool:
    """A script that the session wrote is its work in progress."""
    if at.classified.job or why_barred(at.classified) or was_written(context, at.step):
        return False
    return context.values(command).may_keep(command)
