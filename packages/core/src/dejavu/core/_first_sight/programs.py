"""The project's own copy of a program or a module that is missing."""

import posixpath
import re

from dejavu.core._catalogue import VOCABULARY, entry_for, family
from dejavu.core._causes import Diagnosis
from dejavu.core._first_sight.model import Hint
from dejavu.core._fixes import Located, compare, edits, edits_for
from dejavu.core._fixes.kinds import variable
from dejavu.core._model.fixes import Fix
from dejavu.core._project.checkout import seen_from
from dejavu.core._project.environment import own_copy


def for_program(at: Located, diagnosis: Diagnosis) -> Hint | None:
    name = diagnosis.word
    if not diagnosis.in_line or name not in at.step.written:
        return None
    entry = entry_for(name)
    # Such as `gradlew`, which a project keeps in its root.
    scripts = (each for each in (*entry.names, *entry.aliases) if each != name and each.startswith(name))
    found = _own_copy(at, name)
    if not (found := found or at.checkout.nearest(at.folder, *scripts)):
        return None
    return _in_place_of(at, name, found, f"This project has its own `{name}`")


def for_module(at: Located, diagnosis: Diagnosis) -> Hint | None:
    module = diagnosis.word.partition(".")[0]
    if not re.fullmatch(r"\w+", module) or not at.step.spans:
        return None
    return _in_its_environment(at, module) or _of_its_own(at, module, diagnosis.line)


def _in_its_environment(at: Located, module: str) -> Hint | None:
    """The machine's interpreter was asked for what the project's virtual environment has."""
    name = compare.launcher(at.step)[0]
    if "/" in name or any(step.role == "setup" and not step.usage.has("moves") for step in at.script.steps):
        return None
    found = _own_copy(at, name)
    environment = posixpath.dirname(posixpath.dirname(found))
    version = (
        re.search(r"(?m)^version\w* = (\d+\.\d+)", at.checkout.text(f"{environment}/pyvenv.cfg")) if found else None
    )
    places = (
        (f"{environment}/{lib}/site-packages/{module}" for lib in (f"lib/python{version[1]}", "Lib")) if version else ()
    )
    if entry_for(name).belongs_to or not any(at.exists(place + end) for place in places for end in ("", ".py")):
        return None
    return _in_place_of(at, name, found, f"`{module}` is in the project's own environment")


def _of_its_own(at: Located, module: str, error: str) -> Hint | None:
    """The project's own package, in a folder that is not searched."""
    rows = VOCABULARY.table("needed_variables").items()
    name = next((name for name, wording in rows if name.endswith(("PATH", "LIB")) and re.search(wording, error)), "")
    found = (
        [path for path in at.checkout.files_named(module) if at.exists(f"{path}/")]
        if name.isupper() and name.isalnum()
        else []
    )
    found = [path for path in found if posixpath.basename(posixpath.dirname(path)) in ("src", "lib")]
    if len(found) != 1 or not compare.is_harmless(at):
        return None
    setting = f"{name}={seen_from(at.folder, posixpath.dirname(found[0]))}"
    changes = edits_for(Fix(variable.KIND.name, compare.work(at.step), new=(setting,)), at)
    text = f"`{module}` is the project's own package, in `{found[0]}`. `{setting}` lets it be found."
    return None if changes is None else Hint(text, changes)


def _own_copy(at: Located, name: str) -> str:
    return own_copy(at.checkout, name, at.folder)[0] or own_copy(at.checkout, family(name), at.folder)[0]


def _in_place_of(at: Located, name: str, path: str, fact: str) -> Hint:
    typed = seen_from(at.folder, path)
    typed = typed if "/" in typed else f"./{typed}"
    steps = [step for step in at.script.steps if name in compare.launcher(step)[:1] and step.spans]
    is_exact = at.step in steps and all(step.directory == at.step.directory for step in steps)
    changes = [edit for step in steps for edit in edits.replace(step, compare.launcher_index(step), 1, (typed,))]
    return Hint(f"{fact}: use `{edits.spelled((typed,))}`.", changes if is_exact else ())
