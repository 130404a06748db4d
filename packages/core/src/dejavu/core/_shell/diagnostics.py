"""Knows the commands whose job is to report."""

import re

from dejavu.core._shell.inline import INTERPRETERS
from dejavu.core._shell.programs import FILTERS, PACKAGE_SCRIPT_RUNNERS, TASK_RUNNERS, family, program_name
from dejavu.core._shell.tables import has_option, names, options, phrases, starts_with_any

VIEWERS = FILTERS | names("""
    ag ack fd fdfind find locate which whereis type test [ [[ diff cmp comm zgrep zcat
    ls ll dir tree eza stat file du df pwd realpath readlink basename dirname md5sum sha1sum sha256sum shasum cloc
    ps pgrep pidof lsof netstat ss top free uptime uname whoami id hostname date env printenv man tasklist jobs
    curl wget http xh ping nc dig nslookup host pg_isready
    get-childitem gci get-content gc get-item get-command get-process get-service get-location get-date resolve-path
    test-path test-connection test-netconnection compare-object invoke-webrequest iwr invoke-restmethod irm
""")
CHECKERS = names("""
    pytest py.test unittest doctest nose2 nosetests tox nox jest vitest mocha ava tap karma rspec phpunit pest bats
    ctest gotestsum ginkgo invoke-pester
    ruff flake8 pylint pyflakes pycodestyle pydocstyle bandit vulture codespell eslint oxlint biome stylelint knip
    markdownlint markdownlint-cli markdownlint-cli2 yamllint shellcheck hadolint actionlint golangci-lint staticcheck
    govulncheck rubocop phpstan phpcs ktlint swiftlint clang-tidy cppcheck tflint vale typos cspell semgrep
    lint-imports invoke-scriptanalyzer
    mypy pyright basedpyright pyre ty tsc tsgo vue-tsc svelte-check py_compile compileall
    gcc g++ cc c++ clang clang++ rustc javac kotlinc swiftc cmake msbuild xcodebuild esbuild webpack rollup tsup
    sphinx-build
""")
# Each formatter, with the options that make it only check.
FORMATTERS = options({
    "black|isort|rustfmt|yapf|autopep8|stylua": "--check --check-only --diff",
    "clang-format": "--dry-run -n",
})  # fmt: skip
# These print their result unless told to write.
_PRINTING_FORMATTERS = names("prettier gofmt gofumpt goimports shfmt")
_SUBCOMMANDS = phrases("""
    git: status diff log show grep blame shortlog describe reflog rev-parse rev-list ls-files ls-tree ls-remote
    git: cat-file merge-base merge-tree check-ignore check-attr show-ref for-each-ref name-rev diff-tree diff-index
    git: range-diff cherry fsck count-objects verify-commit help version
    git stash: list show
    git remote: show get-url
    git worktree: list
    git submodule: status
    gh|glab: status search
    go: vet list version env doc run
    cargo: clippy nextest tree metadata doc audit deny search
    npm|pnpm|yarn|bun: t ls list view info show outdated why explain audit whoami
    pip|pipx|poetry|conda|mamba|gem|bundle|composer|brew|apt|mise|nvm|pyenv|asdf: list ls show info search freeze
    pip|pipx|poetry|conda|mamba|gem|bundle|composer|brew|apt|mise|nvm|pyenv|asdf: outdated doctor which where current
    uv: tree
    uv pip: list show freeze tree
    docker|podman|docker-compose: ps images logs inspect info version stats top port
    kubectl|oc|helm: get describe logs top version explain wait list template diff
    systemctl|launchctl: is-active is-enabled is-failed list list-units show
    terraform|tofu: plan show output
    flutter|dart: analyze
    pre-commit: run
    mvn|mvnw|gradle|gradlew: package assemble
""")
# A last word that makes any known program's subcommand a report: `gh pr view`, `docker compose ps`.
_REPORTING_VERBS = re.compile(r"status|view|list|ls|ps|logs|checks|diff|watch|inspect|get|(?:describe|list|get)-.*")
# These list when given nothing to act on, or one of these options.
_GIT_LISTINGS = options({
    "branch|tag": "-l --list --show-current --contains --merged --no-merged --points-at -a -r -v -vv",
    "config": "-l --list --get --get-all --get-regexp",
    "remote": "-v",
})  # fmt: skip
_GH_API_WRITES = names("-X --method -f -F --field --raw-field --input")
_CHECK_OPTIONS = names("--check --dry-run --version --help --verify-no-changes")
_TASK_PART = re.compile(r"[A-Z]?[a-z\d]+")
_REPORTING_TASKS = names("""
    test tests unittest runtests pytest vitest jest spec e2e coverage cov bench lint linter eslint clippy vet check
    checks typecheck types tsc mypy verify validate build compile status
""")
_ACTING_TASKS = names("deploy publish release push upload install migrate seed clean reset setup start serve create")
_TEST_SCRIPT = re.compile(r"(?:run[_-]?)?(?:tests?|doctest|lint)(?:\.\w+)?|test_[\w.-]+|[\w.-]+[_.](?:test|spec)\.\w+")


