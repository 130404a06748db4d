"""The catalogue's reads are run for real, wherever they are installed."""

import shutil
import subprocess
import sys

import pytest

from dejavu.core._catalogue import HARMLESS, built_in, usage_of
from dejavu.core._catalogue.catalogue import built_in_texts
from dejavu.core._shell import parse
from tests.sandbox import Sandbox
from tests.wired import posix_only, put

pytestmark = posix_only

# Any other read is given the two files `a.txt` and `b.txt`, since a second operand is where a tool would write.
SAMPLES = """
    awk '$1 > 1 { print $1 }' a.txt; sed -n '1,2p' a.txt; sed -E 's/(a)/b/g' a.txt; sort -u -k 1 a.txt b.txt
    uniq -c a.txt; xxd a.txt; tee; find . -name '*.txt' -newer a.txt -print; grep -rno a .; tree -L 1; jq . c.json
    gzip -c a.txt; xz -c a.txt; curl -s file://$PWD/a.txt; python3 -m json.tool c.json; make -n; bash -n run.sh
    git status; git diff; git log -p; git show; git blame a.txt; git grep a; git branch -avv; git branch --list 'a*'
    git tag; git tag -l v1; git remote -v; git stash list; git config user.name; git reflog; git ls-files; git fsck
    git clean -fdn; git add -n .; git rm -n b.txt; git worktree list; git symbolic-ref HEAD; git describe --always
    npm version; npm pkg get name; node -v; hostname; env
"""
WRITERS = """
    sort -o out a.txt; sort -ro out a.txt; sort --out=out a.txt; shuf -o out a.txt; uniq a.txt out; xxd a.txt out
    iconv -f utf-8 -t utf-8 -o out a.txt; sed -i.bak s/a/b/ a.txt; sed -ni.bak p a.txt; sed -n 'w out' a.txt
    sed 's/a/b/gw out' a.txt; awk '{ print > "out" }' a.txt; awk 'BEGIN { system("touch out") }'; tee out; tree -o out
    find . -name a.txt -delete; find . -name a.txt -exec rm {} +; gzip a.txt; curl -so out file://$PWD/a.txt
    curl -s --trace out file://$PWD/a.txt; curl -s --libcurl out file://$PWD/a.txt; python3 -m json.tool c.json out
    git diff --output=out; git branch -v new; git branch -c new; git tag --sort=refname v1; git config user.name b
    git checkout a.txt; git symbolic-ref HEAD refs/heads/b; bash run.sh -n; npm pkg set a=b
"""
# These use the network, wait for a key or never end.
NOT_RUN = {"ping", "dig", "nslookup", "host", "curl", "pg_isready", "top", "yes", "man", "journalctl", "apt-cache"}
READS = sorted(name for name in built_in_texts() if built_in.entry(name).effect == "reads")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    if not shutil.which("git"):
        pytest.skip("needs git")
    sandbox = Sandbox(tmp_path_factory.mktemp("reads"))
    files = {
        "a.txt": "b\na\n",
        "b.txt": "c\n",
        "c.json": "{}",
        "run.sh": "touch out",
        "Makefile": "all:\n\ttouch out\n",
    }
    for name, text in (files | {"package.json": '{"name": "a", "version": "1.0.0"}'}).items():
        put(sandbox.project / name, text)
    sandbox.run("git", "add", ".")
    sandbox.run("git", "-c", "user.name=a", "-c", "user.email=a@a.test", "commit", "-m", "Start")
    put(sandbox.project / "a.txt", "b\na\n2\n")
    put(sandbox.project / "untracked", "")
    sandbox.env["npm_config_update_notifier"] = "false"
    return sandbox


def contents(folder):
    """`git status` refreshes the index, which is a cache."""
    paths = (path for path in folder.rglob("*") if path.name != "index" and path.parent.name != "hooks")
    return {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in paths}


def changing(sandbox, tmp_path, commands):
    """For each command that is installed, whether it changes the tree."""
    tree, found = shutil.copytree(sandbox.project, tmp_path / "tree"), {}
    before = contents(tree)
    for command in commands:
        if shutil.which(command.split()[0], path=sandbox.env["PATH"]):
            options = {"cwd": tree, "env": sandbox.env, "input": b"", "capture_output": True, "timeout": 60}
            subprocess.run(command, shell=True, check=False, **options)
            found[command] = contents(tree) != before
            if found[command]:
                shutil.rmtree(tree)
                shutil.copytree(sandbox.project, tree)
    return found


def test_reads_leave_the_tree_unchanged(original, tmp_path):
    steps = parse(SAMPLES).steps
    assert [step.source for step in steps if step.effect != "reads"] == []
    commands = [*(step.source for step in steps), *(f"{name} a.txt b.txt" for name in READS if name not in NOT_RUN)]
    found = changing(original, tmp_path, commands)
    assert len(found) > 50
    assert [command for command, changes in found.items() if changes] == []


def test_what_makes_a_read_write_is_classed_as_a_change(original, tmp_path):
    steps = parse(WRITERS).steps
    assert [step.source for step in steps if step.effect in HARMLESS] == []
    found = changing(original, tmp_path, (step.source for step in steps))
    assert len(found) > 15
    # The samples are for GNU's tools, and BSD's lack some of the flags.
    assert sys.platform != "linux" or [command for command, changes in found.items() if not changes] == []


def with_subcommands(words, entry):
    yield words, entry
    for name in (name for key in entry.subcommands for name in key.split()):
        yield from with_subcommands((*words, name.replace("*", "x")), entry.subcommand(name))


def test_each_listed_flag_that_writes_is_classed_as_a_change():
    commands = [
        (*words, *spelled)
        for name in built_in_texts()
        for words, entry in with_subcommands((name,), built_in.entry(name))
        if entry.own_effect in HARMLESS or entry.bare in HARMLESS
        for effect, flags in entry.when.items()
        if effect not in HARMLESS
        for flag in flags
        for spelled in ((flag, "out"), ("a.txt", flag, "out"), (f"{flag}=out",))
    ]
    assert len(commands) > 1000
    assert [words for words in commands if usage_of(words).effect in HARMLESS] == []
