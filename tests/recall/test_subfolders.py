import subprocess

import pytest

from tests.recall.memory import Memory, impression


@pytest.fixture
def subfolder(world):
    Memory(world.project)
    # Source code often has a `memory` of its own.
    (world.project / "src/app/memory").mkdir(parents=True)
    return world.project / "src/app"


def test_every_command_finds_the_projects_memory(world, cli, subfolder):
    assert cli.json("recall", "scan", "queue", cwd=subfolder) == cli.json("recall", "scan", "queue")
    cli("recall", "add", "Tax rates", "-k", "tax,vat,rates", cwd=subfolder)
    cli("recall", "feedback", "helpful", "tax", cwd=subfolder)
    [match] = cli.json("recall", "scan", "vat", cwd=subfolder)["matches"]
    assert match["record_path"] == "memory/decisions/tax-rates.md"
    assert (world.project / match["record_path"]).is_file()
    assert cli.json("recall", "lint", cwd=subfolder)["diagnostics"] == []
    assert cli.json("recall", "report", cwd=subfolder)["totals"]["helpful"] == 1


def test_the_nearest_memory_wins(cli, subfolder):
    Memory(subfolder.parent).index(impression(id="near"))
    assert cli.json("recall", "scan", "queue", cwd=subfolder)["matches"][0]["id"] == "near"


def test_a_named_folder_is_taken_as_it_is(cli, subfolder):
    assert cli.json("recall", "scan", "queue", "--memory-root", "memory", cwd=subfolder)["level"] == "not_initialized"


def test_the_search_ends_at_the_top_of_a_repository(world, cli, subfolder):
    subprocess.run(["git", "init", "-q", subfolder.parent], env=world.sandbox.env, check=True)
    assert cli.json("recall", "scan", "queue", cwd=subfolder)["level"] == "not_initialized"


def test_a_project_need_not_be_a_repository(cli, memory):
    assert cli.json("recall", "scan", "queue", cwd=memory.root / "decisions")["level"] == "strong"
