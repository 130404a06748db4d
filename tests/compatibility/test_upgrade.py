"""After an upgrade in place, all that worked with an earlier release still does."""

import itertools
import json
import re
import tomllib

import psutil
import pytest

from tests.adapters import HOSTS
from tests.checkout import ROOT
from tests.compatibility.user import OWN_SETTINGS
from tests.hooks import eventually, snapshot
from tests.wired import USER_FILES

POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def fields(value, path=""):
    """The way to each value of a JSON document, and its type unless it is null."""
    if isinstance(value, dict):
        return {path, path + ".{}"}.union(*(fields(inner, f"{path}.{name}") for name, inner in value.items()))
    if isinstance(value, list):
        return {path, path + ".[]"}.union(*(fields(inner, f"{path}[]") for inner in value))
    if value is None:
        return {path}
    return {path, f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}


def without_new_fields(new, old):
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: without_new_fields(new[name], old[name]) for name in new.keys() & old.keys()}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_new_fields, new, old))
    return new


def test_a_blocked_session_stays_blocked_and_the_old_engine_gives_way(user):
    assert "[dejavu] BLOCK" in user.say(user.payloads.before("./release now", "blocked"))
    eventually(lambda: user.say(user.payloads.event("Stop")) or user.json_of("engine status")["answering"])
    assert user.json_of("engine status")["pid"] != user.old_engine.pid
    assert not user.old_engine.is_running() or user.old_engine.status() == psutil.STATUS_ZOMBIE
    assert user.sandbox.dejavu_json("log", "--type", "degraded") == []
    assert list(user.sandbox.home.rglob("state.db.*")) == []


def test_pip_has_installed_this_version(user):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert user.json_of("status")["version"] == version != user.before["json"]["status"]["version"]


@pytest.mark.parametrize("name", [*HOSTS, "acme", "cursor --project"])
def test_a_registered_hook_command_answers_as_before(user, name):
    answer = user.denial_by(name, "after")
    assert fields(user.before["hooks"][name]) <= fields(answer)
    for each in (user.before["hooks"][name], answer):
        assert "[dejavu] REMINDER" in json.dumps(each)
        assert "CORRECTION: Use the release job." in json.dumps(each)


def test_written_and_safe_corrections_stay(user):
    now = {gate["key"]: gate for gate in user.json_of("gates --all")}
    for gate in user.before["json"]["gates --all"]:
        kept = ["pattern", "status", "phase", "failures", "sessions", "first_seen"]
        if gate["author"] in ("agent", "user"):
            kept += ["correction", "author"]
        assert {name: now[gate["key"]][name] for name in kept} == {name: gate[name] for name in kept}
    assert "python3" in user.say(user.payloads.before("python b.py", "new"))
    assert user.say(user.payloads.before("./notify all", "new")) == ""


def test_fixes_recipes_rules_and_trust_stay(user):
    if not user.has_rules:
        pytest.skip("that release had none")
    for line, kept in ("gates --all", ["fix", "trusted"]), ("recipes --all", ["command", "correction", "sessions"]):
        old = [{name: each[name] for name in ("key", *kept)} for each in user.before["json"][line]]
        new = {each["key"]: each for each in user.json_of(line)}
        assert [without_new_fields(new[each["key"]], each) for each in old] == old != []
    rules = user.before["json"]["rule list"]
    assert without_new_fields(user.json_of("rule list"), rules) == rules
    assert "Run it before each commit." in user.say(user.payloads.event("SessionStart", "briefed", source="startup"))
    assert "Ask first." in user.say(user.payloads.before("git push --force", "ruled"))
    for typed, corrected in ("pytest -q", "uv run pytest -q"), ("npm install zod", "pnpm add zod"):
        answer = json.loads(user.hook("claude", user.payloads.before(typed, "corrected")))
        assert answer["hookSpecificOutput"]["updatedInput"]["command"] == corrected


