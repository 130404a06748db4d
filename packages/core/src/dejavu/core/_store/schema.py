"""The tables of `state.db`, and how each format follows from the one before."""

import sqlite3
from pathlib import Path

from dejavu.core._errors import DejavuError

_FORMAT_1 = """
CREATE TABLE gates (
    key TEXT NOT NULL, scope TEXT NOT NULL, data TEXT NOT NULL,
    tier INTEGER NOT NULL, touched_at REAL NOT NULL, failures INTEGER NOT NULL, listed INTEGER NOT NULL,
    error_id TEXT, text TEXT NOT NULL,
    PRIMARY KEY (key, scope));
CREATE INDEX gates_by_strength ON gates (scope, tier, failures, touched_at);
CREATE INDEX gates_by_error ON gates (error_id, scope, touched_at) WHERE error_id IS NOT NULL;
CREATE TABLE variants (
    key TEXT NOT NULL, scope TEXT NOT NULL, gate TEXT NOT NULL, PRIMARY KEY (key, scope)) WITHOUT ROWID;
CREATE INDEX variants_by_gate ON variants (gate, scope);
CREATE TABLE scopes (
    id TEXT PRIMARY KEY, root TEXT NOT NULL, file TEXT,
    changed_at REAL NOT NULL DEFAULT 0, installed_at REAL NOT NULL DEFAULT 0,
    stamp TEXT NOT NULL DEFAULT '', stale INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE TABLE listings (scope TEXT PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE sessions (
    id TEXT NOT NULL, scope TEXT NOT NULL, first_at REAL NOT NULL, last_at REAL NOT NULL, live_from REAL, live_to REAL,
    PRIMARY KEY (id, scope)) WITHOUT ROWID;
CREATE TABLE chains (
    session TEXT NOT NULL, key TEXT NOT NULL, stage TEXT NOT NULL, at REAL NOT NULL,
    PRIMARY KEY (session, key)) WITHOUT ROWID;
CREATE TABLE trails (session TEXT PRIMARY KEY, data TEXT NOT NULL, at REAL NOT NULL);
CREATE TABLE ledger (call INTEGER PRIMARY KEY, at INTEGER NOT NULL);
CREATE TABLE notebook (name TEXT PRIMARY KEY, value TEXT NOT NULL, expires_at REAL NOT NULL) WITHOUT ROWID
"""
# By the record's text, since SQLite's JSON functions would refuse a damaged one.
HAS_ADVICE = """listed AND NOT instr(data, '"correction":{"text":""')"""
_FORMAT_2 = f"""
CREATE INDEX gates_with_advice ON gates (scope, tier, failures) WHERE {HAS_ADVICE};
CREATE TABLE upgrades (from_format INTEGER PRIMARY KEY);
CREATE TABLE trusted_content (scope TEXT NOT NULL, digest BLOB NOT NULL, PRIMARY KEY (scope, digest)) WITHOUT ROWID;
CREATE TABLE gate_files (
    path BLOB PRIMARY KEY, scope TEXT NOT NULL, stamp TEXT NOT NULL, shared INTEGER NOT NULL, read_at REAL NOT NULL)
    WITHOUT ROWID;
CREATE TABLE shared_entries (
    file TEXT NOT NULL, key TEXT NOT NULL, version TEXT NOT NULL, data TEXT, failing_word TEXT, working_word TEXT,
    PRIMARY KEY (file, key));
CREATE INDEX shared_by_failing_word ON shared_entries (file, failing_word) WHERE failing_word IS NOT NULL;
CREATE INDEX shared_by_working_word ON shared_entries (file, working_word) WHERE working_word IS NOT NULL;
CREATE TABLE recipes (
    scope TEXT NOT NULL, key TEXT NOT NULL, tier INTEGER NOT NULL, touched_at REAL NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (scope, key));
CREATE TABLE rule_files (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, mistake TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE rules (
    file BLOB NOT NULL, name TEXT NOT NULL, position INTEGER NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (file, name, position)) WITHOUT ROWID;
CREATE TABLE rule_counts (
    scope TEXT NOT NULL, key TEXT NOT NULL, fired INTEGER NOT NULL, overrides INTEGER NOT NULL,
    PRIMARY KEY (scope, key)) WITHOUT ROWID;
CREATE TABLE effects (
    scope TEXT NOT NULL, act TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL, ending TEXT NOT NULL,
    count INTEGER NOT NULL, last_at REAL NOT NULL, PRIMARY KEY (scope, act, source, key, ending)) WITHOUT ROWID;
CREATE TABLE told_gates (
    key TEXT NOT NULL, scope TEXT NOT NULL, first_at REAL NOT NULL, last_at REAL NOT NULL,
    failures_before INTEGER NOT NULL, sessions INTEGER NOT NULL, PRIMARY KEY (key, scope)) WITHOUT ROWID;
CREATE TABLE settled_values (
    key TEXT NOT NULL, scope TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (key, scope, value)) WITHOUT ROWID;
CREATE TABLE fix_words (
    word TEXT NOT NULL, scope TEXT NOT NULL, gate TEXT NOT NULL, active INTEGER NOT NULL, machine INTEGER NOT NULL,
    PRIMARY KEY (word, scope, gate)) WITHOUT ROWID;
CREATE INDEX fix_words_by_gate ON fix_words (gate, scope)
"""
_FORMAT_3 = """
CREATE TABLE repositories (scope TEXT PRIMARY KEY, id TEXT NOT NULL, origin TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE worked_commands (
    scope TEXT NOT NULL, key TEXT NOT NULL, worked_at REAL NOT NULL, data TEXT NOT NULL, PRIMARY KEY (scope, key));
CREATE TABLE reviews (scope TEXT NOT NULL, lesson TEXT NOT NULL, at REAL NOT NULL, PRIMARY KEY (scope, lesson));
ALTER TABLE gate_files ADD COLUMN mistake TEXT NOT NULL DEFAULT '';
CREATE TABLE notes (
    scope TEXT NOT NULL, key TEXT NOT NULL, decided INTEGER NOT NULL, touched_at REAL NOT NULL, works TEXT NOT NULL,
    data TEXT NOT NULL, PRIMARY KEY (scope, key));
CREATE TABLE runs (
    session TEXT NOT NULL, step TEXT NOT NULL, at REAL NOT NULL, data BLOB NOT NULL, PRIMARY KEY (session, step))
    WITHOUT ROWID;
UPDATE rule_files SET stamp = '';
"""
_FORMATS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
FORMAT = len(_FORMATS)


class NewerStoreError(DejavuError):
    """A later release has upgraded the store."""


def extend(connection: sqlite3.Connection, found: int) -> None:
    """Inside a transaction, bring the tables from the format that was found to this release's."""
    for statements in _FORMATS[found:]:
        for statement in statements.split(";"):
            connection.execute(statement)
    if found:
        connection.execute("INSERT INTO upgrades VALUES (?)", (found,))
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def pending_upgrade(connection: sqlite3.Connection) -> int | None:
    """For a store whose tables were upgraded: the format that its contents still have."""
    found: int | None = connection.execute("SELECT min(from_format) FROM upgrades").fetchone()[0]
    return found


def take_upgrade(connection: sqlite3.Connection) -> int | None:
    if found := pending_upgrade(connection):
        connection.execute("DELETE FROM upgrades")
    return found


def format_of(connection: sqlite3.Connection, path: Path | None) -> int:
    found: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise NewerStoreError(f"{path} has format {found}, from a newer dejavu. It is left alone: upgrade to use it.")
    return found
