"""Takes the secrets and doubtful values of earlier formats out of the database, the private gate files and the log."""

import contextlib
import functools
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from dejavu.core._causes import cause_named
from dejavu.core._edited_files.hand_edits import enter
from dejavu.core._edited_files.shared_secrets import remember_to_warn
from dejavu.core._errors import DejavuError
from dejavu.core._files import make_private, write_atomically
from dejavu.core._fixes.edits import spelled
from dejavu.core._gates.service import GateService
from dejavu.core._model.calls import FILE_TOOLS
from dejavu.core._model.gates import COMMAND, FIX, Correction, Gate
from dejavu.core._patterns.hidden_values import as_line, fault_without, pattern_without
from dejavu.core._project.vouching import Values
from dejavu.core._project.words import CheckoutWords
from dejavu.core._recipes import command_of
from dejavu.core._regex import regex
from dejavu.core._secrets import conceal, is_distinctive
from dejavu.core._store import GLOBAL, EventLog, Scope
from dejavu.core._store.damage import set_aside_files
from dejavu.core._store.event_log import parse_line
from dejavu.core._store.gate_file import Entry
from dejavu.core._store.scrubbing import commands_in, entries_with_secrets, scrub_pattern, scrubbed, secret_remover
from dejavu.core._store.sessions import RecentFailure

_TITLE_OF_A_CAUSE = regex(r"[a-z]++(?: [a-z]++)*+: ")
_ASSIGNMENT = regex(r"[A-Za-z_]\w*=")
_STORED_COMMAND = regex(rb'"(?:pattern|text|source)": ?("(?:[^"\\\n]|\\.){1,4000}+")')


def scrub_old_secrets(service: GateService) -> None:
    """Keys stay as they are, so every gate still meets its calls. A shared file is only reported."""
    store = service.store
    scopes = store.scopes.all()
    gates = [gate for scope in scopes for gate in store.gates.all(scope.id)]
    commands = [command for gate in gates for command in commands_in(gate.pattern.text, gate.correction.text)]
    cleaner = _Cleaner(service, gates, secret_remover([*commands, *store.sessions.recent_commands()]))
    for scope in scopes:
        # First, since a file whose mode has changed is read again before it is written.
        if scope.file and store.on_disk and store.listings.is_private(scope):
            make_private(scope.file)
        _scrub_scope(service, scope, cleaner)
        _scrub_recipes(service, scope, cleaner)
    # They would be forgotten within minutes, and cannot be encrypted without their session's id.
    store.sessions.drop_recent_failures_if(_has_values)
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

    def __init__(self, service: GateService, gates: list[Gate], remove_secrets: Callable[[str], str]) -> None:
        self.remove_secrets = functools.cache(remove_secrets)
        workspace, projects = service.workspace, (scope for scope in service.store.scopes.all() if scope.id != GLOBAL)
        self._checkouts = {each.id: CheckoutWords(workspace, each.root) for each in projects}
        self._commands = _logged_commands(service) | {
            gate.key: gate.pattern.text for gate in gates if _is_command(gate)
        }
        self._by_error = {gate.evidence.fault.error: gate.pattern.text for gate in gates if _is_command(gate)}
        self._missing = {gate.evidence.fault.error: name for gate in gates if (name := _missing_in(gate))}
        self._titles: dict[str, str] = {}

    def values(self, scope_id: str, *lines: str, missing: str = "") -> Values:
        return Values(self._checkouts.get(scope_id), *lines, missing=missing)

    def gate(self, scope_id: str, gate: Gate) -> Gate | None:
        """None for one that was only a fix, which needs a value that may not be kept."""
        fault = gate.evidence.fault
        keys = (gate.key, *(attempt.key for attempt in gate.evidence.attempts))
        commands = {self._by_error.get(fault.error), *map(self._commands.get, keys), *_commands_of_fix(gate)}
        commands.add(as_line("grep", gate.pattern.text) if gate.pattern.tool == "grep" else None)
        names = (self._missing.get(fault.error), fault.needs_program, fault.needs_path, fault.needs_task)
        values = self.values(scope_id, *filter(None, commands), missing=" ".join(filter(None, names)))
        title, correction = gate.pattern.title, gate.correction
        if gate.fix and not values.may_keep(*gate.fix.fix.target, *gate.fix.fix.old, *gate.fix.fix.new):
            gate = replace(gate, fix=None)
            correction = Correction("") if correction.author == "learned" else correction
        is_written = correction.author in ("agent", "user")
        advice = (values.hidden.remove_secrets_from if is_written else values.remove_from)(correction.text)
        pattern = gate.pattern
        if pattern.tool == "bash" or pattern.tool in FILE_TOOLS:
            pattern, fault = pattern_without(values, pattern), fault_without(values, fault)
        clean = scrubbed(
            replace(
                gate,
                pattern=replace(pattern, text=self.remove_secrets(pattern.text)),
                correction=replace(correction, text=self.remove_secrets(advice)),
                evidence=replace(gate.evidence, fault=replace(fault, error=self.remove_secrets(fault.error))),
            )
        )
        self._titles[title] = clean.pattern.title
        return None if pattern.kind == FIX and not (clean.fix or clean.correction.text) else clean

    def title(self, scope_id: str, title: str) -> str:
        """For the log, which also has the titles of recipes, and of gates that are gone."""
        if title not in self._titles:
            text = self.remove_secrets(title)
            if _TITLE_OF_A_CAUSE.match(title):
                self._titles[title] = self.values(scope_id).remove_from_output(text)
            else:
                self._titles[title] = scrub_pattern(COMMAND, "bash", self.values(scope_id, text).remove_from(text))
        return self._titles[title]

    def note(self, value: str) -> str:
        """Only a background job's command, and a message, have several lines."""
        match value.split("\n", 2):
            case [first, second, command]:
                return self.remove_secrets(f"{first}\n{second}\n{conceal(command)}")
        return self.remove_secrets(value)


