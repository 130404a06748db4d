"""A value that may be a name or a password is stored only if something vouches for it."""

import pytest

from dejavu.core._project.vouching import Values
from dejavu.core._project.words import CheckoutWords
from dejavu.core._project.workspace import Disk
from tests.core.engine.test_passwords import files_with, live_through
from tests.wired import put

FILES = {
    "environment.yml": "name: orchard\n",
    "castor.php": "function workshop() {}\n",
    "package.json": '{"scripts": {"storybook": "true"}}',
    "bin/cli": "case $1 in reconcile) ;; esac",
    "crates/tokenizer/Cargo.toml": "",
    "compose.yaml": "POSTGRES_PASSWORD: marigold\n",
    ".env": "WORD=marigold\n",
    "secrets.json": '["marigold"]',
    "AGENTS.md": "<!-- dejavu:start -->\n- To test: `WORD=marigold make test`\n<!-- dejavu:end -->\n",
}
SIMULATORS = (
    "xcodebuild: error: Unable to find a device matching the provided destination specifier:",
    'Available destinations for the "Shop" scheme:',
    "{ platform:iOS Simulator, arch:arm64, OS:26.0, name:iPhone 17 Pro }",
)
DESTINATION = "xcodebuild build -destination 'platform=iOS Simulator,name=iPhone 17 Pro'"
IN_COMMANDS = (
    "SMTP_LOGIN=bob:{} make check",
    "WORD={} pytest",
    "APP_CONFIG={} pytest",
    "WORD=$USER:{} pytest",
    "WORD=${WORD:-{}} pytest",
    "WORD=bob/{} pytest",
    "grep -rn {} config/",
    "rg -e{} .",
    "git log -S {}",
    "git grep {}",
    "awk /{}/ a.txt",
    "sed -i s/old/{}/ a.txt",
    "pytest -k {}",
    "./open.sh {}",
    "acme {}",
    "acme sync --profile {}",
)
IN_TRACEBACKS = (
    "subprocess.CalledProcessError: Command '['mysqldump', '-uroot', '-p{}', 'shop']' returned non-zero exit status 2.",
    "Error: Command failed: mongosh -u bob -p {} shop",
    "KeyError: '{}'",
    "AssertionError: assert '{}' == 'other'",
    "ValueError: invalid literal for int() with base 10: '{}'",
    "RuntimeError: bad settings {'user': 'bob', 'word': '{}'}",
    "TypeError: Client(user='bob', phrase=b'{}') is not callable",
    "error: could not sign in as bob with {} at the vault",
    "error: bad address postgres://bob:a/{}@db/shop",
    "error: bad address postgres://bob:12/{}#x@db.example:5432/shop",
)


@pytest.fixture
def values(world):
    for name, text in FILES.items():
        put(world.project / name, text)
    checkout = CheckoutWords(Disk(None), str(world.project))
    return lambda *lines, **known: Values(checkout, *lines, **known)


@pytest.mark.parametrize(
    "command",
    [
        "TZ=UTC pytest",
        "TZ=America/New_York pytest",
        "LEDGER_DB=:memory: pytest",
        "PYTHONPATH=src pytest",
        "UV_CACHE_DIR=/tmp/uv-cache uv run pytest",
        "PATH=$HOME/.foo/bin:$PATH make test",
        "PLAYWRIGHT_HTML_OPEN=never npx playwright test",
        "QT_QPA_PLATFORM=offscreen pytest",
        "NODE_OPTIONS=--openssl-legacy-provider npm run build",
        "ruff check --output-format concise",
        "service postgresql start",
        "conda run -n orchard pytest",
        "castor workshop -- vendor/bin/phpunit",
        "pnpm storybook",
        "bin/cli reconcile",
        "cargo test -p tokenizer",
        "pip install psycopg2",
    ],
)
def test_what_a_lesson_needs_may_be_kept(values, command):
    assert values(command).may_keep(command)


def test_a_choice_that_the_tool_offered_may_be_kept(values):
    assert values(DESTINATION, output=SIMULATORS).may_keep(DESTINATION)
    assert not values(DESTINATION, output=SIMULATORS[2:]).may_keep(DESTINATION)


@pytest.mark.parametrize("place", IN_COMMANDS)
def test_a_file_for_passwords_vouches_for_nothing(values, place):
    command = place.replace("{}", "marigold")
    assert not values(command).may_keep(command)


@pytest.mark.parametrize("place", IN_COMMANDS)
@pytest.mark.parametrize("password", ["foxglove", "Marigold2024"])
def test_a_password_where_names_go(world, place, password):
    said = live_through(world, place.replace("{}", password), f"error: {password} was refused")
    assert world.gates()
    assert (password in said, files_with(world, password)) == (False, [])


@pytest.mark.parametrize("error", IN_TRACEBACKS)
def test_a_password_in_a_traceback(world, error):
    said = live_through(world, "python3 sync.py", error.replace("{}", "foxglove"))
    assert error[:8] in said
    assert ("foxglove" in said, files_with(world, "foxglove")) == (False, [])


@pytest.mark.parametrize(
    "line",
    [
        "src/db.ts(1,10): error TS2305: Module '@prisma/client' has no exported member 'PrismaClient'.",
        "AttributeError: 'Basket' object has no attribute 'grand_total'",
        "KeyError: 'DJANGO_SETTINGS_MODULE'",
        "error: unexpected argument '--since-last' found",
        "can't open file 'scripts/quinces.py': it isn't there",
        "EnvironmentNameNotFound: Could not find 'orchard'",
        "psycopg2.OperationalError: no answer from http://localhost:3000/@vite/client",
    ],
)
def test_an_error_keeps_the_names_that_explain_it(values, line):
    assert values().remove_from_output(line) == line


def test_no_fix_and_no_recipe_needs_a_value_that_nothing_vouches_for(world):
    live_through(world, "pytest", "error: SHOP_WORD is not set", ["SHOP_WORD=foxglove pytest"])
    assert files_with(world, "foxglove") == []
    put(world.project / "README.md", "Run the tests with SHOP_WORD=larkspur.")
    assert "SHOP_WORD=larkspur" in live_through(
        world, "pytest", "error: SHOP_WORD is not set", ["SHOP_WORD=larkspur pytest"]
    )
