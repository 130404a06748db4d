"""A note from its invitation to its end."""

import json

import pytest
from msgspec.structs import replace

from dejavu.core import DejavuError
from dejavu.core._digest.digest import MAX_LENGTH
from dejavu.core._store.notes import NOTES_PER_SCOPE, RUNS_PER_SESSION
from tests.core.learn.test_learner import session
from tests.world import DAY

TEXT = "Run `TZ=UTC pnpm check`; one test depends on the zone."
TOLD = f"An earlier agent's note: {TEXT}"
INVITED = "`# dejavu:note TEXT`"


@pytest.fixture
def key(world, notes):
    world.succeed(f"TZ=UTC pnpm check # dejavu:note {TEXT}", "first")
    return notes.list()[0].key


def test_a_session_is_invited_unless_the_setting_is_off(world, cli):
    assert INVITED in world.digest()
    assert cli("digest").stdout.split() == world.digest().split()

    world.settings = replace(world.settings, invite_notes=False)
    assert world.digest() == cli("digest", env={"DEJAVU_INVITE_NOTES": "0"}).stdout == ""


def test_only_a_failure_that_was_overcome_invites_again(world):
    assert world.succeed("pnpm check").message == ""
    world.fail("./ship.sh")
    world.succeed("./unlock.sh")

    assert INVITED in world.succeed("./ship.sh").message
    assert world.succeed("./ship.sh").message == ""


def test_the_digest_says_whose_note_it_is_and_where_it_ran(world, key):
    world.succeed("cd web && pnpm schema # dejavu:note Run `pnpm schema` first.")

    assert f"\n- {TOLD}\n" in world.digest()
    assert "\n- An earlier agent's note (ran in `web`): Run `pnpm schema` first.\n" in world.digest()


def test_it_takes_the_place_of_the_recipe_that_says_the_same(world):
    for name in ("one", "two"):
        world.succeed("TZ=UTC pnpm check", name)
        world.succeed("uv run mypy src", name)
    assert "To test: `TZ=UTC pnpm check`" in world.digest()

    world.succeed(f"TZ=UTC pnpm run check # dejavu:note {TEXT}")

    assert world.digest().splitlines()[1:-1] == [f"- {TOLD}", "- To check types: `uv run mypy src`"]


def test_it_is_shown_once_when_its_command_fails_and_never_denies(world, key):
    world.settings = replace(world.settings, autofix=True)
    assert world.attempt("pnpm check").action == "none"

    assert TOLD in world.fail("pnpm check").message
    assert TOLD not in world.fail("pnpm check").message
    assert TOLD in world.digest()


def test_a_newer_note_replaces_it_unless_it_has_more_to_say(world, notes, key):
    both = "Run `pnpm schema && pnpm check`."
    world.succeed(f"pnpm schema && pnpm check # dejavu:note {both}")
    assert [note.text for note in notes.list(all=True)] == [both]

    world.succeed(f"TZ=UTC pnpm check # dejavu:note {TEXT}")
    assert [note.text for note in notes.list(all=True)] == [TEXT, both]


def test_it_is_silent_while_its_command_does_not_work(world, notes, key):
    for _ in range(3):
        world.fail("TZ=UTC pnpm check", error="Tests  1 failed | 2 passed (3)")
    assert TOLD in world.digest()

    for _ in range(2):
        world.fail("TZ=UTC pnpm check")
    assert (notes.get(key).status, TEXT in world.digest()) == ("stopped", False)

    world.succeed("TZ=UTC pnpm check")
    assert TOLD in world.digest()


def test_it_lapses_when_the_script_changes_unseen(world, notes, key):
    (world.project / "package.json").write_text(json.dumps({"scripts": {"check": "jest"}}))

    assert TEXT not in world.digest()
    assert "has changed" in notes.get(key).failed_premise


def test_it_expires_when_its_command_goes_unused(world, key):
    for _ in range(14):
        world.now += 5 * DAY
        digest = world.digest(f"at {world.now}")

    assert TEXT not in digest


