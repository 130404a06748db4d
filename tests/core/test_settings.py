import pytest

from dejavu.core import DejavuError
from dejavu.core._paths import Paths
from dejavu.core._settings import Settings, load_settings
from tests.wired import put


@pytest.fixture
def paths(tmp_path):
    return Paths.locate(tmp_path)


@pytest.mark.parametrize(
    "content",
    [
        b'mode = "notes"\nttl_days = 9',
        b'\xef\xbb\xbf# mine\r\n\r\nttl_days = "9"  # short\r\nmode = "notes"\r\n',
        b'DEJAVU_MODE = "notes"\nTTL_DAYS = 9\n',
    ],
)
def test_the_file_as_people_save_it(paths, content):
    put(paths.settings, content)
    assert load_settings(paths, {}) == Settings(mode="notes", ttl_days=9)


def test_the_environment_wins_and_empty_means_unset(paths):
    put(paths.settings, "promote_count = 7\nheal_successes = 7")
    settings = load_settings(paths, {"DEJAVU_PROMOTE_COUNT": "2", "DEJAVU_HEAL_SUCCESSES": "", "DEJAVU_OTHER": "x"})
    assert (settings.promote_count, settings.heal_successes) == (2, 7)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n\nmode = notes", r"config\.toml.*line 3"),
        (b'debug = true\nmode = "quiet"', r"config\.toml:2: mode: .*'observe'"),
        (b"\nttl_day = 3", r"config\.toml:2: ttl_day: No such setting"),
        (b"ttl_days = 0", r"config\.toml:1: ttl_days"),
        ('mode = "off"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_typo_is_named_with_its_line(paths, content, message):
    put(paths.settings, content)
    with pytest.raises(DejavuError, match=message):
        load_settings(paths, {})


def test_a_bad_variable_is_named(paths):
    with pytest.raises(DejavuError, match="DEJAVU_TTL_DAYS"):
        load_settings(paths, {"DEJAVU_TTL_DAYS": "soon"})


def test_names_and_values_in_any_letter_case(paths):
    put(paths.settings, 'Mode = "Notes"\nDebug = True\nresident = "OFF"\nTTL-Days = 9')
    assert load_settings(paths, {}) == Settings(mode="notes", debug=True, resident=False, ttl_days=9)
    env = {"DEJAVU_MODE": "OBSERVE ", "DEJAVU_DEBUG": "False"}
    assert load_settings(paths, env) == Settings(mode="observe", resident=False, ttl_days=9)


def test_two_spellings_that_disagree_are_named(paths):
    put(paths.settings, 'mode = "notes"\nMODE = "off"')
    with pytest.raises(DejavuError, match=r"config\.toml:2: MODE: Line 1"):
        load_settings(paths, {})