def is_diagnostic(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    if tool in VIEWERS or tool in CHECKERS or tool in _PRINTING_FORMATTERS or only_checks(tool, arguments):
        return True
    if tool in PACKAGE_SCRIPT_RUNNERS and subcommand and family(subcommand[-1]) in CHECKERS:
        return True
    if tool in TASK_RUNNERS:
        return _tasks_report(subcommand, arguments)
    if subcommand:
        return _subcommand_reports(tool, subcommand, arguments)
    if tool in INTERPRETERS and arguments:
        script = next((word for word in arguments if not word.startswith("-")), "")
        return "--test" in arguments or arguments == ("-V",) or _runs_tests(program_name(script), arguments[1:])
    return bool(_TEST_SCRIPT.fullmatch(tool))


def only_checks(tool: str, arguments: tuple[str, ...]) -> bool:
    return not _CHECK_OPTIONS.isdisjoint(arguments) or not FORMATTERS.get(tool, frozenset()).isdisjoint(arguments)


def task_parts(name: str) -> set[str]:
    """`{"test", "ci"}` for `test:ci`, `test-ci` and `testCi`."""
    return {part.lower() for part in _TASK_PART.findall(name)}


def _task_reports(name: str) -> bool:
    parts = task_parts(name)
    return not parts.isdisjoint(_REPORTING_TASKS) and parts.isdisjoint(_ACTING_TASKS)


def _tasks_report(subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    """A bare `make` builds, and `clean` before a build is part of it."""
    if not subcommand:
        return True
    later = arguments[arguments.index(subcommand[-1]) :]
    tasks = [word for word in later if word != "clean" and not word.startswith("-")]
    if not tasks or not _ACTING_TASKS.isdisjoint(tasks):
        return False
    return tasks[0] in ("all", "package", "assemble") or _task_reports(tasks[0])


def _subcommand_reports(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    if starts_with_any((tool, *subcommand), _SUBCOMMANDS):
        return True
    if tool == "git":
        rest = arguments[arguments.index(subcommand[0]) + 1 :]
        listing = _GIT_LISTINGS.get(subcommand[0])
        reads_setting = subcommand[0] == "config" and len(rest) == 1
        return listing is not None and (not rest or reads_setting or has_option(rest, listing))
    if (tool, *subcommand) == ("gh", "api"):
        return "GET" in arguments or not has_option(arguments, _GH_API_WRITES)
    return bool(_REPORTING_VERBS.fullmatch(subcommand[-1]) or _TEST_SCRIPT.fullmatch(tool)) or _task_reports(
        subcommand[-1]
    )


def _runs_tests(script: str, arguments: tuple[str, ...]) -> bool:
    return bool(_TEST_SCRIPT.fullmatch(script)) or (script == "manage.py" and arguments[:1] in (("test",), ("check",)))
