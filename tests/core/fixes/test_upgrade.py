"""What format 1 learned stays only if it would be learned today."""

from dataclasses import replace

import pytest

from dejavu.core._model.gates import Correction

NO_PYTHON = "bash: python: command not found"


def upgraded(world, lines, error, correction):
    for session, line in zip("aab", lines * 3, strict=False):
        world.fail(line, session, error=error, code=2)
    with world.store.transaction() as database:
        (gate,) = (gate for gate in world.gates() if gate.listed)
        scope = world.keeper.context(world.call("")).place.project.id
        world.store.gates.put(scope, replace(gate, correction=correction))
        world.store.listings.mark_stale(scope)
        database.execute("INSERT INTO upgrades VALUES (1)")
    world.digest()
    assert world.entries()[0]["correction"] == world.gate(gate.key).correction.text
    return world.gate(gate.key)


@pytest.mark.parametrize(
    ("line", "error", "text", "kind"),
    [
        ("python a.py", NO_PYTHON, "Use `python3` instead of `python`.", "spelling"),
        ("pytest", "bash: pytest: command not found", "Use `uv run pytest` instead of `pytest`.", "runner"),
        ("timeout 5 a", "bash: timeout: command not found", "Leave out `timeout` and its duration.", "wrapper"),
        (
            "git log --new",
            "fatal: unrecognized argument: --new",
            "Leave out `--new`: `git log` works without it.",
            "flag",
        ),
        ("npm test", 'npm error Missing script: "test"', "Run it from the folder `web`: `cd web && ...`.", "folder"),
        ("npm run build", "sh: 1: tsc: not found", "Run `npm ci` first.", "install"),
        ("vercel deploy", "Error: previews are off", "Add `--prod` to `vercel deploy`.", None),
        ("terraform apply", "Error: locked", "Set `AWS_PROFILE=prod` for it.", None),
        ("./migrate --preview", "error: unrecognized arguments: --preview", "Leave out `--preview`: it works.", None),
        ("./deploy.sh", "error: TARGET is not set", "Run `source .env.production` first, in the same call.", None),
    ],
)
def test_a_learned_correction_is_held_against_todays_rules(world, line, error, text, kind):
    gate = upgraded(world, [line], error, Correction(text, "learned", knows_fix=True))
    assert (gate.fix and gate.fix.fix.kind) == kind
    assert (gate.correction.author, bool(gate.correction.text)) == (("learned", True) if kind else ("default", False))


@pytest.mark.parametrize("author", ["user", "agent"])
def test_what_somebody_wrote_stays(world, author):
    written = Correction("Add `--prod` to `vercel deploy`.", author, knows_fix=True)
    assert upgraded(world, ["vercel deploy"], "Error: previews are off", written).correction == written


def test_default_advice_to_drop_a_flag_of_a_command_that_changes_things_goes(world):
    default = Correction("`cleanup.sh` has no `-n` here. Leave it out, or look it up in the help.", knows_fix=True)
    assert upgraded(world, ["./cleanup.sh -n"], "cleanup.sh: invalid option -- 'n'", default).correction.text == ""
