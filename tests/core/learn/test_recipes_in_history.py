from tests.core.learn.test_learner import session


def test_learn_finds_recipes_and_ends_with_the_digest(world, cli):
    for name, ago in (("one", 9000), ("two", 8000)):
        session(world, name, ago, command=f"uv run pytest -q -k {name}", error=None)
    line = "- To test: `uv run pytest`"
    assert cli("learn", "--dry-run").stdout.endswith(f"{line}\n")
    assert cli.json("recipes") == []
    assert cli.json("learn")["digest"]["text"] == world.digest()
    assert line in world.digest()
