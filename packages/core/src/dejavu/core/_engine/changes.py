"""Edits and installs, after which an old failure may no longer hold."""

from dejavu.core._engine.patterns import file_name
from dejavu.core._engine.reading import Reading
from dejavu.core._engine.visit import Visit
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._shell import Change, Command

_FILES_PER_CALL = 50
_TASK_FILES = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("package.json",)),
    **dict.fromkeys(("gradle", "gradlew"), ("build.gradle", "build.gradle.kts")),
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile"),
    "task": ("Taskfile.yml", "Taskfile.yaml"),
    "mise": ("mise.toml", ".mise.toml"),
    "deno": ("deno.json",),
    "rake": ("Rakefile",),
    "nox": ("noxfile.py",),
    "cargo": ("Cargo.toml",),
}


def record_changes(visit: Visit, reading: Reading) -> Change | None:
    """Note what the call changed, and return the greater kind."""
    kinds: set[Change | None]
    if reading.script:
        commands = reading.script.commands
        if not reading.succeeded:
            # The steps before the last real command are likely to have run.
            last = reading.script.main[-1:]
            commands = commands[: commands.index(last[0])] if last else ()
        kinds = {command.change for command in commands}
        written = [path for command in commands for path in command.writes]
    elif reading.succeeded and visit.call.tool in ("edit", "write"):
        kinds, written = {"edit"}, [visit.call.subject]
    else:
        return None
    for path in written[:_FILES_PER_CALL]:
        visit.notebook.put(visit.name("wrote", file_name(path)), "yes", DAY)
    change: Change | None = "install" if "install" in kinds else "edit" if "edit" in kinds else None
    if change:
        visit.book.store.scopes.note_change(visit.place.project.id, visit.book.now, install=change == "install")
    return change


def was_written(visit: Visit, command: Command) -> bool:
    """Whether the command names a file that this session wrote, or takes its tasks from one."""
    words = [word for word in command.words[:_FILES_PER_CALL] if word not in command.writes]
    files = (*words, *_TASK_FILES.get(command.program, ()))
    return any(visit.notebook.get(visit.name("wrote", file_name(path))) for path in files)