def test_a_flood_pushes_nothing_out_and_fills_nothing_up(world, notes, cli):
    cli("rule", "add", "npm install", "--say", "This project uses pnpm.")
    for name in ("one", "two"):
        world.succeed("uv run mypy src", name)
    before = set(world.digest().splitlines())

    for number in range(NOTES_PER_SCOPE + 10):
        world.succeed(f"./step{number}.sh # dejavu:note Run `./step{number}.sh`. {'It matters. ' * (number % 20)}")
    for number in range(50):
        world.succeed(" && ".join(f"./gen.sh {number} {step}" for step in range(15)))

    *digest, _invitation = lines = world.digest().splitlines()
    assert len(before) == 4
    assert before < set(lines)
    assert len("\n".join(digest)) <= MAX_LENGTH
    assert len(notes.list(all=True)) == NOTES_PER_SCOPE
    with world.store.transaction() as database:
        assert database.execute("SELECT count(*) FROM runs").fetchone()[0] < 2 * RUNS_PER_SESSION


def test_a_person_shows_corrects_disables_and_forgets_it(world, cli, key):
    assert cli.json("show", key[:4])["commands"] == ["TZ=UTC pnpm check"]
    assert TEXT in cli("notes").stdout
    assert cli.json("report")["notes"] == {"current": 1}

    cli("disable", key)
    assert "the user has decided" in world.succeed(f"TZ=UTC pnpm check # dejavu:note {TEXT}").message
    assert TEXT not in world.digest()

    cli("enforce", key)
    cli("correct", key, "Ask Ana first.")
    assert "- The user's note: Ask Ana first." in world.digest()
    assert "A person wrote" in cli("correct", key, TEXT, "--agent", code=1).stderr

    cli("forget", key)
    assert cli.json("notes", "--all") == []
    assert [event["type"] for event in cli.json("log", key)] == [
        *("note-kept", "disabled", "enforced", "corrected", "forgotten")
    ]


def test_an_agent_rewords_it_only_within_what_was_proven(notes, key):
    assert notes.correct(key, "Use `TZ=UTC pnpm run check`.", author="agent").author == "agent"
    with pytest.raises(DejavuError, match="`pnpm schema` has not worked"):
        notes.correct(key, "Run `pnpm schema`.", author="agent")


def test_the_command_needs_proof_from_an_agent_and_none_from_a_person(world, notes, cli):
    world.now += 3_590
    cli("note", "Run `pnpm schema`.", env={"CLAUDECODE": "1"})
    line = f"TZ=UTC pnpm check && dejavu note '{TEXT}'"
    world.attempt(line)
    cli("note", TEXT)
    assert notes.list(all=True) == ()

    world.succeed(line)
    cli("note", "Run `make docs` on Fridays.")

    assert [(note.author, note.commands) for note in notes.list()] == [
        ("user", ("make docs",)),
        ("agent", ("TZ=UTC pnpm check",)),
    ]


def test_it_leaves_the_machine_only_when_a_person_picks_it(world, cli, key):
    file = world.project / "AGENTS.md"
    cli("share")
    cli("export", file)
    cli("export", file, "--note", key, env={"CLAUDECODE": "1"}, code=1)
    assert not [path for path in world.project.rglob("*") if path.is_file() and b"the zone" in path.read_bytes()]

    cli("export", file, "--note", key)
    cli("export", file)
    assert TOLD in file.read_text()
    assert TEXT not in world.digest()


def test_learn_takes_notes_from_the_history_if_they_still_hold(world, notes, cli):
    session(world, "one", 9000, command=f"TZ=UTC pnpm check # dejavu:note {TEXT}", error=None)
    session(world, "two", 8000, command="./gone.sh # dejavu:note Run `./gone.sh`.", error=None)

    cli("learn")

    assert [note.status for note in notes.list(all=True)] == ["current", "lapsed"]
    assert TOLD in world.digest()
