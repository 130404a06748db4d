"""Mistakes in the files that extend the catalogue, and those that wait for trust."""

from collections.abc import Iterator, Sequence

from dejavu.core._doctor.model import Symptom
from dejavu.core._edited_files.program_files import is_in_force, own_files, project_files
from dejavu.core._gates.service import GateService
from dejavu.core._program import program_name
from dejavu.core._project.workspace import Place


def check_programs(service: GateService, places: Sequence[Place]) -> Iterator[Symptom]:
    of_projects = {file: place for place in places for file in project_files(service, place)}
    for file in (*own_files(service), *of_projects):
        if file.mistake:
            yield Symptom("programs", file.mistake, "Until it is corrected, this file is left out.")
        elif file in of_projects and not is_in_force(service, of_projects[file], file):
            cure = f"To see and accept it, run `{program_name()} trust`."
            yield Symptom(
                "trust", f"{file.path} describes programs, and you have not trusted it.", cure, level="notice"
            )
