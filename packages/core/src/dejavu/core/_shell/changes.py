"""Knows the commands whose purpose is to alter files or installed software."""

import re

from dejavu.core._shell.diagnostics import FORMATTERS, VIEWERS, only_checks, task_parts
from dejavu.core._shell.model import Change
from dejavu.core._shell.programs import PACKAGE_SCRIPT_RUNNERS, TASK_RUNNERS
from dejavu.core._shell.tables import has_option, names, options, phrases, starts_with_any

_INSTALLERS = names("install-module install-package ensurepip venv virtualenv easy_install")
_INSTALLS = phrases("""
    npm|pnpm|yarn|bun|deno: install i ci add update up upgrade remove rm uninstall link rebuild dedupe
    pip|pipx|pipenv|poetry|pdm|uv|pixi: install add sync update upgrade remove uninstall inject lock venv
    uv pip: install sync uninstall
    uv tool: install upgrade
    uv python: install
    conda|mamba|micromamba: install create update remove env
    apt|apt-get|dnf|yum|apk|zypper|brew|choco|winget|scoop|snap: install add reinstall update upgrade remove link
    gem|bundle|composer: install add require update
    cargo|rustup: install binstall add update fetch component target toolchain default
    go: install get
    go mod: tidy download vendor
    dotnet: restore add tool
    flutter|dart: pub
    mix: deps.get
    mise|asdf|nvm|pyenv|corepack|playwright|pre-commit: install use enable prepare upgrade
    terraform|tofu: init
""")
_WRITES_EVERY_OPERAND = names("tee touch tee-object")
_WRITES_LAST_OPERAND = names("cp mv ln install copy move copy-item move-item")
_WRITES_FIRST_OPERAND = names("set-content add-content out-file new-item")
_EDITORS = names("""
    rm rmdir mkdir chmod chown chgrp patch apply_patch truncate dd unzip gunzip rsync del rd md ren xcopy robocopy
    remove-item rename-item expand-archive protoc sqlc mockgen
""").union(_WRITES_EVERY_OPERAND, _WRITES_LAST_OPERAND, _WRITES_FIRST_OPERAND, FORMATTERS)
_EDITS = phrases("""
    git: add am apply checkout cherry-pick clean clone commit config fetch init merge mv pull rebase reset restore
    git: revert rm stash submodule switch worktree remote branch tag
    gh pr: checkout
    gh repo: clone
    gh auth: login switch refresh
    go mod: init edit
    mise: trust
    docker|podman|npm|az|gcloud|vercel|heroku: login
    aws sso: login
    gcloud auth: login
    docker|podman|docker-compose|systemctl: up start restart
    docker|podman compose: up start restart
    brew services: start restart
""")
_EDITING_OPTIONS = options({
    "gofmt|gofumpt|goimports|shfmt|prettier": "-w",
    "find": "-delete",
    "yq": "-i --inplace",
    "curl": "-O --remote-name",
    "rubocop": "-a -A --autocorrect",
})  # fmt: skip
_FIX_OPTIONS = names("--fix --write --apply --in-place")
_IN_PLACE = re.compile(r"-[Enprlaw\d]*i|--in-place")
_EDITING_TASKS = names("fmt format fix generate gen codegen migrate render")


def change_of(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> Change | None:
    if only_checks(tool, arguments) or (tool == "tee" and all(map(is_log, files_written(tool, arguments)))):
        return None
    phrase = (tool, *subcommand)
    if tool in _INSTALLERS or starts_with_any(phrase, _INSTALLS) or (phrase == ("yarn",) and not arguments):
        return "install"
    if (tool in TASK_RUNNERS or tool in PACKAGE_SCRIPT_RUNNERS) and subcommand[-1:] == ("install",):
        return "install"
    if tool in _EDITORS or starts_with_any(phrase, _EDITS) or _rewrites(tool, subcommand, arguments):
        return "edit"
    return "edit" if tool == "tar" and arguments and "x" in arguments[0] else None


def _rewrites(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    """Whether a program that would otherwise report has been told to write."""
    if _edits_in_place(tool, arguments) or not (tool in VIEWERS or _FIX_OPTIONS.isdisjoint(arguments)):
        return True
    if tool in _EDITING_OPTIONS:
        return has_option(arguments, _EDITING_OPTIONS[tool])
    parts = task_parts(subcommand[-1]) if subcommand and tool != "git" else []
    return not _EDITING_TASKS.isdisjoint(parts) and "check" not in parts


def files_written(tool: str, arguments: tuple[str, ...]) -> tuple[str, ...]:
    operands = tuple(word for word in arguments if word and not word.startswith("-"))
    if tool in _WRITES_EVERY_OPERAND:
        return operands
    if tool in _WRITES_LAST_OPERAND:
        return operands[-1:]
    if tool in _WRITES_FIRST_OPERAND:
        return operands[:1]
    return operands[1:] if _edits_in_place(tool, arguments) else ()


def is_log(path: str) -> bool:
    """Whether a file only keeps a command's output, so that writing it alters nothing that matters."""
    return path.endswith((".log", ".out", ".err"))


def _edits_in_place(tool: str, arguments: tuple[str, ...]) -> bool:
    return tool in ("sed", "gsed", "perl") and any(map(_IN_PLACE.match, arguments))
