"""A password that is typed or printed reaches no stored byte and no message."""

import json
import random
import string
from dataclasses import replace

import pytest

from dejavu.core import Call, Outcome
from dejavu.core._model.gates import fingerprint
from dejavu.core.hosts._continuity import Continuity
from tests.core.shell.passwords import OTHER_PLACES, SURE_PLACES
from tests.wired import put

WORDS = ("marigold", "Thunderbolt", "quietriver", "correct-horse-battery", "tangerine77", "Winter_2031", "90417263")
ERRORS = (
    "error: the release channel is frozen",
    "error: {} was refused",
    "fatal: cannot use '{}' here",
    "error: unexpected argument '{}' found",
    "{}: No such file or directory",
    "sh: 1: {}: not found",
    'error: unknown command "{}"',
)
ONLY_IN_OUTPUT = (
    "error: bad request <password>{}</password>",
    'error: refused {"user": "bob", "pwd": "{}"}',
    "error: bad address postgres://bob:{}@db/shop",
    "error: the password '{}' has expired",
    "error: DB_PW={} is not accepted",
)


def made_up(seed):
    chance = random.Random(seed)
    if chance.random() < 0.5:
        return chance.choice(WORDS)
    characters = string.ascii_letters + string.digits + "_+@%"
    return chance.choice(string.ascii_uppercase) + "".join(chance.choices(characters, k=chance.randint(9, 24)))


def live_through(world, failing, error, working=()):
    """All that the agent is told in four sessions of one mistake."""
    said = []
    for session in ("one", "two", "three", "four"):
        said.append(world.digest(session))
        for _ in range(2):
            said.append(world.attempt(failing, session).message)
            said.append(world.fail(failing, session, error=error, code=2).message)
        said += [world.succeed(command, session).message for command in working]
    return "\n".join(filter(None, said))


def promoted(world, command, **options):
    world.promote(command, **options)
    return world.attempt(command, "finding its key").key


def files_with(world, password):
    files = (path for path in world.sandbox.root.rglob("*") if path.is_file())
    return [path.name for path in files if password.encode() in path.read_bytes()]


@pytest.mark.parametrize("place", SURE_PLACES + OTHER_PLACES)
def test_a_password_in_a_command(world, place):
    password, error = made_up(place), random.Random(place).choice(ERRORS)
    said = live_through(world, place.replace("{}", password), error.replace("{}", password))
    assert world.gates()
    assert password not in said
    assert files_with(world, password) == []


@pytest.mark.parametrize("error", ONLY_IN_OUTPUT)
def test_a_password_that_only_the_output_has(world, error):
    password = made_up(error).replace("@", "")
    said = live_through(world, "acme sync", error.replace("{}", password))
    assert "<redacted>" in said
    assert password not in said
    assert files_with(world, password) == []


@pytest.mark.parametrize(
    ("failing", "working"),
    [
        ("mongodump --db shop", "mongodump --db shop -p {}"),
        ("acme sync", "acme sync --with {}"),
        ("pytest tests", "DB_PW={} pytest tests"),
        ("pytest tests", "cd backend && pytest --db-pass {} tests"),
        ("python enrol.py --pw {}", "python3 enrol.py --pw {}"),
    ],
)
def test_a_password_in_the_call_that_worked(world, failing, working):
    failing, working = (command.replace("{}", "marigold") for command in (failing, working))
    error = "sh: 1: python: not found" if "python" in failing else "error: DB_PW is not set"
    assert "marigold" not in live_through(world, failing, error, [working])
    assert files_with(world, "marigold") == []


def test_calls_that_differ_only_in_a_hidden_value_are_still_told_apart(world):
    world.promote("acme sync --with marigold")
    assert "(acme sync --with <str>)" in world.attempt("acme sync --with marigold").message
    assert world.attempt("acme sync --with tangerine", "other").action == "none"


@pytest.mark.parametrize("command", ["mongosh -p marigold", "mysql -pmarigold", "acme sync --with marigold"])
def test_a_background_job_finds_its_gate_without_storing_its_password(world, command):
    error = "error: marigold was refused"
    key = promoted(world, command, error=error)
    continuity = Continuity(world.store.notebook(lambda: world.now), "three")
    continuity.job_started("job", Call("bash", command, "three", str(world.project), "call"))
    assert files_with(world, "marigold") == files_with(world, b"marigold".hex()) == []
    (call,) = continuity.job_ended("job")
    world.keeper.after(call, Outcome("failure", error, 1))
    assert world.gate(key).evidence.failures == 4
    assert files_with(world, "marigold") == []