def _logged_commands(service: GateService) -> dict[str, str]:
    """By key. A command's gate may be gone, while that of its error still repeats its password."""
    with contextlib.suppress(OSError):
        events = EventLog(service.store.paths).read() if service.store.paths else ()
        titles = {str(event.get("key")): str(event.get("pattern", "")) for event in events}
        return {key: title for key, title in titles.items() if not _TITLE_OF_A_CAUSE.match(title)}
    return {}


def _has_values(failure: RecentFailure) -> bool:
    return failure.has_values or Values(None, missing=failure.word).remove_from_output(failure.error) != failure.error


def _is_command(gate: Gate) -> bool:
    return (gate.pattern.kind, gate.pattern.tool) == (COMMAND, "bash")


def _missing_in(gate: Gate) -> str:
    """The subject of a cause has the name that a tool could not find."""
    pattern = gate.pattern
    cause = cause_named(gate.fix.cause if gate.fix and pattern.kind == FIX else pattern.kind)
    return pattern.text.split(" ")[-1] if cause.lacks not in (None, "subcommand", "time") else ""


def _commands_of_fix(gate: Gate) -> list[str]:
    if gate.fix is None:
        return []
    fix = gate.fix.fix
    variables = [word for word in fix.new if _ASSIGNMENT.match(word)]
    others = [word for word in fix.new if word not in variables]
    return [spelled((*fix.target, *fix.old)), " ".join((*variables, spelled((*fix.target, *others))))]


def _scrub_recipes(service: GateService, scope: Scope, cleaner: _Cleaner) -> None:
    for learned in service.store.recipes.all(scope.id):
        command = command_of(learned.recipe)
        if not cleaner.values(scope.id, command).may_keep(command):
            service.store.recipes.delete(scope.id, learned.key)


def _scrub_scope(service: GateService, scope: Scope, cleaner: _Cleaner) -> None:
    store = service.store
    changes = [(gate, clean) for gate in store.gates.all(scope.id) if (clean := cleaner.gate(scope.id, gate)) != gate]
    known = store.listings.known(scope.id)
    if not changes and not entries_with_secrets(known.entries):
        return
    for gate, clean in changes:
        if clean:
            store.gates.put(scope.id, clean)
        else:
            store.gates.delete(scope.id, gate.key)
    # Edits that wait in the file are taken in now, or they would keep it from being written.
    with contextlib.suppress(DejavuError, OSError):
        enter(service, scope)
    cleaned = {gate.key: (gate, clean) for gate, clean in changes}

    def scrub_entry(entry: Entry) -> Entry:
        pattern, correction = entry.pattern, entry.correction
        if entry.key in cleaned:
            gate, clean = cleaned[entry.key]
            pattern = clean.pattern.text if clean else ""
            if correction == gate.correction.text:
                correction = clean.correction.text if clean else ""
        remove = cleaner.remove_secrets
        return structs.replace(entry, pattern=remove(pattern), correction=remove(correction))

    known = store.listings.known(scope.id)
    stamp = store.scopes.enter(scope).stamp
    store.listings.remember(scope.id, known.with_entries(map(scrub_entry, known.entries)), stamp)
    store.listings.mark_stale(scope.id)


def _scrub_log(log: EventLog, cleaner: _Cleaner) -> None:
    for file in log.files:
        make_private(file)
        with contextlib.suppress(OSError):
            lines = file.read_bytes().splitlines()
            if (clean := [_scrub_line(line, cleaner) for line in lines]) != lines:
                log.rewrite(file, clean, dropped=[])


def _scrub_line(line: bytes, cleaner: _Cleaner) -> bytes:
    if not (event := parse_line(line)):
        return _blanked(line)
    clean = dict(event)
    # A rule's title is a person's own words.
    if isinstance(title := event.get("pattern"), str) and not _is_about_rule(event):
        clean["pattern"] = cleaner.title(str(event.get("scope")), title)
    if isinstance(reason := event.get("reason"), str):
        clean["reason"] = cleaner.remove_secrets(reason)
    return line if clean == event else json.dumps(clean).encode()


def _is_about_rule(event: dict[str, object]) -> bool:
    return event.get("via") == "rule" or str(event["type"]).startswith("rule")


def _blank_secrets(copy: Path) -> None:
    with contextlib.suppress(OSError):
        if copy.is_file() and not copy.is_symlink():
            content = copy.read_bytes()
            if (clean := _blanked(content)) != content:
                write_atomically(copy, clean, private=True)


def _blanked(damaged: bytes) -> bytes:
    """With stars over each doubtful value. The length stays, so that a database can still be rescued."""
    secrets: set[str] = set()
    for literal in set(_STORED_COMMAND.findall(damaged)):
        with contextlib.suppress(ValueError):
            secrets.update(Values(None, json.loads(literal)).hidden.spellings)
    for secret in sorted((each.encode() for each in secrets if is_distinctive(each)), key=len, reverse=True):
        damaged = damaged.replace(secret, b"*" * len(secret))
    return damaged
