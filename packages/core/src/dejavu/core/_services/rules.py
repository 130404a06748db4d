"""The service behind `rule add`, `rule list` and `rule remove`."""

import codecs
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import tomlkit
from tomlkit.items import AoT, Table

from dejavu.core._api.project import ProjectGates, open_rules
from dejavu.core._edited_files import rule_files
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._model.rules import Rule
from dejavu.core._program import program_name
from dejavu.core._project.workspace import Place
from dejavu.core._rules.matching import match_script
from dejavu.core._rules.reading import FIELDS, TABLE, FieldError, read_rules, rule_from
from dejavu.core._rules.rewriting import rewritten
from dejavu.core._rules.wording import instruction
from dejavu.core._services.presets import preset_rules
from dejavu.core._shell import parse
from dejavu.core._store.git_visibility import keep_private, show_rules
from dejavu.core._trust import accept

__all__ = ["Added", "ListedRule", "Rule", "add_preset", "add_rule", "instruction", "list_rules", "remove_rule"]

_SHORTEST_PREFIX = 4


@dataclass(frozen=True, slots=True)
class ListedRule:
    """A rule that holds here, and what it has done on this machine."""

    rule: Rule
    file: Path
    is_global: bool
    trusted: bool
    fired: int
    overrides: int


@dataclass(frozen=True, slots=True)
class Added:
    """What `add_rule` did."""

    rule: Rule
    file: Path
    replaced: bool
    """Whether the file already had a rule about the same calls."""
    example: str
    """A command or a path that the rule is about."""
    corrected: str | None


def list_rules() -> tuple[list[ListedRule], list[str]]:
    """The rules in force, and the mistakes in their files."""
    with open_rules() as project:
        service, place = project.service, _place(project)
        listed = []
        for file, rule in rule_files.all_rules(service, place):
            trusted = rule_files.is_rule_trusted(service, file, rule)
            counts = service.store.rules.counts(file.scope, rule.key)
            listed.append(ListedRule(rule, file.path, file.is_global, trusted, *counts))
        broken = [file.path for file in rule_files.rule_files(service, place) if file.mistake]
        mistakes = [(path, mistake) for path in broken for mistake in rule_files.read_file(path).mistakes]
        return listed, [rule_files.described(*each) for each in mistakes]


def add_rule(fields: Mapping[str, object], *, is_global: bool) -> Added:
    """Write a rule and trust it. One about the same calls is changed in its place."""
    try:
        rule = rule_from(fields)
    except FieldError as error:
        raise DejavuError(str(error)) from None
    # The store's lock also keeps two commands from editing the file at once.
    with open_rules(write=True) as project:
        file = _RulesDocument(_path(project, is_global))
        replaced = file.put(rule)
        _save_and_trust(project, file, [rule], is_global)
    return Added(rule, file.path, replaced, *_example(rule))


def add_preset(name: str, *, is_global: bool) -> tuple[list[Rule], Path]:
    """Write and trust a preset's rules, and return them. One that the file has in other words stays as it is."""
    rules = preset_rules(name, is_global=is_global)
    with open_rules(write=True) as project:
        file = _RulesDocument(_path(project, is_global))
        written = {rule.key: rule for rule in file.rules}
        for rule in rules:
            if rule.key not in written:
                file.put(rule)
        added = [rule for rule in rules if written.get(rule.key, rule) == rule]
        _save_and_trust(project, file, added, is_global)
    return added, file.path


def remove_rule(name: str, *, is_global: bool) -> tuple[Rule, Path]:
    """`name` is the rule's words, its path, or the start of its key."""
    with open_rules(write=True) as project:
        file = _RulesDocument(_path(project, is_global))
        found = {rule.key: rule for rule in file.rules if _answers_to(rule, name)}
        if len(found) != 1:
            problem = "more than one rule" if found else "no rule"
            hint = f"`{program_name()} rule list` shows their keys; a global rule needs --global."
            raise DejavuError(f"{file.path} has {problem} called {name!r}. {hint}")
        (rule,) = found.values()
        file.remove(rule.key)
        file.save()
        _record(project, "rule_removed", rule)
    return rule, file.path


