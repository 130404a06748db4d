"""Write this folder's fixture: all that one user of release e5a7390 can have on disk.

    PYTHON_WITH_E5A7390 -m tests.formats.whole_2.write

It imports that release's private modules to check that every table, phase, author and field of a gate or a recipe is in
use, so no later release can run it.
"""

import json
from dataclasses import replace
from pathlib import Path

from dejavu.core import Outcome
from dejavu.core._model import gates as model
from dejavu.core._store import recipes, records
from tests.formats.story import STORY
from tests.formats.writing import unused_fields, unused_values, write_fixture

SESSIONS = ("one", "two", "three")
PASSED = "3 passed in 0.1s"
ONLY_FROM_FORMAT_1 = {"upgrades", "expired", "trusted", "correction.foreign"}
"""A store has these only if the first release began it, so `whole_1` covers them."""
REPORTS = {"gates": "gates --all", "recipes": "recipes --all", "rules": "rule list"}


def entry_for(line):
    entry = {"key": model.fingerprint("command", "bash", line), "kind": "command", "tool": "bash", "pattern": line}
    return entry | {"status": "blocking", "correction": "The bot does that."}


def learn_fixes(user):
    user.cwd = user.shop
    for session in SESSIONS:
        user.fail("ruff check", session, "bash: ruff: command not found", 127)
        user.succeed("uv run ruff check", session, output="All checks passed!")
        user.fail("npm run lint", session, 'npm error Missing script: "lint"', 1)
        user.succeed("cd web && npm run lint", session)
        user.fail("git clone https://example.com/a", session, "fatal: Could not resolve host: example.com", 128)
        user.fail("grep -r a . --include=*.py", session, "(eval):1: no matches found: --include=*.py", 1)
        user.succeed("grep -r a . --include='*.py'", session)
        user.engine.after(
            replace(user.call("vitest", session), shell="powershell"),
            Outcome("failure", "vitest: command not found", 127),
        )
        user.engine.after(replace(user.call("npx vitest", session), shell="powershell"), Outcome("success", "", 0))
        find = replace(user.call("wiki/find", session, "mcp"), arguments={"text": "a"})
        user.engine.after(find, Outcome("failure", "Unknown parameter 'text'. Did you mean 'query'?"))
        user.engine.after(replace(find, id=f"{find.id}-again", arguments={"query": "a"}), Outcome("success"))
        user.fail("https://docs.example.com/guide", session, "HTTP 403", None, "fetch")
    user.dejavu("autofix", "on")
    for line, ending in (("ruff check src", "success"), ("grep -r b . --include=*.md", "aborted")):
        call = user.call(line, "autofixed")
        command = user.engine.before(call, rewrite=True).command
        user.engine.after(replace(call, subject=command or line), Outcome(ending))
    user.engine.session_started("briefed", str(user.cwd))


def recipe_key(user, word):
    return next(
        each["key"] for each in json.loads(user.dejavu("recipes", "--all", "--json")) if word in each["command"]
    )


def learn_recipes(user):
    user.cwd = user.blog
    (user.blog / "api").mkdir()
    (user.blog / "api/README").touch()
    for session in SESSIONS:
        user.succeed("cd api && source .venv/bin/activate && PYTHONPATH=src pytest -q", session, output=PASSED)
        for line in ("go vet ./...", "mypy --strict", "cargo build", "make lint", "ruff format"):
            user.succeed(line, session)
        user.engine.after(replace(user.call("dotnet build", session), shell="powershell"), Outcome("success", "", 0))
    for session in ("four", "five"):
        user.fail("make lint", session, "make: *** No rule to make target 'lint'.  Stop.", 2)
    user.dejavu("correct", recipe_key(user, "mypy"), "Run it before each commit.", "--user")
    user.dejavu("disable", recipe_key(user, "cargo"))
    user.dejavu("enforce", recipe_key(user, "go vet"))


def write_rules(user):
    user.cwd = user.shop
    user.dejavu("rule", "add", "npm install", "--use", "pnpm add", "--unless=-g", "--say", "This project uses pnpm.")
    user.dejavu("rule", "add", "--path", "src/generated/**", "--say", "Change the schema.")
    user.dejavu("rule", "add", "git push --force", "--global", "--note", "--say", "Ask first.")
    user.attempt("npm install zod", "ruled")
    user.attempt("npm install zod # dejavu:proceed", "ruled")


def trust_a_teammate(user):
    """One rule and one gate that were accepted, and then one of each that came later."""
    user.cwd = user.blog
    (user.blog / ".dejavu").mkdir(exist_ok=True)
    (rules := user.blog / ".dejavu/rules.toml").write_text('[[rule]]\nwhen = "yarn add"\nuse = "pnpm add"\n')
    user.dejavu("share")
    file = user.blog / ".dejavu/gates.json"

    def pull(line):
        document = json.loads(file.read_bytes())
        document["gates"].append(entry_for(line))
        file.write_text(json.dumps(document, indent=2))

    pull("./publish post")
    user.dejavu("trust", "--yes")
    pull("./publish draft")
    rules.write_text(rules.read_text() + '\n[[rule]]\nwhen = "bun add"\nuse = "pnpm add"\n')
    user.attempt("./publish post", "trusting")


def find_unused(database):
    fields = unused_fields(database, "gates", records._Gate) | unused_fields(database, "recipes", recipes._Record)
    return (fields | unused_values(database, model.Phase, model.AUTHORS)) - ONLY_FROM_FORMAT_1


if __name__ == "__main__":
    *first, last = STORY
    story = (*first, learn_fixes, learn_recipes, write_rules, trust_a_teammate, last)
    write_fixture(Path(__file__).parent, story, REPORTS, find_unused)
