"""The service behind `status`, `log` and `engine`: the state of dejavu on this machine."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dejavu.core._api.project import open_project
from dejavu.core._api.values import GateInfo
from dejavu.core._edited_files.shared_secrets import keys_with_secrets
from dejavu.core._hook.resident.control import engine_status, stop_engine
from dejavu.core._model.gates import STATUSES
from dejavu.core._paths import Paths
from dejavu.core._settings.loading import configured_settings
from dejavu.core._settings.pause import paused_until
from dejavu.core._store import EventLog
from dejavu.core._store.damage import set_aside_files

__all__ = ["Overview", "engine_status", "logged_events", "overview", "stop_engine"]


@dataclass(frozen=True, slots=True)
class Overview:
    """The settings, the store and the gates, as seen from the current folder."""

    mode: str
    """As configured, whatever a pause makes of it."""
    paused_until: float | None
    autofix: bool
    paths: Paths
    project: str
    is_repository: bool
    patterns: list[GateInfo]
    set_aside: list[Path]
    """The copies that were kept of damaged files."""
    shared_secrets: list[str]
    """The keys of the entries that hold a secret in a `gates.json` that git sees."""

    def totals(self) -> dict[str, int]:
        """How many patterns have each status, the mildest first."""
        return {status: sum(gate.status == status for gate in self.patterns) for status in STATUSES}


def overview() -> Overview:
    with open_project() as project:
        paths, scope = project.paths, project.project
        files = filter(None, (scope.file, paths.global_gates, paths.database))
        return Overview(
            mode=configured_settings(paths, os.environ).mode,
            paused_until=paused_until(paths),
            autofix=project.service.settings.autofix,
            paths=paths,
            project=scope.root,
            is_repository=scope.file is not None,
            patterns=[project.info(scoped) for scoped in project.gates()],
            set_aside=[copy for file in files for copy in set_aside_files(file)],
            shared_secrets=keys_with_secrets(shared.file.path) if (shared := project.service.shared) else [],
        )


def logged_events() -> Iterator[dict[str, Any]]:
    """The log of all projects, oldest first."""
    return EventLog(Paths.locate()).read()
