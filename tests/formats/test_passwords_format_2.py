"""The passwords that release e5a7390 stored go, and its other lessons stay. It wrote `passwords_2` itself."""

import pytest

from tests.formats.unpack import open_old_store
from tests.wired import posix_only

pytestmark = posix_only

PRIVATE = (
    "foxglove",
    "larkspur",
    "Marigold2024",
    "bluepenguin",
    "Hazelnut55",
    "wintermute",
    "quietriver",
    "periwinkle",
)
# The database has an index of what git has.
SHARED = {"nightshade": {"team/.dejavu/gates.json", "home/dejavu/state/state.db"}}


@pytest.fixture
def old(world, monkeypatch):
    return open_old_store(world, "passwords_2", monkeypatch)


def where(world):
    root = world.sandbox.root
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}
    found = {word: {name for name in files if word.encode() in files[name]} for word in (*PRIVATE, *SHARED)}
    return {word: names for word, names in found.items() if names}


def test_the_first_hook_leaves_a_password_only_in_the_shared_file(old):
    assert set(where(old)) == {*PRIVATE, *SHARED}
    old.attempt("ls")
    assert where(old) == SHARED
    files = (old.paths.database, old.paths.log, old.project / ".dejavu/gates.json")
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3


def test_its_gates_still_fire_and_a_value_that_the_checkout_has_stays(old):
    assert "(./open.sh <str>)" in old.attempt("./open.sh bluepenguin").message
    assert "'-p<redacted>'" in old.attempt("python3 sync.py").message
    assert "SHOP_REGION=orchard pytest" in old.digest()


def test_doctor_names_the_shared_file_until_it_is_shared_again(old, cli):
    team = old.sandbox.root / "team"
    assert "team/.dejavu/gates.json has what" in " ".join(cli("doctor", cwd=team).stdout.split())
    cli("share", cwd=team)
    assert "nightshade" not in (team / ".dejavu/gates.json").read_text()
    assert "gates.json has what" not in " ".join(cli("doctor", cwd=team).stdout.split())
