import pytest

from tests.recall.memory import Memory


@pytest.fixture
def memory(tmp_path):
    return Memory(tmp_path / "project")
