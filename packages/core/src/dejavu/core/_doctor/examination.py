"""Runs every check, and the repairs."""

import contextlib
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from importlib.metadata import entry_points
from pathlib import Path

from dejavu import recall
from dejavu.core._doctor import files
from dejavu.core._doctor.committed import check_committed
from dejavu.core._doctor.gates import ScopeCheck, check_database, check_upgrade
from dejavu.core._doctor.model import Symptom
from dejavu.core._doctor.programs import check_programs
from dejavu.core._doctor.rules import check_rules
from dejavu.core._doctor.wiring import check_wiring
from dejavu.core._errors import DejavuError
from dejavu.core._gates.service import GateService
from dejavu.core._paths import Paths
from dejavu.core._program import installed_version, program_name
from dejavu.core._project.workspace import Disk, Place
from dejavu.core._settings import usable_settings
from dejavu.core._store import EventLog, Scope, Store
from dejavu.core._store.damage import DamagedError
from dejavu.core._store.schema import NewerStoreError

# One repair can uncover another: gates are only checked once their database opens.
_REPAIR_ROUNDS = 3


def examine(folders: Sequence[Path], *, repair: bool) -> tuple[list[Symptom], list[Symptom]]:
    """Run the checks. Returns what was repaired, and what remains. Without `repair`, nothing is written."""
    paths = Paths.locate()
    places = [Disk(None).locate(str(folder)) for folder in folders]
    repaired: list[Symptom] = []
    with contextlib.closing(Store.open(paths)) as store:
        found = _findings(paths, store, places)
        for _ in range(_REPAIR_ROUNDS if repair else 0):
            if not (attempted := [symptom for symptom in found if _attempt_repair(symptom)]):
                break
            found = _findings(paths, store, places)
            remaining = {symptom.detail for symptom in found}
            repaired += [symptom for symptom in attempted if symptom.detail not in remaining]
    for symptom in repaired:
        EventLog(paths).append("repaired", time.time(), by="doctor", reason=symptom.detail)
    return repaired, found


def _attempt_repair(symptom: Symptom) -> bool:
    """Returns whether it has a repair to try."""
    if symptom.repair is None:
        return False
    # One that fails is still there in the next round, and is reported then.
    with contextlib.suppress(DejavuError, OSError):
        symptom.repair()
    return True


def _findings(paths: Paths, store: Store, places: Sequence[Place]) -> list[Symptom]:
    try:
        return list(_symptoms(paths, store, places))
    except NewerStoreError as error:
        # Any other cure from this release, such as wiring the hooks to it, would be a step back.
        remedy = (
            f"This is dejavu {installed_version()}, in {sys.prefix}. Upgrade it in the way that you installed it."
            " Until then its hooks say nothing. The store is whole, so do not delete it."
        )
        return [Symptom("database", str(error), remedy)]


def _symptoms(paths: Paths, store: Store, places: Sequence[Place]) -> Iterator[Symptom]:
    worktrees = list(dict.fromkeys(Path(place.worktree) for place in places))
    scopes = list(dict.fromkeys((store.global_scope, *(place.project for place in places))))
    try:
        yield from check_wiring(worktrees)
    except (DejavuError, OSError) as error:
        # Trying a hook takes a temporary store, and the disk may be full.
        yield Symptom("wiring", f"The hooks could not be tried: {error}")
    yield from files.check_settings(paths)
    yield from files.check_access(paths)
    yield from _check_store(paths, store, scopes, places)
    yield from files.check_lost_database(paths)
    yield from files.check_log(paths, store)
    yield from _check_packages()
    for worktree in worktrees:
        yield from check_committed(worktree)
        yield from _check_recall(worktree)
    yield from files.check_set_aside(paths, [scope.file for scope in scopes if scope.file])
    yield from files.check_fail_open(paths)


def _check_store(paths: Paths, store: Store, scopes: Sequence[Scope], places: Sequence[Place]) -> Iterator[Symptom]:
    settings, _ = usable_settings(paths, os.environ)
    disk, now = Disk(os.environ.get("PATH")), time.time()
    try:
        with contextlib.closing(Store.snapshot(paths)) as snapshot, snapshot.transaction() as connection:
            copy = GateService(snapshot, settings, disk, now)
            real = GateService(store, settings, disk, now)
            yield from check_database(connection, copy, real)
            yield from check_upgrade(copy, real)
            for scope in scopes:
                yield from ScopeCheck(copy, real, scope).symptoms()
            yield from check_rules(copy, places)
            yield from check_programs(copy, places)
            yield from _check_last_writer(snapshot.notebook(time.time).get("version"))
    except DamagedError as damage:
        remedy, reason = "A repair sets it aside, and the gates come back from their files.", str(damage)
        yield Symptom("database", reason, remedy, lambda: store.set_database_aside(reason))
    except NewerStoreError:
        raise
    except (DejavuError, OSError) as error:
        yield Symptom("database", str(error), "Until that is fixed, the hooks apply only your rules.")


def _check_last_writer(version: str | None) -> Iterator[Symptom]:
    if version and version != installed_version():
        detail = f"The latest session ran the hooks of dejavu {version}, and this is {installed_version()}."
        remedy = f"If that stays so in a new session, upgrade both installs, or run `{program_name()} install`."
        is_newer = _release(version) > _release(installed_version())
        yield Symptom("version drift", detail, remedy, level="problem" if is_newer else "notice")


def _check_packages() -> Iterator[Symptom]:
    for host in entry_points(group="dejavu.hosts"):
        # A third party's host has a version of its own.
        is_ours = host.module.startswith("dejavu.")
        if is_ours and host.dist and host.dist.version != installed_version():
            detail = f"{host.dist.name} is {host.dist.version}, and the core is {installed_version()}."
            yield Symptom("version drift", detail, "Upgrade them together.")


def _check_recall(worktree: Path) -> Iterator[Symptom]:
    if not (worktree / "memory" / "impressions.jsonl").exists():
        return
    result = recall.lint(worktree / "memory")
    for each in result["diagnostics"]:
        if each["level"] == "error":
            place = each["path"] + (f":{each['line']}" if "line" in each else "")
            yield Symptom("recall", f"{place}: {each['message']}", "Fix it by hand.")
    if result["warning_count"]:
        remedy = f"`{program_name()} recall lint` lists them."
        detail = f"{worktree / 'memory'} has {result['warning_count']} warnings."
        yield Symptom("recall", detail, remedy, level="notice")


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]
