"""A recipe's life, and the commands that steer it."""

import pytest

from dejavu.core import DejavuError, Recipes
from dejavu.core._store import recipes as stored
from tests.hooks import word
from tests.wired import put
from tests.world import DAY

TEST = "uv run pytest"
LINE = f"- To test: `{TEST}`"


def use(world, command=TEST, sessions="ab"):
    for session in sessions:
        world.succeed(command, session)


def recipes(world):
    return Recipes(world.project, home=world.sandbox.env["DEJAVU_HOME"])


def statuses(world):
    return {recipe.command: recipe.status for recipe in recipes(world).list(all=True)}


def test_only_the_most_used_command_of_a_job_is_said(world):
    use(world, "poetry run pytest", "abc")
    use(world, TEST, "de")
    assert statuses(world) == {"poetry run pytest": "best", TEST: "second best"}
    use(world, TEST, "fg")
    assert world.digest().splitlines()[1:] == [LINE]


def test_the_widest_operands_are_kept(world):
    for session, operands in zip("abcd", ("a.py", "cart", ".", "orders"), strict=True):
        world.succeed(f"uv run ruff check {operands}", session)
    assert statuses(world) == {"uv run ruff check .": "best"}


def test_each_part_of_the_project_gets_its_own_line(world):
    put(world.project / "web/package.json", "{}")
    for command in (TEST, "cd web && npm test", "cargo test --features sqlite"):
        use(world, command)
    assert world.digest().count("To test") == 3


def test_the_usual_command_turned_on_one_part_now_and_then_is_not_said(world):
    put(world.project / "cart/a.go", "")
    use(world, "mise run test", "abcde")
    use(world, "cd cart && mise run test")
    assert world.digest().splitlines()[1:] == ["- To test: `mise run test`"]


def test_a_recipe_that_cannot_start_stops_until_it_works_again(world):
    use(world)
    world.fail(TEST, "c", error="bash: uv: command not found", code=127)
    assert (world.digest(), statuses(world)) == ("", {TEST: "stopped"})
    world.succeed(TEST, "c")
    assert LINE in world.digest()
    assert [event["type"] for event in world.events() if "recipe" in event["type"]] == [
        "recipe",
        "recipe-stopped",
        "recipe",
    ]


def test_a_build_that_fails_stops_only_after_two_sessions_without_success(world):
    build = "cargo build --features sqlite"
    use(world, build)
    for _ in range(2):
        world.fail(build, "c", error="error[E0308]: mismatched types", code=101)
    assert statuses(world) == {build: "best"}
    world.fail(build, "d", error="error[E0308]: mismatched types", code=101)
    assert statuses(world) == {build: "stopped"}


@pytest.mark.parametrize(("edits", "status"), [(False, "stopped"), (True, "best")])
def test_a_recipe_stops_when_another_command_then_does_its_work_unaided(world, edits, status):
    old = "cargo test --features sqlite"
    use(world, old)
    world.fail(old, "c", error="error: the package `shop` does not have these features", code=101)
    if edits:
        world.edit("Cargo.toml", "c")
    world.succeed("cargo test", "c")
    assert statuses(world)[old] == status


@pytest.mark.parametrize(("command", "stays"), [(TEST, True), ("git status", False)])
def test_a_recipe_stays_for_as_long_as_it_is_followed(world, command, stays):
    world.now -= 200 * DAY
    use(world)
    for day in range(1, 100):
        world.now += 2 * DAY
        world.succeed(command, f"day-{day}")
    assert (LINE in world.digest()) == stays


def test_a_full_project_keeps_its_proven_recipes(world, monkeypatch):
    monkeypatch.setattr(stored, "RECIPES_PER_SCOPE", 5)
    use(world)
    for number in range(12):
        world.succeed(f"cargo build --features {word(number)}", "c")
    assert len(statuses(world)) == 5
    assert LINE in world.digest()


def test_a_damaged_record_is_set_aside_and_the_others_are_said(world):
    use(world)
    use(world, "uv run mypy")
    with world.store.transaction() as database:
        database.execute("UPDATE recipes SET data = '{' WHERE data LIKE '%mypy%'")
    assert world.digest().splitlines()[1:] == [LINE]
    assert len(world.events("quarantined")) == 1


def test_listing_and_showing(world, cli):
    assert "No recipes here yet" in cli("recipes").stdout
    use(world)
    use(world, "cargo build")
    (recipe,) = cli.json("recipes")
    assert (recipe["command"], recipe["job"], recipe["sessions"], recipe["status"]) == (TEST, "test", 2, "best")
    assert cli.json("show", recipe["key"][:6].upper()) == recipe
    assert TEST in cli("show", recipe["key"]).stdout
    assert "adds 1 other command" in cli("recipes").stdout
    assert "an agent would guess it" in cli("recipes", "--all").stdout
    assert cli.json("gates", "--all") == []
    assert "recipes --all" in cli("show", "r0000000", code=1).stderr


def test_disabling_enforcing_and_forgetting(world, cli):
    use(world)
    (key,) = (recipe.key for recipe in recipes(world).list())
    cli("disable", key)
    use(world, sessions="cd")
    assert world.digest() == ""
    cli("enforce", key)
    assert LINE in world.digest()
    cli("forget", key)
    assert (world.digest(), statuses(world)) == ("", {})
    use(world, sessions="ef")
    assert LINE in world.digest()


def test_a_person_can_put_any_command_in_the_digest(world):
    use(world, "cargo build", "a")
    (recipe,) = recipes(world).list(all=True)
    assert (recipe.status, recipes(world).enforce(recipe.key).status) == ("unproven", "best")
    assert "- To build: `cargo build`" in world.digest()


def test_a_correction_is_said_in_place_of_the_command(world, cli):
    use(world)
    (key,) = (recipe.key for recipe in recipes(world).list())
    cli("correct", key, "Run `mysql -u root -phunter2x`,\nthen `make test`.", "--user")
    assert world.digest().splitlines()[1:] == ["- To test: Run `mysql -u root -p<redacted>`, then `make test`."]
    with pytest.raises(DejavuError, match="A person wrote"):
        recipes(world).correct(key, "Skip them.", author="agent")
    with pytest.raises(DejavuError, match="1 to 1000"):
        recipes(world).correct(key, " ")
