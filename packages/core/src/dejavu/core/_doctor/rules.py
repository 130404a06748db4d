"""Mistakes in a `rules.toml`, which only a person can correct."""

from collections.abc import Iterator, Sequence

from dejavu.core._doctor.model import Symptom
from dejavu.core._edited_files.rule_files import RuleFile, described, is_rule_trusted, read_file, rule_files
from dejavu.core._gates.service import GateService
from dejavu.core._messages import plural
from dejavu.core._program import program_name
from dejavu.core._project.workspace import Place

_MISTAKES_SHOWN = 5


def check_rules(service: GateService, places: Sequence[Place]) -> Iterator[Symptom]:
    for file in dict.fromkeys(file for place in places for file in rule_files(service, place)):
        yield from _check_file(service, file)


def _check_file(service: GateService, file: RuleFile) -> Iterator[Symptom]:
    if file.mistake:
        for mistake in read_file(file.path).mistakes[:_MISTAKES_SHOWN]:
            yield Symptom("rules", described(file.path, mistake), "Until it is corrected, the last good rules apply.")
    rules = service.store.rules.all(file.path)
    if waiting := sum(not is_rule_trusted(service, file, rule) for rule in rules):
        detail = f"{file.path} has {plural(waiting, 'rule')} that you have not trusted."
        yield Symptom("trust", detail, f"To see and accept that, run `{program_name()} trust`.", level="notice")
