"""Takes the secrets that format 1 let through out of the database, the private gate files and the log."""

import contextlib
import functools
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from dejavu.core._edited_files.hand_edits import enter
from dejavu.core._edited_files.shared_secrets import remember_to_warn
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._gates.service import GateService
from dejavu.core._model.gates import COMMAND, Gate
from dejavu.core._patterns.hidden_values import with_texts_changed
from dejavu.core._regex import regex
from dejavu.core._secrets import HiddenValues, conceal, conceal_error, is_distinctive
from dejavu.core._store import EventLog, Scope
from dejavu.core._store.damage import set_aside_files
from dejavu.core._store.event_log import parse_line
from dejavu.core._store.gate_file import Entry
from dejavu.core._store.scrubbing import commands_in, entries_with_secrets, scrub_pattern, scrubbed, secret_remover

_TITLE_OF_A_CAUSE = regex(r"[a-z]++(?: [a-z]++)*+: ")
_STORED_COMMAND = regex(rb'"(?:pattern|text|source)": ?("(?:[^"\\\n]|\\.){1,4000}+")')


def scrub_old_secrets(service: GateService) -> None:
    """Keys stay as they are, so every gate still meets its calls. A shared file is only reported."""
    store = service.store
    scopes = store.scopes.all()
    gates = [gate for scope in scopes for gate in store.gates.all(scope.id)]
    commands = [command for gate in gates for command in commands_in(gate.pattern.text, gate.correction.text)]
    cleaner = _Cleaner(gates, secret_remover([*commands, *store.sessions.recent_commands()]))
    for scope in scopes:
        _scrub_scope(service, scope, cleaner)
    # They would be forgotten within minutes, and have too little in them to learn a fix from.
    store.sessions.drop_all_recent_failures()
    store.notebook(lambda: service.now).rewrite_plain_values(cleaner.note)
    if store.on_disk and store.paths:
        log = EventLog(store.paths)
        _scrub_log(log, cleaner)
        for file in (store.paths.database, store.paths.log, *log.files, *(scope.file for scope in scopes)):
            for copy in set_aside_files(file) if file else ():
                _blank_secrets(copy)
    remember_to_warn(service, scopes)
    store.owe_compaction()


class _Cleaner:
    """Knows the commands of a whole store, since one gate's error may repeat another's password."""

    def __init__(self, gates: list[Gate], remove_secrets: Callable[[str], str]) -> None:
        self.remove_secrets = functools.cache(remove_secrets)
        self._commands = {gate.key: gate.pattern.text for gate in gates if _is_command(gate)}
        self._by_error = {gate.evidence.fault.error: gate.pattern.text for gate in gates if _is_command(gate)}
        self._titles: dict[str, str] = {}

    def gate(self, gate: Gate) -> Gate:
        keys = (gate.key, *(attempt.key for attempt in gate.evidence.attempts))
        commands = {self._by_error.get(gate.evidence.fault.error), *map(self._commands.get, keys)}
        hidden = HiddenValues(*filter(None, commands))

        def remove(text: str) -> str:
            return self.remove_secrets(hidden.remove_from(text))

        is_written = gate.correction.author in ("agent", "user")
        advice = self.remove_secrets(hidden.remove_secrets_from(gate.correction.text))
        clean = scrubbed(
            replace(
                gate,
                pattern=replace(gate.pattern, text=remove(gate.pattern.text)),
                correction=replace(gate.correction, text=advice if is_written else remove(advice)),
                evidence=replace(gate.evidence, fault=with_texts_changed(gate.evidence.fault, remove)),
            )
        )
        self._titles[gate.pattern.title] = clean.pattern.title
        return clean

    def title(self, title: str) -> str:
        """For the log, which also has the titles of gates that are gone."""
        if title not in self._titles:
            text = self.remove_secrets(title)
            is_cause = _TITLE_OF_A_CAUSE.match(title)
            self._titles[title] = conceal_error(text) if is_cause else scrub_pattern(COMMAND, "bash", text)
        return self._titles[title]

    def note(self, value: str) -> str:
        """Only a background job's command, and a message, have several lines."""
        match value.split("\n", 2):
            case [first, second, command]:
                return self.remove_secrets(f"{first}\n{second}\n{conceal(command)}")
        return self.remove_secrets(value)


def _is_command(gate: Gate) -> bool:
    return (gate.pattern.kind, gate.pattern.tool) == (COMMAND, "bash")


def _scrub_scope(service: GateService, scope: Scope, cleaner: _Cleaner) -> None:
    store = service.store
    changes = [(gate, clean) for gate in store.gates.all(scope.id) if (clean := cleaner.gate(gate)) != gate]
    known = store.listings.known(scope.id)
    if not changes and not entries_with_secrets(known.entries):
        return
    for _, clean in changes:
        store.gates.put(scope.id, clean)
    # Edits that wait in the file are taken in now, or they would keep it from being written.
    with contextlib.suppress(DejavuError, OSError):
        enter(service, scope)
    patterns = {gate.pattern.text: clean.pattern.text for gate, clean in changes}

    def scrub_entry(entry: Entry) -> Entry:
        pattern = patterns.get(entry.pattern) or cleaner.remove_secrets(entry.pattern)
        return structs.replace(entry, pattern=pattern, correction=cleaner.remove_secrets(entry.correction))

    known = store.listings.known(scope.id)
    stamp = store.scopes.enter(scope).stamp
    store.listings.remember(scope.id, known.with_entries(map(scrub_entry, known.entries)), stamp)
    store.listings.mark_stale(scope.id)


def _scrub_log(log: EventLog, cleaner: _Cleaner) -> None:
    for file in log.files:
        with contextlib.suppress(OSError):
            lines = file.read_bytes().splitlines()
            if (clean := [_scrub_line(line, cleaner) for line in lines]) != lines:
                log.rewrite(file, clean, dropped=[])


def _scrub_line(line: bytes, cleaner: _Cleaner) -> bytes:
    if not (event := parse_line(line)):
        return _blanked(line)
    clean = dict(event)
    if isinstance(title := event.get("pattern"), str):
        clean["pattern"] = cleaner.title(title)
    if isinstance(reason := event.get("reason"), str):
        clean["reason"] = cleaner.remove_secrets(reason)
    return line if clean == event else json.dumps(clean).encode()


def _blank_secrets(copy: Path) -> None:
    with contextlib.suppress(OSError):
        if copy.is_file() and not copy.is_symlink():
            content = copy.read_bytes()
            if (clean := _blanked(content)) != content:
                write_atomically(copy, clean)


def _blanked(damaged: bytes) -> bytes:
    """With stars over each secret. The length stays, so that what can be rescued from a database still can."""
    secrets: set[str] = set()
    for literal in set(_STORED_COMMAND.findall(damaged)):
        with contextlib.suppress(ValueError):
            secrets.update(HiddenValues(json.loads(literal)).secrets)
    for secret in sorted((each.encode() for each in secrets if is_distinctive(each)), key=len, reverse=True):
        damaged = damaged.replace(secret, b"*" * len(secret))
    return damaged
