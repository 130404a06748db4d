"""Finds a command's program and subcommand, and knows the programs that only prepare, print or filter."""

import re
from collections.abc import Sequence

from dejavu.core._shell.tables import names, options, phrases

CHANGES_DIRECTORY = names("cd pushd popd chdir set-location push-location pop-location sl")
SETUP = CHANGES_DIRECTORY | names("""
    export unset set source . alias unalias declare typeset local readonly shopt setopt unsetopt ulimit umask trap
    hash rehash activate deactivate import-module set-variable set-strictmode chcp
""")
_PRINTERS = names("echo printf print write-host write-output :")
# With output sent to a file, writing it is all that these do.
WRITERS = _PRINTERS | {"cat"}
INERT = _PRINTERS | names("true sleep start-sleep wait exit return break continue shift read yes clear cls disown")
FILTERS = names("""
    head tail grep egrep fgrep rg sed awk gawk cut tr sort uniq wc tee cat less more column jq yq nl fold fmt paste
    rev tac xxd od hexdump strings base64 bat json.tool findstr ts xcpretty xcbeautify
    select-object select-string where-object foreach-object sort-object measure-object group-object tee-object
    format-table format-list out-string out-null out-host out-file convertfrom-json convertto-json
    select sls where foreach measure ft fl % ?
""")
UTILITIES = names("""
    ls dir cp mv rm rmdir mkdir touch chmod chown ln install patch tar zip unzip gzip gunzip rsync scp ssh kill pkill
    killall open code eval truncate dd curl wget find fd diff cmp stat file du df tree which type man test command
""")
PACKAGE_SCRIPT_RUNNERS = names("npm pnpm yarn bun")
TASK_RUNNERS = names("make gmake just task rake gradle gradlew mvn mvnw sbt ninja invoke poe turbo nx")
# What these do depends on the project that they run in.
PROJECT_TOOLS = PACKAGE_SCRIPT_RUNNERS.union(TASK_RUNNERS) | names("""
    git gh glab npx pnpx bunx deno cmake bazel cargo go pip poetry uv pipenv pdm hatch pixi tox nox mise bundle composer
    dotnet swift mix docker docker-compose podman terraform tofu pre-commit
""")

# The options that take a value and may come before the subcommand, for each program known to have subcommands.
_OPTIONS = options({
    "git": "-C -c --git-dir --work-tree",
    "gh|glab": "-R --repo",
    "npm": "-w --workspace --prefix --registry --loglevel",
    "pnpm": "-F --filter -C --dir --reporter",
    "yarn|bun": "--cwd --filter -F",
    "make|gmake|ninja": "-C -f --directory --file",
    "just|task": "-f --justfile -d --dir -t",
    "gradle|gradlew": "-p -x --project-dir --tests",
    "mvn|mvnw": "-f -pl -P -s -T",
    "turbo|nx": "--filter -F -t",
    "docker|podman|docker-compose": "-f --file -p --project-name --context -H --profile --env-file",
    "kubectl|helm|oc": "-n --namespace --context --kubeconfig",
    "aws|gcloud|az": "--profile --region --project --endpoint-url --output",
    "cargo": "--manifest-path --config -Z --color",
    "go|mise|poetry|uv": "-C --cd --directory --project",
    "apt|apt-get|dnf|yum|apk|brew|choco|winget|scoop|snap|zypper": "-o",
    "pip|pipx|pipenv|pdm|hatch|pixi|conda|mamba|micromamba|gem|bundle|composer|deno|dotnet|swift|mix|rustup": "",
    "flutter|dart|bazel|terraform|tofu|systemctl|launchctl|nvm|pyenv|asdf|corepack|rake|sbt|invoke|poe": "",
    "ruff|biome|golangci-lint|pre-commit|prisma|playwright|vitest|vite|next|manage.py|django-admin|rails": "",
})  # fmt: skip
_GROUPS = phrases("""
    git: stash remote worktree submodule bisect notes lfs sparse-checkout
    npm|pnpm|yarn|bun|mise|turbo|nx|composer|pdm|hatch|pixi: run run-script
    npm|pnpm|yarn|bun|mise|pip|conda: config cache pm tasks env
    deno: task
    docker|podman: compose image container volume network buildx system
    kubectl: config rollout
    go: mod tool work
    cargo: nextest insta
    uv: pip tool python
    brew: services
    dotnet: tool
    flutter|dart: pub
""")
_ALWAYS_GROUPED = names("gh glab aws gcloud az")
_NAME = re.compile(r":?[A-Za-z][\w:-]*+")
PLAIN_NAME = re.compile(r"[a-z]++(?:-[a-z]++)*+")
_EXECUTABLE = re.compile(r"(?i)\.(?:exe|cmd|bat)\Z")
_VERSION = re.compile(r"(?:(?<=python)|(?<=pypy)|(?<=pip)|(?<=php))[\d.]++\Z|(?<=\w)@[\w.^~-]++\Z")


def program_name(word: str) -> str:
    if word.isalnum():
        return word
    return _EXECUTABLE.sub("", word.replace("\\", "/").rpartition("/")[2]) or word


def family(program: str) -> str:
    """The name that the tables use: `python` for `Python3.12`."""
    return (program if program.isalpha() else _VERSION.sub("", program)).lower()


def has_subcommands(tool: str) -> bool:
    return tool in _OPTIONS


def known_subcommand(tool: str, arguments: Sequence[str]) -> tuple[str, ...]:
    found: list[str] = []
    words = iter(arguments)
    for word in words:
        if word in _OPTIONS[tool] or (tool, word) == ("yarn", "workspace"):
            next(words, None)
        elif word.startswith(("-", "+")) or "=" in word or (tool in TASK_RUNNERS and word.isdigit()):
            if found and tool == "git":
                break
        elif not _NAME.fullmatch(word):
            break
        else:
            found.append(word)
            grouped = (tool, word) in _GROUPS or (tool in _ALWAYS_GROUPED and word != "api")
            if len(found) == 2 or not grouped:
                break
    return tuple(found)


def likely_subcommand(arguments: Sequence[str]) -> tuple[str, ...]:
    """For a program that we do not know: a plain word straight after it."""
    return (arguments[0],) if arguments and PLAIN_NAME.fullmatch(arguments[0]) else ()
