"""A recipe travels in the shared file, and reaches a teammate's digest once it is trusted."""

import json

import pytest

from tests.wired import put

RECIPE = "DJANGO_SETTINGS_MODULE=shop.testing uv run pytest"
NO_UV = {"error": "bash: uv: command not found", "code": 127}


@pytest.fixture
def mate(lead, clone):
    put(lead.world.project / "shop/testing.py", "")
    for session in ("one", "two"):
        lead.world.succeed(f"{RECIPE} -q", session, output="3 passed in 0.1s")
    lead.world.succeed("CI=1 npm run lint:once", "one")
    assert f"adds     recipe  {RECIPE}\n" in lead.cli("share").stdout
    lead.commit()
    return clone("mate")


def recipes_in(member):
    return json.loads(member.world.file.read_bytes())["recipes"]


def test_it_is_said_once_it_is_trusted(lead, mate):
    assert recipes_in(mate) == [{"command": RECIPE}]
    assert (mate.world.digest(), mate.cli.json("recipes")) == ("", [])
    assert f"A recipe: `{RECIPE}`" in mate.cli("trust", "--yes").stdout
    assert f"`{RECIPE}`" in mate.world.digest("later")
    for member in (lead, mate):
        assert "up to date" in member.cli("share").stdout
        assert (member.changes(), member.cli.json("trust")["entries"]) == ("", [])


def test_it_goes_with_its_entry(mate):
    mate.cli("trust", "--yes")
    mate.git("checkout", "HEAD~")
    assert mate.world.digest() == ""


@pytest.mark.parametrize("item", [{"command": "./deploy prod && pytest"}, {"steps": ["pytest"]}, "pytest"])
def test_what_could_not_have_been_learned_is_kept_and_never_said(mate, item):
    put(mate.world.file, json.dumps({"format": 1, "gates": [], "recipes": [item]}))
    mate.cli("trust", "--yes")
    assert mate.world.digest() == ""
    for session in ("one", "two"):
        mate.world.succeed(RECIPE, session, output="3 passed in 0.1s")
    mate.cli("share")
    assert item in recipes_in(mate)
    assert {"command": RECIPE} in recipes_in(mate)


def test_one_that_stops_working_for_a_teammate_stops_there_only(mate):
    mate.cli("trust", "--yes")
    mate.world.fail(RECIPE, **NO_UV)
    assert RECIPE not in mate.world.digest()
    assert "up to date" in mate.cli("share").stdout


def test_one_that_stops_working_for_its_author_is_taken_out(lead, mate):
    lead.world.fail(RECIPE, **NO_UV)
    assert f"removes  recipe  {RECIPE}" in lead.cli("share").stdout
    assert recipes_in(lead) == []


def test_a_correction_is_passed_on_and_needs_trust_again(lead, mate):
    mate.cli("trust", "--yes")
    lead.cli("correct", lead.cli.json("recipes")[0]["key"], "Run `make test`.")
    lead.share()
    mate.git("pull")
    assert mate.world.digest() == ""
    mate.cli("trust", "--yes")
    assert "Run `make test`." in mate.world.digest("later")
    mate.cli("disable", mate.cli.json("recipes")[0]["key"])
    assert mate.world.digest("at last") == ""
