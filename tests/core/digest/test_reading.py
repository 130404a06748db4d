"""Which steps are recipes, and what is kept of them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._fixes import Located
from dejavu.core._project.checkout import Checkout
from dejavu.core._recipes import command_of, files_of, from_command, is_guessable, is_safe, recipe_of
from dejavu.core._secrets import holds_secret
from dejavu.core._shell import parse

ROOT = "/work/shop"

KEPT = {
    "source .venv/bin/activate && cd api && pytest -xq": "(cd api && source ../.venv/bin/activate && pytest)",
    "env TZ=UTC NO_COLOR=1 time uv run pytest --tb short -k cart": "TZ=UTC uv run pytest",
    f"PYTHONPATH={ROOT}/src python3 -m pytest -p no:randomly": "PYTHONPATH=$PWD/src python3 -m pytest -p no:randomly",
    f"{ROOT}/.venv/bin/pytest {ROOT}/tests": ".venv/bin/pytest tests",
    f"{ROOT}/gradlew :app:test": "./gradlew :app:test",
    "./tests/runtests.py --parallel 1 lookup": "./tests/runtests.py --parallel 1 <tests>",
    "python -m unittest discover -s checks -v": "python -m unittest discover -s checks",
    "npm run test:unit -- src/a.test.ts": "npm run test:unit -- <tests>",
    "npm test -- --watchAll=false -t cart": "npm test -- --watchAll=false",
    "npx jest --config jest.e2e.config.js --runInBand a": "npx jest --config jest.e2e.config.js --runInBand <tests>",
    "npx jest --detectOpenHandles src/a.test.js": "npx jest --detectOpenHandles <tests>",
    "yarn workspace web test": "yarn workspace web test",
    "uv run ruff check src/a.py": "uv run ruff check <files>",
    "uv run mypy src": "uv run mypy src",
    "make -C src -j8 clean test TEST=cart BUILD=debug": "make -C src test BUILD=debug",
    "mvn -q -B -pl core -am test -Dtest=CartTest": "mvn -pl core -am test",
    "ctest --test-dir out -R cart --output-on-failure": "ctest --test-dir out",
    "dotnet test src/Shop.sln --filter Cart": "dotnet test src/Shop.sln",
    "cargo +nightly fmt --all": "cargo +nightly fmt --all",
    'RUSTFLAGS="--cfg tokio_unstable" cargo build': 'RUSTFLAGS="--cfg tokio_unstable" cargo build',
    "nox -s tests": "nox -s tests",
    "nix develop -c cargo test -q": "nix develop -c cargo test",
    "bash -lc 'cd api && make test'": "(cd api && make test)",
    "DATABASE_URL=postgres://localhost/shop_test pytest": "DATABASE_URL=postgres://localhost/shop_test pytest",
}
REFUSED = [
    "uv run python test_scratch.py",
    "cd api && ./tidy.sh",
    "cd api && git status",
    "uv run pytest --version",
    "uv run pytest --collect-only",
    "uv run pytest --snapshot-update",
    "uv run pytest --drop-db",
    "uv run pytest -c $CONFIG",
    "uv run pytest --rootdir=$(git rev-parse --show-toplevel)",
    "uv run pytest &",
    "git ls-files | xargs uv run ruff check",
    "gcc -DFAST src/a.c",
    "cd /etc && make test",
    "cd ../other && make test",
    "cd $DIR && make test",
    "cd node_modules/left-pad && npm test",
    "cd deploy/prod && make test",
    "export PYTHONPATH=$PWD && cd api && pytest",
    "env -u TZ uv run pytest",
    "unset TZ; uv run pytest",
    'eval "$(./env.sh)" && uv run pytest',
    "TZ=UTC bash -c 'uv run pytest'",
    "API=api.example.com pytest",
    "REDIS=10.0.0.7 pytest",
    "AWS_PROFILE=dev pytest",
    "DRY_RUN=0 pytest",
    "RESET_DB=true pytest",
    "DB_NAME=customers pytest",
    "make test DB_HOST=db7",
    "docker compose exec -e STAGE=production web pytest",
    "docker compose exec web ./manage.py migrate",
    "docker --context remote compose exec web pytest",
    "pytest -m 'a`id`'",
]


def read(line, shell=""):
    script = parse(line)
    if not script.steps:
        return None
    step = script.steps[-1]
    return recipe_of(Located(script, step, step.directory, Checkout(None, ROOT), shell))


@pytest.mark.parametrize("line", KEPT)
def test_what_is_kept_of_a_step(line):
    recipe = read(line)
    assert command_of(recipe) == KEPT[line]
    assert not is_guessable(recipe)
    assert from_command(KEPT[line]) == recipe


@pytest.mark.parametrize("line", REFUSED)
def test_what_is_no_recipe(line):
    assert read(line) is None


def test_powershell_gets_its_own_syntax():
    recipe = read("cd api; $env:CGO_ENABLED='0'; go test ./...", "powershell")
    assert command_of(recipe) == 'cd api; $env:CGO_ENABLED="0"; go test ./...'
    assert is_safe(recipe)


def test_the_files_that_a_recipe_needs():
    recipe = read("cd api && source ../.venv/bin/activate && bin/test --config=ci.toml a/b.py")
    assert files_of(recipe) == ["api", ".venv/bin/activate", "api/bin/test", "api/ci.toml"]


@pytest.mark.parametrize("text", ["rm -rf x; uv run pytest", "uv run pytest; rm -rf x", "uv run pytest > x", "", "("])
def test_a_file_cannot_slip_anything_into_a_recipe(text):
    assert from_command(text) is None


_BEFORE = ["", "cd api && ", "TZ=UTC ", "export A_MODE=x; ", "nvm use 20 && ", "rm -rf out; ", "timeout 9 "]
_WORK = ["uv run pytest", "npm test --", "cargo test", "go test", "make lint", "npx eslint", "./gradlew build"]
_WORDS = ["-q", "-k cart", "--features x", "--odd", "src/a.py", "./...", "-c ci.toml", "--token Zq8vLm2Xw9Rt4"]
_WORDS += ["'a b'", "$X", ";", "|", "--", "clean"]


@given(st.lists(st.sampled_from(_BEFORE), max_size=2), st.sampled_from(_WORK), st.lists(st.sampled_from(_WORDS)))
def test_a_recipe_is_a_clean_command_that_leads_back_to_itself(before, work, words):
    if recipe := read(f"{''.join(before)}{work} {' '.join(words[:4])}"):
        command = command_of(recipe)
        assert not holds_secret(command)
        assert not any(part in command for part in ("rm ", "$X", "|", "Zq8v"))
        assert from_command(command) == recipe
