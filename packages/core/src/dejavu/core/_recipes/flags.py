"""What is known about the flags of checks: which belong to one run, take a value, or are safe to teach."""

from typing import Literal, NamedTuple

from dejavu.core._shell import known
from dejavu.core._shell.tables import names, options

# They choose how much is printed, or which tests one run takes.
_ONE_RUN_SWITCHES = names("""
    -q -qq -v -vv -vvv -s -x -xq -xv -xs -sv -vs -xvs -svx -vvs -ra -rA -rf -rs -rx -rfE --quiet --verbose --silent
    --nocapture --no-capture --show-output --no-header --no-summary --color --colors --no-color --no-colors --pretty
    --no-pretty --json -json --disable-warnings --showlocals --no-progress --nologo --stacktrace --info --debug --trace
    --lf --ff --last-failed --sw --exitfirst --failfast -failfast --fail-fast --no-fail-fast --bail --exact --continue
    --coverage --no-coverage --cov --no-cov -cover --force --no-cache --rerun-tasks --output-on-failure --statistics
    --lib --bins --doc --show-error-codes --no-error-summary --passWithNoTests -ntp --batch-mode
""")
_ONE_RUN_VALUES = names("""
    -k -t -g -o -j -run -skip -bench -count -timeout -coverprofile -Dtest -Dit.test --tb --grep --testNamePattern
    --test-name-pattern --testPathPattern --testPathPatterns --tests --filter --example --seed --deselect --maxfail
    --durations --timeout --testTimeout --reporter --reporters --format --output-format --message-format --console
    --verbosity --loglevel --log-level --log-cli-level --logger --cov-report --junitxml --output --outfile --jobs
    --max-diagnostics -only-testing
""")
_ONE_RUN_SWITCHES_OF = options({
    "mvn|mvnw": "-B -e -X",
    "make|gmake": "-k -B",
    "gradle|gradlew": "-i",
    "pytest": "-l",
})  # fmt: skip
_ONE_RUN_VALUES_OF = options({
    "gradle|gradlew": "--tests",
    "pnpm": "--reporter",
    "npm": "--loglevel",
    "cargo": "--color --test --bin",
    "pytest": "-W -r --color",
    "ruff": "--select",
    "rspec": "-e -f",
    "ctest": "-R",
    "dotnet": "-v -l",
    "python": "-v",
})  # fmt: skip

_VALUES = names("""
    -c -p -m -n -f -tags --config --project --features --target --settings --rootdir --profile --preset --test-dir
    --build --configuration --manifest-path --ext --require --import --env-file --package --tags --config-file --rcfile
    --import-mode --ds --dist --pool --maxWorkers --workers --test-threads --env --environment --root --dir --loader
    --framework --config-path --python-version --flavor -mod -ldflags -parallel -scheme -destination -workspace -project
    -sdk -configuration
""")
_VALUES_OF = options({
    "nox": "-s -t",
    "tox": "-e",
    "unittest": "-s -t",
    "cmake": "-B -S -G",
    "pytest": "-o",
    "cargo": "-D -W -F",
    "mvn|mvnw": "-pl -P -T -s",
    "mocha": "-r",
    "ctest": "-C",
    "node": "--test-reporter",
})  # fmt: skip
# Any agent would think of these, so they are kept and yet are no reason to speak.
USUAL_SWITCHES = names("""
    --noEmit --check --diff --write --fix -w -l --all --all-targets --all-features --workspace --release -race --run
    --test --all-files --strict -b --locked --no-restore --no-build
""")
USUAL_VALUES = options({"cargo": "-D -W -p --package", "eslint": "--max-warnings --ext", "cmake": "--build -B -S"})
_SWITCHES = USUAL_SWITCHES | names("""
    --runInBand --forceExit --no-watch --ci --keepdb --noinput --no-input --reuse-db --no-migrations --nomigrations
    --offline --frozen --no-default-features --no-daemon --ignored --include-ignored --concurrent -am --rm --exit
    --doctest-modules --experimental-vm-modules --experimental-strip-types --recursive --headless --detectOpenHandles
    --no-threads --no-file-parallelism --forked --explicit-package-bases --namespace-packages -trimpath
""")
# These may or may not be given a value.
_SAFE_EITHER_WAY = names("--watch --watchAll --parallel")
# A build's own settings, whose names nobody can list.
_SAFE_PREFIXES = ("-DCMAKE_", "-Dspring.profiles.", "-Dwarnings")


class Flag(NamedTuple):
    matters: bool
    takes_value: Literal["yes", "no", "unknown"]


def is_safe_to_teach(tool: str, name: str) -> bool:
    """A flag that is not known may be what made a check pass: by skipping a part, or by accepting what it found."""
    own = (_VALUES_OF, USUAL_VALUES, known.SUBCOMMAND_OPTIONS)
    is_general = name in _VALUES or name in _SWITCHES or name in _SAFE_EITHER_WAY or name.startswith(_SAFE_PREFIXES)
    return is_general or any(name in table.get(tool, ()) for table in own)


def flag_of(tool: str, name: str) -> Flag:
    """What a program's own table says comes first: `-s` silences `make`, and names a session for `nox`."""
    if name in _ONE_RUN_SWITCHES_OF.get(tool, ()):
        return Flag(False, "no")
    if name in _ONE_RUN_VALUES_OF.get(tool, ()):
        return Flag(False, "yes")
    if name in _VALUES_OF.get(tool, ()) or name in known.SUBCOMMAND_OPTIONS.get(tool, ()):
        return Flag(True, "yes")
    if name in _ONE_RUN_VALUES:
        return Flag(False, "yes")
    if name in _ONE_RUN_SWITCHES or name.startswith(("-j", "-only-testing:")):
        return Flag(False, "no")
    if name in _VALUES:
        return Flag(True, "yes")
    return Flag(True, "no" if name in _SWITCHES or name.startswith("--no-") else "unknown")
