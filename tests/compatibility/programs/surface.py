"""Print the public names of the installed release with their parameters, and its commands with their flags."""

import importlib
import inspect
import json
from importlib.metadata import distribution

import typer

from dejavu.cli._app import app


def parameters(value):
    try:
        found = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return []
    return [{"name": each.name, "kind": each.kind.name, "required": each.default is each.empty} for each in found]


def members(name, value):
    yield name, parameters(value) if inspect.isfunction(value) or inspect.isclass(value) else []
    if inspect.isclass(value):
        for member in {*vars(value), *getattr(value, "__annotations__", ())}:
            if not member.startswith("_"):
                found = getattr(value, member, None)
                yield f"{name}.{member}", parameters(found) if inspect.isfunction(found) else []


def commands(group, prefix):
    for name, command in group.commands.items():
        options = [each for each in command.params if each.param_type_name == "option"]
        yield f"{prefix} {name}"
        yield from (f"{prefix} {name} {flag}" for each in options for flag in (*each.opts, *each.secondary_opts))
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")


names = {}
for module in map(importlib.import_module, ("dejavu.core", "dejavu.core.hosts", "dejavu.recall")):
    for name in module.__all__:
        names.update(members(f"{module.__name__}.{name}", getattr(module, name)))
scripts = [entry.name for entry in distribution("dejavu-all").entry_points if entry.group == "console_scripts"]
print(json.dumps({"names": names, "commands": [*scripts, *commands(typer.main.get_command(app), "dejavu")]}))
