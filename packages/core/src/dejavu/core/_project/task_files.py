"""Finds the commands of one task in a Makefile, a justfile, a Taskfile, or a table of a JSON or TOML file."""

import re

from dejavu.core._catalogue import Entry
from dejavu.core._project.checkout import Checkout
from dejavu.core._regex import regex

_RULE = regex(r"(?m)^@?(?P<heads>[\w./-][^:=\n]*?) *:(?![=:])(?P<needs>[^\n#]*).*\n?(?P<body>(?:[ \t].*\n?|#.*\n|\n)*)")
_ASSIGNMENT = regex(r"(?m)^(\w+) *[:?]?= *(.*)$")
_COMMAND_KEYS = ("run", "cmd", "command", "shell", "sequence")


def lines_of_task(checkout: Checkout, path: str, entry: Entry, name: str, runner: str) -> list[str]:
    """A task that it needs first is given as a command of `runner`. With no name, it is the file's first task."""
    if entry.task_table:
        return _of_table(checkout.table(path, entry.task_table).get(name), runner)
    if path.endswith((".yml", ".yaml")):
        return _of_taskfile(checkout.text(path), name or "default", runner)
    is_made_of_rules = re.search(r"(?i)(?:makefile|justfile|\.mk)$", path)
    return _of_rules(checkout.text(path).replace("\\\n", " "), name, runner) if is_made_of_rules else []


def _of_table(task: object, runner: str) -> list[str]:
    match task:
        case str():
            # Composer calls another script with `@NAME`.
            return [re.sub("^@(?!php )", f"{runner} run ", task).removeprefix("@")]
        case list():
            return [line for each in task for line in _of_table(each, runner)]
        case dict():
            needed = [f"{runner} run {name}" for name in _of_table(task.get("depends"), runner)]
            return needed + [line for key in _COMMAND_KEYS for line in _of_table(task.get(key), runner)]
    return []


def _of_taskfile(text: str, name: str, runner: str) -> list[str]:
    block = re.search(rf"(?m)^(?P<indent> +){re.escape(name)}: *\n((?:(?P=indent) .*\n?|\n)*)", text)
    items = re.findall(r"(?m)^ *(?:- |cmd: )(?:cmd: )?(.+)|^ *deps: *\[(.*)]", block[2] if block else "")
    lines = [command.strip("'\"") or f"task: {needed.replace(',', ' ')}" for command, needed in items]
    return [re.sub("^task:", runner, line) for line in lines]


def _of_rules(text: str, name: str, runner: str) -> list[str]:
    rules = [rule for rule in _RULE.finditer(text) if not rule["heads"].startswith(".")]
    variables = dict(_ASSIGNMENT.findall(text)) | {"MAKE": runner}
    heads = {head for rule in rules for head in rule["heads"].split()}
    lines = []
    for rule in [rule for rule in rules if name in rule["heads"].split()] if name else rules[:1]:
        needs, _, first = rule["needs"].partition(";")
        lines += [f"{runner} {needed}" for needed in needs.split() if needed in heads]
        if "#!" in rule["body"] or ".ONESHELL" in text:
            # Its lines are one script, in which any may exit.
            lines.append(f"if true; then\n{_expanded(rule['body'], variables)}\nfi")
        else:
            body = _expanded(f"{first}\n{rule['body']}", variables)
            lines += [command for line in body.splitlines() if (command := line.strip().lstrip("@+-"))]
    return lines


def _expanded(body: str, variables: dict[str, str]) -> str:
    """To make, `$(PORT)` is a variable and no command."""
    body = re.sub(r"(?<!\$)\$[({](\w+)[)}]", lambda use: variables.get(use[1], use[0]), body)
    return re.sub(r"(?<!\$)\$\((\w+)\)", r"${\1}", body).replace("$$", "$")
