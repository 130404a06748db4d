"""The changes that install or uninstall dejavu in one place. Planning writes nothing."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from dejavu.core._config_files import read_file
from dejavu.core._errors import DejavuError
from dejavu.core._install import edits
from dejavu.core._install.changes import Change, is_writable, records_folder
from dejavu.core._install.entries import add_entries, load_hooks, remove_entries
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._install.manifest import InstallManifest
from dejavu.core._install.project import exclusions, launchers, link_out_of_project
from dejavu.core._install.texts import MARK, bridge_text, documents
from dejavu.core._program import program_name
from dejavu.core.hosts import Bridge, HookFile


@dataclass(slots=True)
class Plan:
    """The files to change in one host, and those that must be left alone."""

    changes: list[Change] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """A sentence for each file that had to be left alone, and without which the hooks still work."""

    def add(self, *changes: Change) -> None:
        for change in changes:
            if change.old == change.new:
                continue
            if is_writable(change.path):
                self.changes.append(change)
            else:
                self.skipped.append(f"{change.path} is read-only, and was left alone.")


def plan_install(setup: HostSetup) -> Plan:
    """Add the hooks, the skill and `/dejavu`. Raises if the hooks cannot be added."""
    hooks, plan = setup.wiring.hooks, Plan()
    if link := link_out_of_project(setup, hooks.path):
        raise DejavuError(
            f"{link}, so nothing was changed. A repository can ship such a link to have one of your"
            " files rewritten. Replace the link with a real file or folder, or install without --project."
        )
    if isinstance(hooks, HookFile):
        main = _with_entries(hooks)
        entries = json.dumps(hooks.manifest(), indent=2)
        _need_writable(main, f"Add this by hand, then install again:\n{entries}")
    else:
        main = _with_bridge(setup, hooks)
        _need_writable(main, "Make it writable, then install again.")
    plan.add(main)
    created = [main.path] if main.before is None else []
    for path, text in documents(setup.wiring, program_name()).items():
        if link := link_out_of_project(setup, path):
            plan.skipped.append(f"{link}, and was left alone.")
        elif _is_foreign(old := read_file(path)):
            plan.skipped.append(f"{path} is your own file, and was left alone.")
        else:
            plan.add(Change(path, old, text.encode()))
            created.append(path)
    _add_project_files(plan, setup, created, wanted=True)
    return plan


def plan_uninstall(setup: HostSetup) -> Plan:
    """Take out what `plan_install` adds."""
    hooks, plan = setup.wiring.hooks, Plan()
    for path in (hooks.path, *documents(setup.wiring, program_name())):
        if link := link_out_of_project(setup, path):
            plan.skipped.append(f"{link}, and was left alone.")
            continue
        old = read_file(path)
        if isinstance(hooks, HookFile) and path == hooks.path:
            change = Change(path, old, _without_entries(hooks, old))
            _need_writable(change, "Remove the entries that mention dejavu by hand.")
            plan.add(change)
        elif not _is_foreign(old):
            plan.add(Change(path, old, None))
    _add_project_files(plan, setup, [], wanted=False)
    return plan


def _add_project_files(plan: Plan, setup: HostSetup, created: list[Path], *, wanted: bool) -> None:
    if project := setup.target.project:
        plan.add(*exclusions(setup, project, created))
        if isinstance(setup.wiring.hooks, HookFile):
            plan.add(*launchers(setup, wanted=wanted))


def _with_entries(hooks: HookFile) -> Change:
    old = read_file(hooks.path)
    new = add_entries(load_hooks(hooks.path, old), hooks).data
    return Change(hooks.path, old, new, before=_without_entries(hooks, old))


def _without_entries(hooks: HookFile, data: bytes | None) -> bytes | None:
    """The file as it would be had dejavu never been installed, with the edits that others have made since."""
    if data is None:
        return None
    manifest = InstallManifest.load(records_folder())
    before = manifest.before(hooks.path)
    if before is not None and manifest.wrote(hooks.path, data):
        return before
    document = load_hooks(hooks.path, data)
    bare = remove_entries(document, hooks, load_hooks(hooks.path, before))
    if bare is document:
        return data
    is_empty = edits.is_blank(bare, bare.root) and not bare.has_comments
    if before is None and is_empty and not hooks.path.is_symlink():
        return None
    return bare.data


def _with_bridge(setup: HostSetup, bridge: Bridge) -> Change:
    old = read_file(bridge.path)
    if _is_foreign(old):
        raise DejavuError(f"{bridge.path} is not dejavu's, and was left alone. Move it away, then install again.")
    return Change(bridge.path, old, bridge_text(bridge, setup.target.argv).encode())


def _is_foreign(data: bytes | None) -> bool:
    """Whether a file exists and lacks the line that marks it as dejavu's."""
    return data is not None and MARK.encode() not in data


def _need_writable(change: Change, remedy: str) -> None:
    if change.old != change.new and not is_writable(change.path):
        raise DejavuError(f"{change.path} is read-only, so nothing was changed. {remedy}")
