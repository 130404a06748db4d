import json

import pytest

from dejavu.core import Notes
from dejavu.core._settings import Settings

SCRIPTS = {"test": "vitest", "check": "vitest run", "schema": "node tools/schema.mjs", "ship": "git push --force"}


@pytest.fixture
def world(world):
    """A project with a package at its root and one in `web`, where notes are invited."""
    world.settings = Settings()
    del world.sandbox.env["DEJAVU_INVITE_NOTES"]
    for folder in ("web", "api"):
        (world.project / folder).mkdir()
    for folder in (".", "web"):
        (world.project / folder / "package.json").write_text(json.dumps({"scripts": SCRIPTS}))
    return world


@pytest.fixture
def notes(world):
    return Notes(world.project, home=world.sandbox.env["DEJAVU_HOME"])
