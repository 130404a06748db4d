"""Knows the commands whose job is to report."""

import re

from dejavu.core._shell.inline import INTERPRETERS
from dejavu.core._shell.programs import FILTERS, TASK_RUNNERS, program_name
from dejavu.core._shell.tables import has_option, names, options, phrases, starts_with_any

VIEWERS = FILTERS | names("""
    ag ack ast-grep fd fdfind find locate which whereis type command test [ [[ diff cmp comm zgrep zcat
    ls ll dir tree eza stat file du df pwd realpath readlink basename dirname md5 md5sum sha1sum sha256sum shasum cloc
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
    lint-imports commitlint invoke-scriptanalyzer
    mypy pyright basedpyright pyre ty tsc tsgo vue-tsc svelte-check py_compile compileall
    gcc g++ cc c++ clang clang++ rustc javac kotlinc swiftc cmake msbuild xcodebuild esbuild webpack rollup tsup
    sphinx-build sphinx sphinx.cmd.build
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
    git: range-diff cherry fsck count-objects verify-commit verify-pack check-ref-format help version
    git stash: list show
    git remote: show get-url
    git worktree: list
    git submodule: status
    gh|glab: status search
    make|gmake: all html docs
    go: vet env doc
    go mod: why graph verify
    go tool: cover
    cargo: clippy nextest tree metadata doc audit deny pkgid
    npm|pnpm|yarn|bun: t outdated why audit whoami
    pip|poetry|gem|bundle|composer|brew|mise|nvm|pyenv|asdf: freeze outdated which where current ls-remote
    uv: tree
    uv pip: freeze tree
    docker|podman|docker-compose: images stats top port
    kubectl|oc|helm: top wait template
    systemctl|launchctl: is-active is-enabled is-failed
    terraform|tofu: plan output
    flutter|dart: analyze
    pre-commit: run
    mvn|mvnw|gradle|gradlew: package
""")
# A last word that makes any program's subcommand a report: `gh pr view`, `docker compose ps`.
_REPORTING_VERBS = re.compile(
    r"view|show|info|ls|ps|logs|diff|watch|inspect|explain|search|doctor|help|version|(?:describe|list|get)(?:-.*)?"
)
# These run a command somewhere else, after options too many to know.
_RUNS_ELSEWHERE = phrases("""
    docker|podman|docker-compose|kubectl: run exec
    docker|podman compose: run exec
""")
# These list when given nothing to act on, or one of these options.
_GIT_LISTINGS = options({
    "branch": "-l --list --show-current --contains --merged --no-merged -a -r -v -vv",
    "tag": "-l --list --contains --points-at --sort",
    "config": "-l --list --get --get-all --get-regexp",
    "remote": "-v",
})  # fmt: skip
_GH_API_WRITES = names("-X --method -f -F --field --raw-field --input")
_CHECK_OPTIONS = names("--check --dry-run --version --help --verify-no-changes")
_TASK_PART = re.compile(r"[A-Z]?[a-z\d]+")
_REPORTING_TASKS = names("""
    test tests unittest runtests pytest vitest jest spec e2e coverage cov bench lint linter eslint clippy vet check
    checks typecheck types tsc mypy verify validate build compile assemble status quality qa ci
""")
_SHIPPING_TASKS = names("deploy publish push upload")
_ACTING_TASKS = _SHIPPING_TASKS | names("release install migrate seed clean reset setup start serve create")
_TEST_SCRIPT = re.compile(
    r"(?:run[_-]?)?(?:tests?|doctest|lint)(?:\.\w++)?"  # a runner
    r"|(?:test[_-][\w.-]+|[\w.-]+[_.-](?:tests?|spec))\.(?:py|rb|[cm]?[jt]s)"  # a file of tests
)


def is_diagnostic(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    if tool in VIEWERS or tool in CHECKERS or tool in _PRINTING_FORMATTERS or only_checks(tool, arguments):
        return True
    if tool in TASK_RUNNERS:
        return _tasks_report(tool, subcommand, arguments)
    if tool in INTERPRETERS and not subcommand:
        return _script_reports(arguments)
    return bool(_TEST_SCRIPT.fullmatch(tool) or (subcommand and _subcommand_reports(tool, subcommand, arguments)))


def only_checks(tool: str, arguments: tuple[str, ...]) -> bool:
    return not _CHECK_OPTIONS.isdisjoint(arguments) or not FORMATTERS.get(tool, frozenset()).isdisjoint(arguments)


def task_parts(name: str) -> list[str]:
    """`["test", "ci"]` for `test:ci`, `test-ci` and `testCi`."""
    return [part.lower() for part in _TASK_PART.findall(name)]


def _task_reports(name: str) -> bool:
    parts = task_parts(name)
    return (
        not _REPORTING_TASKS.isdisjoint(parts) and _SHIPPING_TASKS.isdisjoint(parts) and parts[0] not in _ACTING_TASKS
    )


def _tasks_report(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    """A bare `make` builds, and `clean` before a build is part of it."""
    if not subcommand:
        return True
    later = arguments[arguments.index(subcommand[-1]) :]
    tasks = [word for word in later if word != "clean" and not word.startswith("-")]
    if not tasks or not _ACTING_TASKS.isdisjoint(tasks):
        return False
    return (tool, tasks[0]) in _SUBCOMMANDS or _task_reports(tasks[0])


def _subcommand_reports(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    phrase = (tool, *subcommand)
    if starts_with_any(phrase, _SUBCOMMANDS):
        return True
    if tool == "git":
        return _git_lists(subcommand[0], arguments[arguments.index(subcommand[0]) + 1 :])
    if phrase == ("gh", "api"):
        return "GET" in arguments or not has_option(arguments, _GH_API_WRITES)
    if phrase in _RUNS_ELSEWHERE:
        return not CHECKERS.isdisjoint(arguments)
    action = subcommand[-1]
    return action in CHECKERS or bool(_REPORTING_VERBS.fullmatch(action)) or _task_reports(action)


def _git_lists(subcommand: str, arguments: tuple[str, ...]) -> bool:
    if subcommand not in _GIT_LISTINGS:
        return False
    reads_setting = subcommand == "config" and len(arguments) == 1
    return not arguments or reads_setting or has_option(arguments, _GIT_LISTINGS[subcommand])


def _script_reports(arguments: tuple[str, ...]) -> bool:
    """For an interpreter."""
    if "--test" in arguments or arguments in (("-V",), ("-v",)):
        return True
    path, action, *_ = [*(word for word in arguments if not word.startswith("-")), "", ""]
    script = program_name(path)
    return bool(_TEST_SCRIPT.fullmatch(script)) or (script == "manage.py" and action in ("test", "check"))
