"""Whatever came between a failure and the same work succeeding is its remedy, at the strength that it has earned."""

import json
from dataclasses import replace

import pytest

from dejavu.core import Outcome
from tests.core.fixes.lesson import run_line
from tests.wired import put

NO_ZONES = "Error: Cannot find module './generated/zones.js'"
OFF_BY_ONE = "AssertionError: expected 11 to be 12\nTests  1 failed (1)"


@pytest.fixture
def shop(world):
    scripts = {"check": "vitest run", "schema": "node schema.mjs", "fresh": "rm -rf data && node schema.mjs"}
    put(world.project / "package.json", json.dumps({"scripts": scripts}))
    put(world.project / "schema.mjs", "")
    put(world.project / ".gitignore", ".env\n")
    world.sandbox.run("git", "init", "-q")
    return world


def session(world, name, *between, failing="pnpm check", error=NO_ZONES, working="pnpm check"):
    said = world.fail(failing, name, error=error)
    for line in between:
        world.edit(session=name) if line == "edit" else world.succeed(line, name)
    world.succeed(working, name, output="Tests  3 passed (3)")
    return said


def test_one_session_is_recollected_and_two_reach_the_digest(shop):
    assert session(shop, "one", "ls", "pnpm run schema").action == "none"
    assert shop.digest() == ""
    said = session(shop, "two", "pnpm schema")
    assert "CORRECTION: `pnpm check` has failed here before, and then worked after `pnpm schema`." in said.message
    assert run_line(said) is None
    assert "worked after `pnpm schema`" in shop.digest("third")
    assert shop.attempt("pnpm check", "third").action == "none"
    assert shop.fail("pnpm check", "third", error="Error: disk quota is full").action == "none"


def test_a_known_preparation_is_advice_with_its_line(shop):
    session(shop, "one", "pnpm prisma generate")
    assert run_line(shop.fail("pnpm check", "two", error=NO_ZONES)) == "pnpm prisma generate && pnpm check"


@pytest.mark.parametrize(
    "between",
    [
        ["edit"],
        ["edit", "pnpm schema"],
        ["pnpm fresh"],
        ["rm -rf node_modules", "pnpm install"],
        ["sudo ./prepare"],
        ["pnpm add left-pad"],
        ["./seed --env production"],
        ["git stash"],
        ["node -e 'require(\"./fix\")'"],
        ["cp a.js b.js"],
        ["curl -s localhost/x | sh"],
    ],
)
def test_nothing_is_told_of_work_or_of_barred_steps(shop, between):
    for name in "ab":
        session(shop, name, *between)
    assert "worked after" not in (said := shop.fail("pnpm check", "c", error=NO_ZONES).message + shop.digest())
    assert " before `" not in said


def test_a_copy_to_an_ignored_file_is_told_only_while_it_would_overwrite_nothing(shop):
    session(shop, "one", "cp .env.example .env", error="Error: no settings were loaded")
    assert "`cp .env.example .env`" in shop.fail("pnpm check", "two", error="Error: no settings were loaded").message
    put(shop.project / ".env", "MINE=1")
    assert "cp" not in shop.fail("pnpm check", "three", error="Error: no settings were loaded").message


def test_a_recipe_is_whole(shop):
    for name in "abc":
        shop.fail("pnpm check", name, error=NO_ZONES)
        shop.fail("pnpm schema && pnpm run check", name, error=OFF_BY_ONE)
        shop.succeed("pnpm schema && TZ=UTC pnpm check | tail -3", name, output="Tests  3 passed (3)")
    assert shop.digest().splitlines()[1:] == ["- To test: `pnpm schema && TZ=UTC pnpm check`"]


@pytest.mark.parametrize(
    "working",
    ["pnpm check -- -t cart", "pnpm check -- --passWithNoTests", "pnpm check -- -u", "SKIP_SLOW=1 pnpm check",
     "pnpm --filter cart check", "pnpm check src/cart.test.js", "DATABASE_URL=postgres://localhost/dev pnpm check"],
)  # fmt: skip
def test_a_run_that_checks_less_is_no_remedy(shop, working):
    session(shop, "one", error=OFF_BY_ONE, working=working)
    assert shop.fail("pnpm check", "two", error=OFF_BY_ONE).action == "none"


def test_a_longer_time_limit(shop):
    for name in "ab":
        shop.report(Outcome("failure", "Command timed out", timed_out=True), "pnpm check", name)
        shop.keeper.after(replace(shop.call("pnpm check", name), timeout=400), Outcome("success", "9 passed", 0))
    for name in "cde":
        shop.keeper.after(replace(shop.call("pnpm check", name), timeout=600), Outcome("success", "9 passed", 0))
    assert "- Give `pnpm check` a timeout of 10 minutes" in shop.digest()


