"""Finds the commands of one task in a Makefile, a justfile, a Taskfile, or a table of a JSON or TOML file.

A task that it needs first is given as a command of the runner, and what cannot be told as a command that nobody knows.
"""

import functools
import re
import textwrap
from itertools import islice

from dejavu.core._catalogue import Entry
from dejavu.core._project.checkout import Checkout
from dejavu.core._regex import regex

_CONDITIONAL = r"(?:ifn?eq|ifn?def|else|endif)\b.*"
_RULE = regex(
    r"(?m)^(?P<heads>[\w/$-][^:=\n]*+)::?(?![=:])(?P<needs>[^\n#]*).*\n?"
    rf"(?P<body>(?:[ \t].*\n?|#.*\n|\n|{_CONDITIONAL}\n?)*)"
)
_MAKE_VARIABLE = regex(r"(?m)^(?:export +)?(\w+) *+[:?]?= *+(.*)$")
_USE_OF_VARIABLE = regex(r"(?<!\$)\$[({](\w+)[)}]")
_RECIPE = regex(
    r"""(?m)^@?(?P<name>[\w-]++)(?:[^:'"\n]|'[^'\n]*'|"[^"\n]*")*+:(?!=)(?P<needs>[^\n#]*).*\n?"""
    r"(?P<body>(?:[ \t].*\n?|\n)*)"
)
_COMMAND_KEYS = ("run", "cmd", "command", "shell", "script", "sequence")
_NEED_KEYS = ("depends", "depends_post", "depends-on", "dependencies", "deps")
_LONGEST_EXPANDED = 16_000
_MOST_RULES = 5_000
_MOST_RULES_OF_TARGET = 20
_LONGEST_TARGET = 100


def lines_of_task(checkout: Checkout, path: str, entry: Entry, name: str, runner: str) -> list[str] | None:
    """With no name, it is the file's default task. None if the runner may find the task somewhere else."""
    file = path.lower()
    if entry.task_table:
        return _of_table(checkout.table(path, entry.task_table).get(name), runner) or None
    if file.endswith((".yml", ".yaml")):
        return _of_taskfile(checkout.text(path), name or "default", runner) or None
    text = checkout.text(path).replace("\\\n", " ")
    if file.endswith(("justfile", ".just")):
        # A word that names no recipe is an argument of the one before it.
        return _of_justfile(text, name, runner)
    return (_of_makefile(text, name, runner) or None) if "makefile" in file or file.endswith(".mk") else None


def _of_table(task: object, runner: str) -> list[str]:
    match task:
        case str():
            # In `composer.json`, `@NAME` calls another script, or one of these two programs.
            return [re.sub("^@(?!php |composer )", lambda _: f"{runner} ", task).removeprefix("@")]
        case list():
            return [line for each in task for line in _of_table(each, runner)]
        case dict():
            needed = [name for key in (*_NEED_KEYS, "task", "ref") for name in _of_table(task.get(key), runner)]
            if isinstance(words := task.get("cmd"), list):
                task = task | {"cmd": " ".join(map(str, words))}
            commands = [line for key in _COMMAND_KEYS for line in _of_table(task.get(key), runner)]
            return [*(f"{runner} {name}" for name in needed), *commands, *_of_table(task.get("file"), runner)]
    return []


@functools.lru_cache(maxsize=2)
def _read_makefile(text: str, runner: str) -> tuple[dict[str, str], list[tuple[list[str], re.Match[str]]]]:
    """Its variables, and each rule with its targets. One call may follow dozens of them."""
    variables = {"RM": "rm -f", "CC": "cc", "CXX": "c++"} | dict(_MAKE_VARIABLE.findall(text)) | {"MAKE": runner}
    # A variable may stand for a target, as `$(BINARY)` does.
    short = {name: value for name, value in variables.items() if len(value) < _LONGEST_TARGET and "$" not in value}
    rules = islice(_RULE.finditer(text), _MOST_RULES)
    return variables, [(_expanded(rule["heads"], short).split(), rule) for rule in rules]


def _of_makefile(text: str, name: str, runner: str) -> list[str]:
    variables, rules = _read_makefile(text, runner)
    default = None if name else re.search(r"(?m)^\.DEFAULT_GOAL *[:?]?= *(\S+)", text)
    name = name or (default[1] if default else next((heads[0] for heads, _ in rules if heads), ""))
    targets = {head for heads, _ in rules for head in heads}
    chosen = [rule for heads, rule in rules if name in heads] or [
        rule for heads, rule in rules if any(_fits_pattern(name, head) for head in heads)
    ]
    if len(chosen) > _MOST_RULES_OF_TARGET:
        return []
    lines = []
    for rule in chosen:
        needs, _, first = _expanded(rule["needs"], variables).partition(";")
        lines += [f"{runner} {needed}" for needed in _needed_targets(needs, targets)]
        body, conditions = re.subn(rf"(?m)^ *{_CONDITIONAL}", "", _expanded(f"{first}\n{rule['body']}", variables))
        lines += _commands(body.replace("$$", "$"), is_one_script=bool(conditions) or ".ONESHELL" in text)
    return lines


