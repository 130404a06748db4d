import pytest

from tests.sharing.team import Member


@pytest.fixture
def lead(world, cli):
    """Somebody whose repository has one commit, on `main`, and nothing of dejavu in it."""
    member = Member(world, cli)
    member.git("checkout", "-qb", "main")
    member.git("commit", "--allow-empty", "-m", "Start")
    return member


@pytest.fixture
def shared_key(lead):
    """The key of a gate that the lead has corrected, shared and committed."""
    key = lead.world.promote("./ship prod")
    lead.cli("correct", key, "Use the release job.")
    lead.share()
    return key


@pytest.fixture
def clone(lead, monkeypatch, capsys):
    """Makes a teammate, with an empty home and a clone of the lead's repository."""
    members = []

    def make(name):
        members.append(lead.cloned(name, monkeypatch, capsys))
        return members[-1]

    yield make
    for member in members:
        member.world.store.close()


@pytest.fixture
def mate(shared_key, clone):
    return clone("mate")
