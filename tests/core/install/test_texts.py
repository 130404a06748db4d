import re
import tomllib

import pytest
from typer.testing import CliRunner

from dejavu.cli._app import app
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._install.texts import documents
from dejavu.core.hosts._host import host_names, load_host


def texts(host, program="dejavu"):
    return documents(HostSetup.of(load_host(host)).wiring, program)


@pytest.mark.parametrize("host", host_names())
def test_each_host_gets_a_skill_and_a_command_that_name_the_users_program(host):
    (skill_path, skill), (command_path, command) = texts(host, "dejavu-x").items()
    assert skill.startswith(f"---\nname: {skill_path.parent.name}\ndescription: Use when")
    assert "dejavu-x correct KEY" in skill
    assert ("before each task" in skill) == (host == "crush")
    prompt = tomllib.loads(command)["prompt"] if command_path.suffix == ".toml" else command.split("---\n")[2]
    assert prompt.strip().startswith("Run `dejavu-x doctor`, then `dejavu-x report`.")
    assert "dejavu" in (command_path.stem, command_path.parent.name)


def test_every_command_that_agents_are_told_to_run_exists():
    commands = set(re.findall(r"PROGRAM ([a-z ]*[a-z])", "".join(texts("crush", "PROGRAM").values())))
    assert len(commands) >= 6
    assert [words for words in commands if CliRunner().invoke(app, [*words.split(), "--help"]).exit_code] == []