def _fits_pattern(name: str, head: str) -> bool:
    start, percent, end = head.partition("%")
    return bool(percent) and name.startswith(start) and name.endswith(end)


def _needed_targets(needs: str, targets: set[str]) -> list[str]:
    """A name that is no file's may have its rule in an included Makefile."""
    if "=" in needs and "$" not in needs.partition("=")[0]:
        return []  # `test: NAME = value` sets a variable.
    names = ('"$target"' if "$" in word else word for word in needs.split())
    return [name for name in dict.fromkeys(names) if name in targets or not re.search(r"[./|%)]", name)]


def _expanded(text: str, variables: dict[str, str]) -> str:
    """To make, `$(PORT)` is a variable and no command. One variable may use another."""
    for _ in range(3):
        uses = _USE_OF_VARIABLE.findall(text)
        if uses and sum(len(variables.get(name, "")) for name in uses) < _LONGEST_EXPANDED:
            text = _USE_OF_VARIABLE.sub(lambda use: variables.get(use[1], use[0]), text)
    return _USE_OF_VARIABLE.sub(r"${\1}", text)


def _of_justfile(text: str, name: str, runner: str) -> list[str]:
    name = dict(re.findall(r"(?m)^alias +([\w-]+) *:= *([\w-]+)", text)).get(name, name)
    if not (recipe := next((each for each in _RECIPE.finditer(text) if name in ("", each["name"])), None)):
        return []
    # `(build "release")` needs `build`, with an argument.
    needs = re.findall(r"\(\s*+([\w:-]++)[^()]*+\)|([\w:-]+)", recipe["needs"])
    commands = _commands(recipe["body"], is_one_script="#!" in recipe["body"])
    return [*(f"{runner} {''.join(needed)}" for needed in needs), *commands]


def _commands(body: str, *, is_one_script: bool) -> list[str]:
    """In a script any line may exit, so none is sure to run."""
    lines = [command for line in body.splitlines() if (command := line.strip().lstrip("@+-"))]
    return ["\n".join(("if true; then", *lines, "fi"))] if is_one_script and lines else lines


def _of_taskfile(text: str, name: str, runner: str) -> list[str]:
    """Reads the plain forms of YAML by their indentation. A YAML library would take longer than the rest of a hook."""
    task = _under(_under(re.sub(r"(?m)^ *#.*\n?", "", text), "tasks"), name)
    if not re.match(r"[\w-]+:(?:\s|$)", task):
        return [_line_of_item(item, runner) for item in _items(task)]
    needed = [f"{runner} {_under(item, 'task') or item}" for item in _items(_under(task, "deps"))]
    commands = (*_items(_under(task, "cmds")), *_items(_under(task, "cmd")))
    return [*needed, *(_line_of_item(item, runner) for item in commands)]


def _line_of_item(item: str, runner: str) -> str:
    called = _under(item, "task")
    return f"{runner} {called}" if called else _under(item, "cmd") or _under(item, "defer") or item


def _under(mapping: str, key: str) -> str:
    found = re.search(rf"""(?m)^["']?{re.escape(key)}["']?:(?= |$)(.*\n?(?:[ -].*\n?|\n)*)""", mapping)
    return _value(found[1]) if found else ""


def _items(value: str) -> list[str]:
    if value.startswith("- "):
        return [_value(item) for item in re.split(r"(?m)^-(?= )", value)[1:]]
    is_list = value.startswith("[") and not value.startswith(("[ ", "[["))
    return [item for each in (value.strip("[]").split(",") if is_list else [value]) if (item := _value(each))]


def _value(text: str) -> str:
    """What follows a key's colon or an item's dash, without its indentation and its quotes."""
    first, _, rest = text.partition("\n")
    first, rest = first.strip(), textwrap.dedent(rest).strip("\n")
    if not first or first[0] in "|#":
        return rest
    if first[0] == ">":
        return rest.replace("\n", " ")
    is_quoted = first[0] in "'\"" and first[-1] == first[0]
    # The lines below may be deeper than the first, as under `- cmd: |`.
    below = re.sub(r"(?m)^  ", "", text.partition("\n")[2])
    return f"{first[1:-1] if is_quoted else first}\n{below}".strip()
