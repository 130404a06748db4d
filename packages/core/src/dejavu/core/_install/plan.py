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
from dejavu.core._install.project import exclusions, launchers
from dejavu.core._install.texts import MARK, bridge_text, documents
from dejavu.core._program import program_name
from dejavu.core.hosts import Bridge, HookFile


@dataclass(slots=True)
class Plan:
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
    hooks, plan = setup.wiring.hooks, Plan()
    if isinstance(hooks, HookFile):
        main = _with_entries(hooks)
        _need_writable(main, f"Add this by hand, then install again:\n{json.dumps(hooks.manifest(), indent=2)}")
    else:
        main = _with_bridge(setup, hooks)
        _need_writable(main, "Make it writable, then install again.")
    plan.add(main)
    created = [main.path] if main.before is None else []
    for path, text in documents(setup.wiring, program_name()).items():
        old = read_file(path)
        if _is_foreign(old):
            plan.skipped.append(f"{path} is your own file, and was left alone.")
        else:
            plan.add(Change(path, old, text.encode()))
            created.append(path)
    _add_project_files(plan, setup, created, wanted=True)
    return plan


def plan_uninstall(setup: HostSetup) -> Plan:
    hooks, plan = setup.wiring.hooks, Plan()
    whole_files = list(documents(setup.wiring, program_name()))
    if isinstance(hooks, HookFile):
        old = read_file(hooks.path)
        main = Change(hooks.path, old, _without_entries(hooks, old))
        _need_writable(main, "Remove the entries that mention dejavu by hand.")
        plan.add(main)
    else:
        whole_files.insert(0, hooks.path)
    plan.add(*(Change(path, old, None) for path in whole_files if not _is_foreign(old := read_file(path))))
    _add_project_files(plan, setup, [], wanted=False)
    return plan


def _add_project_files(plan: Plan, setup: HostSetup, created: list[Path], *, wanted: bool) -> None:
    if project := setup.target.project:
        plan.add(*exclusions(setup, project, created))
        if isinstance(setup.wiring.hooks, HookFile):
            plan.add(*launchers(setup, wanted=wanted))


def _with_entries(hooks: HookFile) -> Change:
    old = read_file(hooks.path)
    return Change(hooks.path, old, add_entries(load_hooks(hooks.path, old), hooks).data, _without_entries(hooks, old))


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
    return None if before is None and is_empty and not hooks.path.is_symlink() else bare.data


def _with_bridge(setup: HostSetup, bridge: Bridge) -> Change:
    old = read_file(bridge.path)
    if _is_foreign(old):
        raise DejavuError(f"{bridge.path} is not dejavu's, and was left alone. Move it away, then install again.")
    return Change(bridge.path, old, bridge_text(bridge, setup.target.argv).encode())


def _is_foreign(data: bytes | None) -> bool:
    return data is not None and MARK.encode() not in data


def _need_writable(change: Change, remedy: str) -> None:
    if change.old != change.new and not is_writable(change.path):
        raise DejavuError(f"{change.path} is read-only, so nothing was changed. {remedy}")
