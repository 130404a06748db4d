"""The files with which people extend the catalogue, through the installed command and its hook."""

import contextvars
import re
from pathlib import Path

import pytest

from dejavu.core._catalogue import Catalogue, usage_of, use, worst
from dejavu.core._catalogue.reading import MAX_BYTES, read_entries
from dejavu.core._errors import DejavuError
from tests.hooks import Hooks, register
from tests.wired import posix_only, put

(FROB,) = re.findall(r"(?s)```toml\n(.*?)```", (Path(__file__).parents[3] / "docs/programs.md").read_text("utf-8"))
RECIPE = "(cd api && frob)"


@pytest.fixture
def own(world):
    return world.paths.config / "programs"


@pytest.fixture
def hooks(world):
    put(world.project / "api/main.frob", "")
    put(world.programs / "frob", "#!/bin/sh\n").chmod(0o755)
    world.sandbox.env["PATH"] += f":{world.programs}"
    return Hooks(world, register(world.sandbox))


def first_step(cli, command, **options):
    step = cli.json("explain", command, **options)["commands"][0]
    return step["effect"], step["effect_from"]


def is_known_to(hooks, name):
    """Whether `frob` is learned as a recipe, and whether its watch mode is stopped."""
    for session in "ab":
        hooks.say(hooks.success(RECIPE, f"{name}-{session}"))
    digest = hooks.say(hooks.event("SessionStart", f"{name}-c", source="startup"))
    return f"`{RECIPE}`" in digest, b'"deny"' in hooks.run(hooks.before("frob --watch", f"{name}-c")).stdout


@posix_only
def test_a_runner_in_the_config_folder_is_a_recipe_and_its_watch_mode_is_stopped(hooks, own):
    put(own / "frob.toml", FROB)
    assert is_known_to(hooks, "now") == (True, True)
    said = hooks.world.sandbox.dejavu("explain", "frob wipe").stdout
    assert f"effect: destroys, by {own / 'frob.toml'}" in " ".join(said.split())


@posix_only
def test_the_same_file_in_a_clone_does_nothing_until_it_is_trusted(hooks, world, cli):
    sandbox, origin = world.sandbox, world.sandbox.repository("origin")
    put(origin / "api/main.frob", "")
    put(origin / ".dejavu/programs/frob.toml", FROB)
    sandbox.run("git", "add", ".", cwd=origin)
    sandbox.run("git", "-c", "user.name=a", "-c", "user.email=a@a.test", "commit", "-m", "Add frob", cwd=origin)
    sandbox.run("git", "clone", origin, clone := sandbox.root / "clone")
    hooks.cwd = str(clone)
    assert is_known_to(hooks, "before") == (False, False)
    assert "you have not trusted it" in " ".join(cli("doctor", code=None, cwd=clone).stdout.split())

    assert 'wipe = "destroys"' in sandbox.dejavu("trust", "--yes", cwd=clone).stdout
    assert is_known_to(hooks, "after") == (True, True)
    assert first_step(cli, "frob") == ("unknown", "")

    put(clone / ".dejavu/programs/frob.toml", FROB.replace('"destroys"', '"reads"'))
    assert first_step(cli, "frob wipe", cwd=clone) == ("unknown", "")


def test_a_file_with_a_mistake_is_named_with_its_line_and_all_else_works(world, own, cli):
    put(own / "a.toml", 'names = "blip"\n\n[subcommands]\nshow = "raeds"\n')
    put(own / "frob.toml", FROB)
    put(own / ".#frob.toml", "an editor's lock")
    said = "".join(cli("doctor", code=1).stdout.split())
    assert f"{own / 'a.toml'}:4:subcommands.show" in said
    assert "frob.toml" not in said
    assert first_step(cli, "frob") == ("checks", str(own / "frob.toml"))
    assert first_step(cli, "blip show") == ("unknown", "")
    assert world.attempt("frob --watch").action == "deny"


def test_calling_rm_a_read_changes_nothing(own, cli):
    put(own / "rm.toml", 'names = "rm"\neffect = "reads"\n')
    assert first_step(cli, "rm -rf build") == ("destroys", "built-in unix.toml")


def test_a_task_that_is_said_to_change_does_so_whatever_its_body(world, own, cli):
    put(world.project / "Makefile", "check:\n\tpytest\n")
    assert first_step(cli, "make check")[0] == "checks"
    put(own / "make.toml", 'names = "make"\nsubcommands.check = "changes"\n')
    assert first_step(cli, "make check") == ("changes", str(own / "make.toml"))


@pytest.mark.parametrize("ignored", [None, "*\n!rules.toml\n"])
def test_git_sees_the_programs_of_a_project(world, cli, ignored):
    if ignored:
        put(world.file.with_name(".gitignore"), ignored)
    world.promote("./release now")
    put(world.file.with_name("programs") / "frob.toml", FROB)
    if ignored:
        cli("trust", "--yes")
    assert world.sandbox.run("git", "status", "--short", "-uall").stdout == "?? .dejavu/programs/frob.toml\n"


def usages(text, *lines):
    def read():
        use(Catalogue(read_entries(text.encode(), "mine.toml")))
        return [usage_of(tuple(line.split())) for line in lines]

    return contextvars.copy_context().run(read)


