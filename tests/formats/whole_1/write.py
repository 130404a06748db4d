"""Write this folder's fixture: all that one user of release 56b6be6 can have on disk.

    PYTHON_WITH_56B6BE6 -m tests.formats.whole_1.write

It imports that release's private modules to check that every table, phase, author and stored field is in use, so no
later release can run it.
"""

from pathlib import Path

from dejavu.core._lifecycle import model
from dejavu.core._store.sessions import Miss
from tests.formats.story import STORY
from tests.formats.writing import unused_fields, unused_values, write_fixture


def find_unused(database):
    fields = unused_fields(database, "gates", model.Gate) | unused_fields(database, "trails", Miss)
    return fields | unused_values(database, model.Phase, model.AUTHORS)


if __name__ == "__main__":
    write_fixture(Path(__file__).parent, STORY, {"gates": "gates --all"}, find_unused)