def test_a_gate_is_not_shared_if_its_key_would_give_a_weak_password_away(world, cli):
    guessable, safe = promoted(world, "./enrol -p marigold"), promoted(world, "./ship --password marigold")
    result = cli.json("share")
    assert guessable in result["held_back"]
    assert {guessable, safe} & {entry["key"] for entry in world.entries()} == {safe}
    assert world.attempt("./enrol -p marigold").action == "deny"


def test_a_password_in_a_teammates_file_is_not_copied_or_said(world):
    error = "enrol: marigold was refused"
    texts = [("command", "./enrol -p marigold"), ("repeated-error", error)]
    texts += [("command", f"./ship {number}") for number in range(300)]
    entries = [
        {
            "key": fingerprint(kind, "bash", text),
            "kind": kind,
            "pattern": text,
            "status": "blocking",
            "correction": "Ask.",
        }
        for kind, text in texts
    ]
    put(world.file, json.dumps({"format": 1, "gates": entries}))
    world.attempt("ls")
    with world.store.transaction():
        files = world.store.shared_files
        (entry,) = files.with_keys(files.in_use, [entries[1]["key"]])
    assert entry.pattern == "enrol: <redacted> was refused"
    assert "marigold" not in world.digest() + world.attempt("./enrol -p marigold").message
    assert files_with(world, "marigold") == ["gates.json"]


@pytest.mark.parametrize(
    ("command", "is_shown"), [("python enrol.py --env prod", True), ("python enrol.py -p marigold", False)]
)
def test_a_corrected_command_is_shown_unless_it_holds_a_secret(world, command, is_shown):
    put(world.programs / "python3", "").chmod(0o755)
    said = live_through(world, command, "sh: 1: python: not found", [command.replace("python", "python3")])
    assert "`python3`" in said
    assert ("RUN: python3" in said, "marigold" in said) == (is_shown, False)


@pytest.mark.parametrize("place", ["DB_PW={} pytest", "pytest --db-pass {}", "DB_URL=postgres://bob:{}@db/shop pytest"])
def test_a_command_with_a_password_is_no_recipe(world, place):
    password = made_up(place).replace("@", "")
    for session in ("one", "two", "three"):
        world.succeed(place.replace("{}", password), session, output="3 passed in 0.1s")
        world.succeed("uv run pytest", session, output="3 passed in 0.1s")
    assert [event["pattern"] for event in world.events("recipe")] == ["uv run pytest"]
    assert files_with(world, password) == []


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize(("tool", "subject"), [("mcp", "shop/enrol"), ("fetch", "https://bob:{}@a.example/?who={}")])
def test_a_password_given_to_another_tool(world, tool, subject, error):
    password, said = made_up(error), ""
    outcome = Outcome("failure", "HTTP 403 " + error.replace("{}", password))
    for session in ("one", "one", "two", "three"):
        call = replace(world.call(subject.replace("{}", password), session, tool=tool), arguments={"who": password})
        said += world.keeper.before(call).message + world.keeper.after(call, outcome).message + world.digest(session)
    assert password not in said
    assert files_with(world, password) == []


@pytest.mark.parametrize("place", ["npm run enrol -- -p {}", "DB_PW={} npm test", "echo {} | sudo -S npm ci"])
def test_a_password_in_a_call_that_a_rule_denies(world, place):
    put(world.paths.config / "rules.toml", '[[rule]]\nwhen = "npm"\nuse = "pnpm"\nsay = "Use pnpm."\n')
    password = made_up(place)
    said = world.attempt(place.replace("{}", password)).message
    assert "a rule forbids it" in said
    assert password not in said
    assert files_with(world, password) == []


def test_a_password_given_to_a_server_that_is_stopped(world):
    said = world.attempt("DB_PW=marigold python manage.py runserver --with tangerine").message
    assert "it would never return" in said
    for password in ("marigold", "tangerine"):
        assert password not in said
        assert files_with(world, password) == []
