"""What release e5a7390 was the first to store: fixes, recipes, rules and trust."""

import json

import pytest

from tests.formats.unpack import PROJECTS, leaves, open_old_store, rows
from tests.wired import posix_only

pytestmark = posix_only


@pytest.fixture
def old(world, monkeypatch):
    return open_old_store(world, "whole_2", monkeypatch)


def stored_recipes(world):
    return leaves({key: json.loads(data) for key, data in rows(world, "SELECT key, data FROM recipes")})


def test_every_field_of_a_recipe_is_read_and_written_back_under_its_name(old):
    before, names = stored_recipes(old), rows(old, "SELECT scope, key FROM recipes")
    with old.store.transaction():
        for scope, key in names:
            old.store.recipes.put(scope, old.store.recipes.get(scope, key))
    assert before - stored_recipes(old) == set()


@pytest.mark.parametrize("project", PROJECTS)
def test_recipes_and_rules_are_listed_as_that_release_listed_them(old, cli, project):
    old.attempt("ls")
    for name, words in ("recipes", ("recipes", "--all")), ("rules", ("rule", "list")):
        found = {each["key"]: each for each in cli.json(*words, cwd=old.sandbox.root / project)}
        for each in old.expected[name][project]:
            # Which recipes the digest leaves out is judged anew, but for a person's decision.
            if each.get("status") not in (None, "disabled"):
                del each["status"]
            assert leaves(each) - leaves(found[each["key"]]) == set()


@pytest.mark.parametrize(
    ("project", "command", "action", "text"),
    [
        ("shop", "npm install zod", "deny", "RUN: pnpm add zod"),
        ("shop", "npm install -g zod", "none", ""),
        ("team", "git push --force", "note", "Ask first."),
        ("blog", "yarn add zod", "deny", "RUN: pnpm add zod"),
        ("blog", "bun add zod", "note", "repository"),
        ("blog", "./publish post", "deny", "CORRECTION: The bot does that.\n"),
        ("blog", "./publish draft", "none", ""),
    ],
)
def test_rules_and_shared_gates_have_the_power_that_they_had(old, project, command, action, text):
    decision = old.attempt(command, "new", old.sandbox.root / project)
    assert decision.action == action
    assert text in decision.message


def test_a_new_session_hears_the_fixes_and_recipes(old):
    assert "uv run ruff" in old.digest()
    old.project = old.sandbox.root / "blog"
    assert "Run it before each commit." in old.digest()


def test_the_report_keeps_its_counts(old, cli):
    calls = cli.json("report", cwd=old.project)["calls"]
    assert [calls[name]["total"] for name in ("fixed", "stopped", "noted")] == [2, 13, 9]
