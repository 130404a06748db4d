"""How a project gets its tools: its package manager, and its own copies of programs."""

from dejavu.core._catalogue import VOCABULARY, entry_for, family
from dejavu.core._project.checkout import Checkout, joined


def managers_in(checkout: Checkout, language: str, folder: str) -> list[str]:
    """The one that `packageManager` names, or else those whose lock file is in the nearest folder that has one."""
    managers = VOCABULARY.language(language).managers
    for above in checkout.folders_from(folder) if managers else ():
        declared = str(checkout.table(joined(above, "package.json")).get("packageManager", "")).partition("@")[0]
        if declared in managers:
            return [declared]
        locks = {name: [joined(above, lock) for lock in entry_for(name).belongs_to] for name in managers}
        if found := [name for name, paths in locks.items() if any(map(checkout.exists, paths))]:
            return found
    return []


def own_copy(checkout: Checkout, program: str, folder: str) -> tuple[str, str]:
    """The path of the project's own copy of a program, and its language. Both are empty if there is none."""
    for name, language in VOCABULARY.languages.items():
        paths = (f"{place}/{program}{end}" for place in language.program_folders for end in ("", ".exe"))
        if found := checkout.nearest(folder, *paths):
            return found, name
    return "", ""


def own_environment(checkout: Checkout, program: str, folder: str) -> str:
    """What shows that the machine's copy of a language's program is not the one for this project, or ""."""
    name = entry_for(family(program)).language
    language = VOCABULARY.language(name)
    # Only where programs live in a virtual environment does a lock file choose them.
    locks = [lock for each in language.managers for lock in entry_for(each).belongs_to if language.environments]
    return checkout.nearest(folder, *language.environments, *locks, *language.version_files)