class _RulesDocument:
    """A `rules.toml` without mistakes, open for editing with its comments, order and line ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rules: tuple[Rule, ...] = ()
        self._content = b""
        if path.exists():
            reading = rule_files.read_file(path)
            if reading.mistakes:
                raise DejavuError(f"{rule_files.described(path, reading.mistakes[0])} The file was left alone.")
            self.rules, self._content = reading.rules, path.read_bytes()
        self._document = tomlkit.parse(self._content.decode("utf-8-sig").replace("\r\n", "\n"))

    def put(self, rule: Rule) -> bool:
        """True if it took the place of another."""
        keys = [each.key for each in self.rules]
        if rule.key in keys:
            _fill(self._tables()[keys.index(rule.key)], rule)
            return True
        table = tomlkit.table()
        _fill(table, rule)
        if not self.rules:
            self._document.pop(TABLE, None)
        elif not isinstance(self._document[TABLE], AoT):
            raise DejavuError(f"{self.path} has its rules in an inline array. Add this one to it by hand.")
        before = self._document.as_string()
        gap = "\n" * max(0, 2 - (len(before) - len(before.rstrip("\n")))) if before else ""
        self._document = tomlkit.parse(f"{before}{gap}[[{TABLE}]]\n{table.as_string()}")
        self.rules += (rule,)
        return False

    def remove(self, key: str) -> None:
        """Comments on lines of their own stay: those below a rule are usually about the next one."""
        tables = self._tables()
        if not isinstance(tables, AoT):
            raise DejavuError(f"{self.path} has its rules in an inline array. Take this one out by hand.")
        marker = f"# {os.urandom(8).hex()}"
        for table, rule in zip(tables, self.rules, strict=True):
            if rule.key == key:
                for name in list(table):
                    del table[name]
                table.trivia.comment = marker
        lines = self._document.as_string().splitlines(keepends=True)
        self._document = tomlkit.parse("".join(line for line in lines if marker not in line))

    def save(self) -> None:
        text = self._document.as_string()
        if b"\r\n" in self._content:
            text = text.replace("\n", "\r\n")
        content = text.encode("utf-8-sig" if self._content.startswith(codecs.BOM_UTF8) else "utf-8")
        if mistakes := read_rules(content).mistakes:
            raise DejavuError(f"{self.path} cannot take this change. {mistakes[0].text}")
        write_atomically(self.path.resolve(), content)

    def _tables(self) -> list[Table]:
        tables: list[Table] = self._document[TABLE]
        return tables


def _fill(table: Table, rule: Rule) -> None:
    for name in FIELDS:
        value = list(rule.unless) if name == "unless" else getattr(rule, name)
        if not value:
            table.pop(name, None)
        elif table.get(name) != value:
            table[name] = value


def _save_and_trust(project: ProjectGates, file: _RulesDocument, rules: list[Rule], is_global: bool) -> None:
    file.save()
    if not is_global:
        keep_private(file.path.parent)
        show_rules(file.path.parent)
        accept(project.service.store, project.project.id, map(rule_files.trust_item, rules))
    for rule in rules:
        _record(project, "rule_added", rule)


def _place(project: ProjectGates) -> Place:
    return project.service.workspace.locate(os.getcwd())


def _path(project: ProjectGates, is_global: bool) -> Path:
    if is_global:
        return project.paths.config / rule_files.FILE_NAME
    place = _place(project)
    path = rule_files.project_file(place)
    if not all(Path(os.path.realpath(each)).is_relative_to(place.worktree) for each in (path, path.parent)):
        raise DejavuError(f"{path} leads out of the repository through a link, so it was not written.")
    return path


def _record(project: ProjectGates, event: str, rule: Rule) -> None:
    """Index the file at once, so that these are the last good rules if the next edit breaks it."""
    service = project.service
    rule_files.rule_files(service, _place(project))
    service.store.log(event, service.now, key=rule.key, scope=project.project.id, pattern=rule.title)


def _answers_to(rule: Rule, name: str) -> bool:
    is_key = len(name) >= _SHORTEST_PREFIX and rule.key.startswith(name.lower())
    return is_key or name.split() in (rule.title.split(), [rule.path])


def _example(rule: Rule) -> tuple[str, str | None]:
    if not rule.when:
        return rule.path.replace("**", "*").replace("*", "example"), None
    command = f"cd app && {rule.when.replace('*', 'example')}"
    script = parse(command)
    for _, matches in match_script(script, lambda _: [rule]):
        return command, rewritten(rule, script, matches)
    return command, None
