"""Checks of the user's settings, the state folder and the log."""

import json
import os
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from dejavu.core._doctor.model import Symptom
from dejavu.core._errors import DejavuError
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._messages import plural
from dejavu.core._paths import Paths
from dejavu.core._program import program_name
from dejavu.core._scrub import scrub_values
from dejavu.core._settings.loading import configured_settings, refused_permissions
from dejavu.core._settings.pause import paused_until
from dejavu.core._store import EventLog, Store
from dejavu.core._store.damage import set_aside_files
from dejavu.core._store.event_log import iso_time, parse_line

_RECENT_DAYS = 7
_FAULTS_SHOWN = 5
_ROOM_BYTES = 256 * 1024


def check_settings(paths: Paths) -> Iterator[Symptom]:
    """A mistake in the settings, and any setting that keeps dejavu quieter than it would be."""
    try:
        settings = configured_settings(paths, os.environ)
    except (DejavuError, OSError) as error:
        yield Symptom("settings", str(error), "Until that is fixed, the hooks apply only your rules.")
        return
    if settings.mode != "enforce":
        detail = f"The mode is {settings.mode}, so no call is denied."
        yield Symptom("settings", detail, f"DEJAVU_MODE or {paths.settings} sets it.", level="notice")
    if paused_until(paths):
        remedy = f"Run `{program_name()} resume`."
        yield Symptom("settings", "dejavu is paused, so the hooks say nothing.", remedy, level="notice")
    for name, cause in refused_permissions(settings, paths, os.environ).items():
        detail = f"The setting {name} is ignored here, because {cause}."
        yield Symptom("settings", detail, "Only you can turn it on, and not a repository.", level="notice")


def check_access(paths: Paths) -> Iterator[Symptom]:
    """Whether the state folder can be written, or created."""
    nearest = next(folder for folder in (paths.state, *paths.state.parents) if os.path.exists(folder))
    try:
        # Only a write shows a full disk or a spent quota.
        with tempfile.TemporaryFile(dir=nearest) as stream:
            stream.write(bytes(_ROOM_BYTES))
    except OSError as error:
        detail = f"{paths.state} cannot be written ({error.strerror}), so the hooks apply only your rules."
        remedy = "Give it room and write access, in your agent's sandbox too, or point DEJAVU_HOME elsewhere."
        yield Symptom("access", detail, remedy)


def check_log(paths: Paths, store: Store) -> Iterator[Symptom]:
    log = EventLog(paths)
    for file in log.files:
        lines = file.read_bytes().splitlines()
        events = [parse_line(line) for line in lines if line.strip()]
        repair = partial(_clean_log, store, log, file)
        if damaged := events.count(None):
            yield Symptom("log", f"{file} has {plural(damaged, 'damaged line')}.", repair=repair)
        if scrub_values(events) != events:
            yield Symptom("secrets", f"{file} holds a secret or control characters.", repair=repair)


def check_fail_open(paths: Paths) -> Iterator[Symptom]:
    """The faults that lately made a hook let a call through without a verdict."""
    since = iso_time(time.time() - _RECENT_DAYS * DAY)
    recent = [event for event in EventLog(paths).read() if event["type"] == "degraded" and event["ts"] >= since]
    latest = {str(event.get("reason")): event["ts"] for event in recent}
    for reason, count in Counter(str(event.get("reason")) for event in recent).most_common(_FAULTS_SHOWN):
        detail = f"{plural(count, 'time')} in {_RECENT_DAYS} days, last at {latest[reason]}: {reason}"
        yield Symptom("failed open", detail, level="notice")


def check_lost_database(paths: Paths) -> Iterator[Symptom]:
    """A hook starts a new database by itself. That lessons were lost is a problem until a person has seen it."""
    log, copies = EventLog(paths), set(map(str, set_aside_files(paths.database)))
    reasons = {}
    for event in log.read():
        if event["type"] == "quarantined" and event.get("file") in copies:
            reasons[event["file"]] = event.get("reason")
        elif event["type"] == "repaired":
            reasons.pop(str(event.get("file")), None)
    for file, reason in reasons.items():
        detail = f"{paths.database} was damaged ({reason}). What could not be read was set aside."
        remedy = f"Rules, trust and gate files are whole, and `{program_name()} learn` brings lessons back."
        yield Symptom("database", detail, remedy, partial(log.append, "repaired", time.time(), by="doctor", file=file))


def check_set_aside(paths: Paths, gate_files: list[Path]) -> Iterator[Symptom]:
    """The copies that were kept of damaged files."""
    reasons = {event.get("file"): event.get("reason") for event in EventLog(paths).read()}
    for original in (*gate_files, paths.database):
        for file in set_aside_files(original):
            why = f" ({reason})" if (reason := reasons.get(str(file))) else ""
            remedy = "Copy out whatever you wrote there, then delete it."
            yield Symptom("set aside", f"{file} keeps damaged data{why}.", remedy, level="notice")


def _clean_log(store: Store, log: EventLog, file: Path) -> None:
    with store.transaction():
        lines = {index: line for index, line in enumerate(file.read_bytes().splitlines()) if line.strip()}
        events = {index: event for index, line in lines.items() if (event := parse_line(line))}
        kept = [json.dumps(scrub_values(event)).encode() for event in events.values()]
        log.rewrite(file, kept, dropped=[line for index, line in lines.items() if index not in events])
