"""With no history, a failure gets the answer that the checkout has."""

import json
import subprocess

import pytest

from tests.core.fixes.lesson import run_line
from tests.wired import put

FILES = {
    "src/shop/cart.py": "", "src/shop/tax.ts": "", "a/lib/util.py": "", "b/lib/util.py": "", "gradlew": "",
    ".venv/bin/mypy": "", ".venv/bin/python": "", ".venv/lib/python3.12/site-packages/yaml/__init__.py": "",
    ".venv/pyvenv.cfg": "version_info = 3.12.1\n", ".gitignore": ".venv\n", "engine/Cargo.toml": "",
    "package.json": "{}",
    "web/package.json": json.dumps({"scripts": {"e2e": "playwright test", "wipe": "rm -rf data"}}),
}  # fmt: skip


@pytest.fixture
def shop(world):
    for name, text in FILES.items():
        put(world.project / name, text)
    world.sandbox.run("git", "init", "-q")
    world.sandbox.run("git", "add", "src", "a", "web")
    return world


def missing(program, path):
    return f"{program}: {path}: No such file or directory"


@pytest.mark.parametrize(
    ("line", "error", "run"),
    [
        ("cat shop/cart.py", missing("cat", "shop/cart.py"), "cat src/shop/cart.py"),
        ("cat src/shop/tax.js", missing("cat", "src/shop/tax.js"), "cat src/shop/tax.ts"),
        ("cd src && cat src/shop/cart.py", missing("cat", "src/shop/cart.py"), "cd src && cat shop/cart.py"),
        ("mypy src", "bash: mypy: command not found", ".venv/bin/mypy src"),
        ("gradle test", "bash: gradle: command not found", "./gradlew test"),
        ("python3 a.py", "ModuleNotFoundError: No module named 'yaml'", ".venv/bin/python a.py"),
        ("pytest", "ModuleNotFoundError: No module named 'shop'", "PYTHONPATH=src pytest"),
        ("npm run e2e", 'npm error Missing script: "e2e"', "(cd web && npm run e2e)"),
        ("cargo test", "error: could not find `Cargo.toml` in `/shop`", "(cd engine && cargo test)"),
    ],
)
def test_the_one_answer_is_given_once(shop, line, error, run):
    assert run_line(shop.fail(line, error=error, code=2)) == run
    assert run_line(shop.fail(line, error=error, code=2)) is None


def test_several_answers_are_named_and_none_is_picked(shop):
    said = shop.fail("cat lib/util.py", error=missing("cat", "lib/util.py"))
    assert "There are `a/lib/util.py` and `b/lib/util.py`." in said.message
    assert run_line(said) is None


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("rm shop/cart.py", "rm: cannot remove 'shop/cart.py': No such file or directory"),
        ("sed -i s/a/b/ shop/cart.py", "sed: can't read shop/cart.py: No such file or directory"),
        ("cd shop && rm -rf *", "bash: cd: shop: No such file or directory"),
        ("npm run wipe", 'npm error Missing script: "wipe"'),
        ("cargo publish", "error: could not find `Cargo.toml` in `/shop`"),
        ("cat shop/nowhere.py", missing("cat", "shop/nowhere.py")),
    ],
)
def test_a_step_that_may_change_things_is_given_no_other_target(shop, line, error):
    assert shop.fail(line, error=error).action == "none"


@pytest.mark.parametrize("version", ["2", "4"])
def test_a_large_index_gives_the_same_answers(shop, version):
    empty = shop.sandbox.run("git", "hash-object", "-w", "gradlew").stdout.strip()
    entries = "".join(f"100644 {empty}\tdata/{number}/{number}-shop/my-cart.py\n" for number in range(8_000))
    subprocess.run(
        ["git", "update-index", "--index-info"], input=entries.encode(), cwd=shop.project, env=shop.sandbox.env
    )
    shop.sandbox.run("git", "update-index", "--index-version", version)
    assert (shop.project / ".git/index").stat().st_size > 600_000
    assert run_line(shop.fail("cat cart.py", error=missing("cat", "cart.py"))) == "cat src/shop/cart.py"
    assert run_line(shop.fail("ls shop", error="ls: cannot access 'shop': No such file or directory")) == "ls src/shop"