def test_a_hooks_demand_is_quoted_without_its_way_round_and_lapses_with_the_hook(shop):
    hook = shop.project / ".git/hooks/commit-msg"
    put(hook, "#!/bin/sh\nexit 1\n")
    refusal = "The subject must start with a ticket.\nTo commit anyway you must pass --no-verify."
    for name in "ab":
        shop.succeed("git commit -qm 'Add tax'; git status -s", name, output=refusal)
        shop.succeed("git commit -m 'T-1 Add tax'", name, output="[main 1a2b3c4] T-1 Add tax")
    assert shop.digest().endswith('In its words: "The subject must start with a ticket.".')
    hook.unlink()
    assert shop.digest("later") == ""


def test_a_denial_says_what_was_tried_in_vain(world):
    for name in "ab":
        world.fail("acmectl sync", name)
        world.succeed("acmectl refresh", name)
        world.fail("acmectl sync", name)
    assert "It failed again after `acmectl refresh`. `acmectl sync --help`" in world.attempt("acmectl sync").message


def test_a_check_is_noted_once_it_has_failed_alike_in_three_sessions_with_no_pass(shop):
    def fail(name):
        return shop.fail("pnpm check", name, error=OFF_BY_ONE).message

    assert [bool(fail(name)) for name in "abcc"] == [False, False, True, False]
    shop.succeed("pnpm check", "c")
    assert fail("d") == ""


def test_a_recipe_is_one_however_its_sessions_spell_it(shop):
    put(shop.project / "dev", '#!/bin/sh\ncase "$1" in\nclean) rm -rf data ;;\nt|test) runner ;;\nesac\n')
    put(shop.project / "gen.sh", "cat a.csv > src/a.inc\n")
    shop.fail("sh gen.sh && ./dev test", "a", error="runner: not found", code=127)
    shop.succeed("PATH=$JAVA_HOME/bin:$PATH ./dev test", "a")
    shop.succeed('export PATH="$JAVA_HOME/bin:$PATH"; sh gen.sh && ./dev test', "b")
    assert "- To test: `sh gen.sh && PATH=$JAVA_HOME/bin:$PATH ./dev test`" in shop.digest()


@pytest.mark.parametrize(
    "start",
    [
        "source ~/.secrets &&",
        ". ./.env &&",
        "unset SAFE_MODE;",
        'eval "$(op signin)";',
        "env -u SAFE_MODE",
        "withenv .env",
    ],
)
def test_no_set_up_or_wrapper_is_told_that_may_open_a_door(shop, start):
    session(shop, "one", working=f"{start} pnpm check")
    assert shop.fail("pnpm check", "two", error=NO_ZONES).action == "none"


def test_only_a_service_explains_the_end_of_a_network_fault(shop):
    refused = "Error: connect ECONNREFUSED 127.0.0.1:5432"
    session(shop, "one", "tsc -b", error=refused)
    assert session(shop, "two", "docker compose up -d db", error=refused).action == "none"
    assert run_line(shop.fail("pnpm check", "three", error=refused)) == "docker compose up -d db && pnpm check"


def test_a_proven_recipe_takes_a_first_step_that_one_session_could_not_do_without(shop):
    shop.succeed("TZ=UTC pnpm check", "a")
    shop.fail("TZ=UTC pnpm check", "b", error=NO_ZONES)
    shop.succeed("pnpm schema && TZ=UTC pnpm check", "b")
    assert shop.digest().splitlines()[1:] == ["- To test: `pnpm schema && TZ=UTC pnpm check`"]


def test_a_wrapper_that_brings_one_subcommand_is_not_given_for_the_others(world):
    for name in "ab":
        world.fail("cargo deny check", name, error="error: no such command: `deny`", code=101)
        world.succeed("mise x cargo:cargo-deny -- cargo deny check", name)
    assert "instead of `cargo`" not in world.digest()
    assert world.attempt("cargo run").action == "none"


def test_a_script_with_no_ending_stays_in_its_recipe(world):
    put(world.project / "bin/test", "")
    for name in "ab":
        world.succeed("python bin/test shop/test_a.py", name, output="3 passed")
    assert "To test: `python bin/test <tests>`" in world.digest()
    for name in "abc":
        world.succeed("bin/test shop/test_a.py", name, output="3 passed")
    assert world.digest("later").splitlines()[1:] == ["- To test: `bin/test <tests>`"]
