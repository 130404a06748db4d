"""`dejavu how`, and which commands are kept for it."""

import json

import pytest

from tests.terminal import HOSTILE, in_terminal, needs_terminal
from tests.wired import put


def scripts(world, folder=".", **bodies):
    put(world.project / folder / "package.json", json.dumps({"scripts": bodies}))


def commands(cli, *words):
    done = cli("how", *words, "--json", code=None)
    found = [answer["command"] for answer in json.loads(done.stdout)]
    assert done.returncode == (0 if found else 1)
    return found


def stored(world):
    with world.store.transaction() as database:
        return [json.loads(data) for (data,) in database.execute("SELECT data FROM worked_commands")]


def test_it_gives_what_the_digest_leaves_out_as_guessable(world, cli):
    scripts(world, test="jest", lint="eslint .")
    for session in "ab":
        world.succeed("npm test", session)
        world.succeed("npm run lint", session)
    assert "npm test" not in world.digest()
    (answer,) = cli.json("how", "test")
    assert (answer["command"], answer["job"], answer["sessions"], answer["folder"]) == ("npm test", "test", 2, ".")


@pytest.mark.parametrize(
    "question", ["migrate", "MIGRATIONS", "how do I run the migrations?", "migarte", "api migrate"]
)
def test_a_command_is_whole_and_found_by_loose_words(world, cli, question):
    put(world.project / "api" / "manage.py", "")
    put(world.project / "Makefile", "seed:\n\tpython tools/fill.py\n")
    world.succeed("cd api && timeout 60 uv run python manage.py migrate 2>&1 && git status")
    world.succeed("make seed")
    assert commands(cli, question) == ["(cd api && uv run python manage.py migrate)"]
    assert commands(cli, "deploy") == commands(cli, "migrate", "web") == commands(cli, "?!") == []


def test_a_job_is_answered_with_that_job_alone(world, cli):
    put(world.project / "tests" / "fill.py", "")
    for command in ("nox -s lint", "tox -e lint", "nox -s tests", "python tests/fill.py"):
        world.succeed(command)
    assert commands(cli, "test") == ["nox -s tests"]
    assert sorted(commands(cli, "lint")) == ["nox -s lint", "tox -e lint"]
    assert commands(cli, "fill") == ["python tests/fill.py"]


def test_a_script_is_found_by_its_body(world, cli):
    scripts(world, db="prisma migrate dev")
    world.succeed("npm run db")
    assert commands(cli, "migrate") == ["npm run db"]


@pytest.mark.parametrize(
    "command", ["npx prisma generate", "docker compose up -d db", "pnpm install", "./bin/setup", "alembic upgrade head"]
)
def test_the_projects_own_commands_are_kept(world, cli, command):
    put(world.project / "bin" / "setup", "")
    world.succeed(command)
    assert commands(cli) == [command]


@pytest.mark.parametrize(
    "command",
    [
        "git commit -m done",
        "cat README.md",
        "pnpm add left-pad",
        "python scratch.py",
        "make deploy",
        "make db-reset",
        "sudo make seed",
        "npx prisma migrate reset",
        "RAILS_ENV=production bin/rails db:migrate",
        "make seed PASSWORD=hunter2",
        "./bin/login alice Xk29fjq7Lm3z",
        "make seed FILE=/home/alice/data.csv",
        "make seed ROWS=$N",
        "source .env && make seed",
        "cd /srv/other && make seed",
        "make seed < rows.csv",
        "make seed || true",
    ],
)
def test_nothing_else_is_stored(world, command):
    world.succeed(command)
    assert stored(world) == []


def test_it_is_written_once_a_session_and_dropped_when_it_cannot_start(world):
    world.succeed("make seed", "a")
    (first,) = stored(world)
    world.succeed("make seed", "a")
    world.fail("make seed", "a", error="error: row 7 has no name")
    assert stored(world) == [first]
    world.succeed("make seed", "b")
    assert stored(world)[0]["sessions"] == 2
    world.fail("make seed", "c", error="make: *** No rule to make target 'seed'.  Stop.", code=2)
    assert stored(world) == []


def test_a_project_keeps_only_its_latest(world, monkeypatch):
    monkeypatch.setattr("dejavu.core._store.worked_commands.COMMANDS_PER_SCOPE", 2)
    for task in ("seed", "fill", "sync"):
        world.succeed(f"make {task}")
    assert sorted(row["command"] for row in stored(world)) == ["make fill", "make sync"]


@pytest.mark.parametrize("name", ["seed", "test"])
@pytest.mark.parametrize(
    "change",
    [
        lambda world, cli, name: scripts(world, other="true"),
        lambda world, cli, name: scripts(world, **{name: "git push --force"}),
        lambda world, cli, name: put(world.project / "pnpm-lock.yaml", ""),
        lambda world, cli, name: cli("rule", "add", f"npm run {name}"),
        lambda world, cli, name: cli("forget", cli.json("how", name)[0]["key"]),
    ],
    ids=["script gone", "script barred", "other manager", "rule", "forgotten"],
)
def test_what_no_longer_holds_is_not_given(world, cli, name, change):
    scripts(world, seed="node tools/fill.js", test="jest")
    world.succeed(f"npm run {name}")
    assert commands(cli, name) == [f"npm run {name}"]
    change(world, cli, name)
    assert commands(cli, name) == []


def test_a_recipe_comes_with_what_has_to_run_first(world, cli):
    scripts(world, test="jest", generate="prisma generate")
    for session in "ab":
        world.succeed("npm run generate && npm test", session)
    assert commands(cli, "test") == ["npm run generate && npm test"]


def test_a_note_goes_with_its_command_or_brings_it(world, cli):
    scripts(world, test="jest")
    world.succeed("npm test # dejavu:note `npm test` takes four minutes.")
    world.succeed("git commit -s -m Add # dejavu:note Use `git commit -s -m <message>`: the hook wants a sign-off.")
    (answer,) = cli.json("how", "test")
    assert (answer["command"], answer["note"]) == (
        "npm test",
        "An earlier agent's note: `npm test` takes four minutes.",
    )
    assert commands(cli, "commit") == commands(cli, "sign-off") == ["git commit -s -m <...>"]
    assert [lesson["kind"] for lesson in cli.json("review")] == ["note", "note"]


def test_a_long_question_is_turned_away(cli):
    assert "few words" in cli("how", "x" * 100_000, code=1).stderr


@needs_terminal
def test_in_a_terminal(world, cli):
    assert "No command has worked here yet" in in_terminal(world.sandbox, "how", "test", code=1)
    scripts(world, "web", test="jest")
    world.succeed("cd web && npm test")
    cli("correct", cli.json("how")[0]["key"], HOSTILE)
    command, note, evidence = in_terminal(world.sandbox, "how", "test").splitlines()
    assert command == "(cd web && npm test)"
    assert "[bold]x[/] :smile:" in note
    assert "in web; worked in 1 session, last " in evidence