def test_each_report_has_every_field_that_it_had(user):
    lost = {line: fields(old) - fields(user.json_of(line)) for line, old in user.before["json"].items()}
    assert {line: names for line, names in lost.items() if names} == {}


def test_an_install_that_was_not_upgraded_says_so_and_leaves_the_store_alone(user):
    user.sandbox.dejavu("engine", "stop")
    before = snapshot(user.sandbox.home / ".local/state")
    for words in ("gates",), ("disable", user.keys["./ship prod"]), ("doctor",):
        done = user.sandbox.run(user.not_upgraded / "dejavu", *words, check=False)
        assert (done.returncode, "from a newer dejavu" in done.stdout + done.stderr) == (1, True)
    assert snapshot(user.sandbox.home / ".local/state") == before


def test_every_command_and_flag_is_still_there(user):
    assert set(user.before["surface"]["commands"]) - set(user.program("surface.py")["commands"]) == set()


def test_every_name_in_its_manual_can_be_called_as_before(user):
    pages = "".join(page.read_text("utf-8") for page in user.old_source.glob("docs/*.md"))
    shown = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`.*?`", pages, re.DOTALL))))
    old_names = {name: old for name, old in user.before["surface"]["names"].items() if name.split(".")[-1] in shown}
    new_names = user.program("surface.py")["names"]
    assert "dejavu.core.Engine.before" in old_names
    assert old_names.keys() - new_names.keys() == set()
    # Others, such as `GateInfo`, are results: the manual only reads their fields, which were checked above.
    called = {name: old for name, old in old_names.items() if name.split(".")[-1] + "(" in pages}
    for name, old in called.items():
        new = new_names[name]
        old_order, new_order = ([each["name"] for each in one if each["kind"] in POSITIONAL] for one in (old, new))
        old_order = list(itertools.takewhile(shown.__contains__, old_order))
        assert new_order[: len(old_order)] == old_order, name
        assert {each["name"] for each in old} & shown <= {each["name"] for each in new}, name
        assert {each["name"] for each in new if each["required"]} <= {each["name"] for each in old if each["required"]}


def test_an_old_program_is_told_what_it_was(user):
    old = user.before["library"]
    new = user.program("library.py", user.sandbox.repository("library-after"))
    assert ["deny", "995523ad8f81", "[dejavu] REMINDER"] in old["before"]
    for name in ("lint", "scan", "report"):
        # These hold the folder's name, and hints in words.
        assert fields(old[name]) <= fields(new[name])
    scans = [{name: each["scan"][name] for name in ("level", "score", "matches")} for each in (new, old)]
    assert without_new_fields(*scans) == scans[1]
    exact = {name: value for name, value in old.items() if name not in ("lint", "scan", "report")}
    assert without_new_fields(new, exact) == exact


def test_steering_by_the_old_command_lines(user):
    dejavu, key = user.sandbox.dejavu, user.promote("./pack all")
    dejavu("correct", key[:6], "Pack one at a time.", "--agent")
    dejavu("disable", key)
    assert user.say(user.payloads.before("./pack all", "first")) == ""
    dejavu("enforce", key)
    assert "Pack one at a time." in user.say(user.payloads.before("./pack all", "second"))
    dejavu("forget", key)
    assert dejavu("show", key, check=False).returncode == 1
    assert dejavu("gates", "--no-such-flag", check=False).returncode == 2


def test_the_shared_file_is_left_as_it_was_committed(user):
    user.promote("./tag all")
    assert user.sandbox.run("git", "status", "--porcelain").stdout == ""
    assert user.sandbox.dejavu_json("trust")["entries"] == []


def test_uninstalling_puts_back_what_the_old_installer_found(user):
    """It comes last, since it takes the hooks away."""
    user.sandbox.dejavu("uninstall", "--all")
    home = user.sandbox.home
    assert (home / USER_FILES["claude"]).read_text() == OWN_SETTINGS
    assert [host for host in HOSTS if (home / USER_FILES[host]).exists()] == ["claude"]
