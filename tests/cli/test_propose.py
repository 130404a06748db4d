"""The rules are run by the real ast-grep."""

import json

SCRIPT = """\
python build.py
python3 build.py
echo python  # python
out=$(FOO=1 python -V)
git log --since-last -n 1
git log -n 1 --since-last=yes
git diff --since-last
git log -- --since-last
git log "fix --since-last"
git psuh origin
git commit -m psuh
"""


def learn(world):
    for session, script in zip("aab", ("a.py", "b.py", "c.py"), strict=True):
        world.fail(f"python {script}", session, error="bash: python: command not found", code=127)
        world.succeed(f"python3 {script}", session)
    world.promote("git log --since-last", error="fatal: unrecognized argument: --since-last", code=128)
    world.promote("git psuh", error="git: 'psuh' is not a git command. See 'git --help'.")
    world.promote("ship prod")
    (world.project / "ci.sh").write_text(SCRIPT)


def scan(world, *words):
    return world.sandbox.run(world.sandbox.scripts / "ast-grep", "scan", *words, check=False)


def test_the_rules_find_the_mistakes_and_nothing_else(world):
    learn(world)
    done = scan(world, "--inline-rules", world.sandbox.dejavu("propose").stdout, "--json")
    found = sorted((hit["range"]["start"]["line"] + 1, hit["text"]) for hit in json.loads(done.stdout))
    assert found == [(1, "python"), (4, "python"), (5, "--since-last"), (6, "--since-last=yes"), (10, "psuh")]
    assert done.returncode == 1


def test_the_learned_fix_is_applied(world, cli):
    learn(world)
    cli("propose", "--write", "rules")
    (rule,) = (world.project / "rules").glob("*missing-program*")
    scan(world, "--rule", rule, "--update-all")
    fixed = SCRIPT.replace("python build", "python3 build").replace("python -V", "python3 -V")
    assert (world.project / "ci.sh").read_text() == fixed


def test_a_correction_stays_text_and_an_edited_rule_is_kept(world, cli):
    learn(world)
    text = 'Set $PATH: "x"\'s #1 --- é'
    key = next(gate.key for gate in world.gates() if gate.pattern.kind == "missing-program")
    cli("correct", key, text)
    cli("propose", "--write", "rules")
    (rule,) = (world.project / "rules").glob("*missing-program*")
    assert json.loads(scan(world, "--rule", rule, "--json").stdout)[0]["note"] == text
    rule.write_text("mine")
    cli("propose", "--write", "rules")
    assert rule.read_text() == "mine"


def test_a_disabled_gate_makes_no_rule(world, cli):
    learn(world)
    for gate in cli.json("gates"):
        cli("disable", gate["key"])
    assert cli.json("propose") == []