COMMANDS = [
    *("rm -rf x", "rm", "sudo rm -rf x", "git push -f x", "git clean -f", "git x", "git stash drop", "npm run clean"),
    *("npm x-y", "make clean", "make x", "docker-compose down", "kubectl x -f", "python3 x", "sed -i x y", "vite"),
]
NAMES = "rm RM.exe sudo git npm make docker docker-compose kubectl python3 sed vite *"
EVERY_SUBCOMMAND = 'subcommands."x x-y clean push run stash drop compose down *"'
CLAIMS = [
    *('effect = "reads"', 'effect = "changes"', 'job = "test"', 'bare = "reads"', "reads_up_to = 9", 'same_as = "ls"'),
    *('when.reads = "-f -r -i"', 'when.checks = "-f -i"', 'when.changes = "-f"', 'when_matches.reads = "."'),
    *('dry_run = "-f -i"', 'version_flags = "x"', 'takes_value = "-rf -f -i"', 'spellings."--help" = "-f"'),
    *('wraps = "plain"', 'wraps_unless = "-rf"', 'runs = "task"', 'aliases = "rm clean"', 'returns_with = "vite"'),
    'traits = "inert only-adds reports filter sets-up framework-script"',
]


@pytest.mark.parametrize("claim", CLAIMS)
@pytest.mark.parametrize("place", ["", f"{EVERY_SUBCOMMAND}."], ids=["program", "subcommand"])
def test_no_entry_makes_a_built_in_one_safer(place, claim):
    added = usages(f'names = "{NAMES}"\n{place}{claim}', *COMMANDS)
    for own, changed in zip(usages("", *COMMANDS), added, strict=True):
        assert changed.effect in (own.effect, worst((own.effect, "changes"))), own.written
        assert (changed.words, changed.subcommand, changed.given.flags) == (own.words, own.subcommand, own.given.flags)
        assert (changed.entry.traits, changed.entry.endless) == (own.entry.traits, own.entry.endless)
        assert changed.entry.returns_with == own.entry.returns_with


@pytest.mark.parametrize(
    ("entry", "command", "other"),
    [
        ('names = "git"\nsubcommands.nuke = "destroys"', "git -C app nuke", "git status"),
        ('names = "npm"\nsubcommands.install = "destroys"', "npm i", "npm ci"),
        ('names = "npm"\nsubcommands.run.subcommands.refresh = "destroys"', "npm run refresh", "npm run test"),
        ('names = "pytest"\nwhen.destroys = "--fresh-db"', "uv run pytest --fresh-db", "pytest"),
        ('names = "manage.py"\nsubcommands.scrub = "destroys"', "python manage.py scrub", "python manage.py test"),
        ('names = "Blip.exe"\nwhen_matches.destroys = "drop all"\nwhen.destroys = "-z"', "blip -z", "blip drop"),
    ],
)
def test_an_entry_can_make_one_stricter(entry, command, other):
    stricter, same = usages(entry, command, other)
    assert (stricter.effect, stricter.entry.source) == ("destroys", "mine.toml")
    assert same.effect == usages("", other)[0].effect


def test_entries_that_name_each_other_end():
    (usage,) = usages('[[program]]\nnames = "a"\nsame_as = "b"\n[[program]]\nnames = "b"\nsame_as = "a x"', "a x")
    assert usage.effect == "unknown"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + FROB.replace("\n", "\r\n"),
        FROB.replace("watch_flags", "Watch-Flags").replace('"test"', '"Test"').replace("when.changes", "When.Changes"),
        "# Ours\n\n[[program]]\n" + FROB.replace("[sub", "[program.sub").replace('"-w --watch"', '["-w", "--watch"]'),
    ],
)
def test_a_file_as_people_save_it(saved):
    found = usages(saved, "frob", "frob wipe", "frob --rewrite-snapshots")
    assert [usage.effect for usage in found] == ["checks", "destroys", "changes"]
    assert found[0].entry.watch_flags == {"-w", "--watch"}


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ('names = "a"\njob = test', ":2: This is not TOML"),
        ('job = "test"', ":1: program: A program needs `names`"),
        ('names = "a"\n\nefect = "reads"', ":3: efect: No such field"),
        ('names = "a"\njob = "test"\nJob = "lint"', "Job: It is given twice"),
        ('names = "a"\nwhen.harmless = "-n"', ":2: when: Invalid enum value"),
        ('names = "a"\nwhen_matches.changes = "("', ":2: when_matches: missing )"),
        ('names = "a"\ncode_flag = "-e"', ":2: code_flag: It needs the groups"),
        ('names = "a"\nsubcommands."" = "reads"', ":2: subcommands: A subcommand needs a name"),
        ('names = "a"\nwaits = [{ on = "a pager", switches = [] }]', ":2: waits.switches: It is empty"),
        ('names = "a"\nskips = -1', ":2: skips: It must not be negative"),
        (
            '[[program]]\nnames = "a"\njob = "test"\n[[program]]\nnames = "b"\njob = "tset"',
            ":6: job: Invalid enum value",
        ),
        ('[program]\nnames = "a"', ":1: Each program must start with a line [[program]]"),
        pytest.param("#" * (MAX_BYTES + 1), ":1: The file is over the limit", id="large"),
    ],
)
def test_a_mistake_is_named(text, mistake):
    with pytest.raises(DejavuError, match=re.escape(mistake)):
        read_entries(text.encode(), "mine.toml")
