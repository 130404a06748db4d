"""The rules that hold in a checkout: its own and the user's. A file is parsed once for each change of it."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from dejavu.core._gates.service import GateService
from dejavu.core._model.rules import Rule
from dejavu.core._paths import path_in
from dejavu.core._project.workspace import Place
from dejavu.core._store import GLOBAL
from dejavu.core._store.gate_file import ABSENT, stamp_of
from dejavu.core._store.rules import RuleFileState
from dejavu.core._trust import TrustItem, is_trusted

if TYPE_CHECKING:
    from dejavu.core._rules.reading import Mistake, Reading

FILE_NAME = "rules.toml"


class RuleFile(Struct, frozen=True):
    """One `rules.toml`, whose index is up to date."""

    path: Path
    scope: str
    mistake: str = ""
    """The first one, after the file's name and the line."""

    @property
    def is_global(self) -> bool:
        return self.scope == GLOBAL


def project_file(place: Place) -> Path:
    return path_in(place.worktree, ".dejavu", FILE_NAME)


def rule_files(service: GateService, place: Place) -> list[RuleFile]:
    """Those that exist, the project's first. Costs a `stat` each when nothing has changed."""
    if not service.workspace.knows_files:
        return []
    paths = {project_file(place): place.project.id}
    if service.store.paths:
        paths[path_in(service.store.paths.config, FILE_NAME)] = GLOBAL
    return list(filter(None, (_indexed(service, path, scope) for path, scope in paths.items())))


def all_rules(service: GateService, place: Place) -> Iterator[tuple[RuleFile, Rule]]:
    for file in rule_files(service, place):
        for rule in service.store.rules.all(file.path):
            yield file, rule


def is_rule_trusted(service: GateService, file: RuleFile, rule: Rule) -> bool:
    return file.is_global or is_trusted(service.store, service.settings, file.scope, trust_item(rule))


def trust_item(rule: Rule) -> TrustItem:
    details = [("action", rule.action), ("use", rule.use), *(("unless", each) for each in rule.unless)]
    details += [("say", rule.say), ("tool", rule.tool)]
    return TrustItem("rule", rule.title, tuple(f"{name}: {value}" for name, value in details if value))


def read_file(path: Path) -> "Reading":
    # Loaded only when a file has changed.
    from dejavu.core._rules.reading import MAX_BYTES, Mistake, Reading, read_rules

    try:
        if not path.is_file():
            return Reading(mistakes=(Mistake(1, "It is not a regular file."),))
        with path.open("rb") as stream:
            return read_rules(stream.read(MAX_BYTES + 1))
    except OSError as error:
        return Reading(mistakes=(Mistake(1, f"It cannot be read: {error.strerror}."),))


def described(path: Path, mistake: "Mistake") -> str:
    return f"{path}:{mistake.line}: {mistake.text}"


def _indexed(service: GateService, path: Path, scope: str) -> RuleFile | None:
    stored = service.store.rules
    stamp, state = _stamp(path), stored.state_of(path)
    if stamp == ABSENT:
        if state:
            stored.drop(path)
        return None
    if state is None:
        _forget_removed_files(service)
    if state is None or state.stamp != stamp:
        state = _index(service, path, stamp)
    return RuleFile(path, scope, state.mistake)


def _stamp(path: Path) -> str:
    try:
        return stamp_of(path)
    except OSError:
        # Reading it will name the cause, and the gates must go on working.
        return "unreadable"


def _index(service: GateService, path: Path, stamp: str) -> RuleFileState:
    from dejavu.core._rules.matching import index_name

    reading = read_file(path)
    rules, state = list(reading.rules), RuleFileState(stamp)
    if reading.mistakes:
        # Any rule that is missing may be the one with the mistake, so its last good form stays.
        keys = {rule.key for rule in rules}
        rules += [rule for rule in service.store.rules.all(path) if rule.key not in keys]
        # A path that is not UTF-8 could not be stored.
        mistake = described(path, reading.mistakes[0]).encode(errors="replace").decode()
        state = RuleFileState(stamp, mistake)
        service.store.log("degraded", service.now, reason=mistake)
    service.store.rules.put(path, state, ((index_name(rule), rule) for rule in rules))
    return state


def _forget_removed_files(service: GateService) -> None:
    for path in service.store.rules.files():
        if _stamp(path) == ABSENT:
            service.store.rules.drop(path)
