"""The host of docs/adding-a-host.md, installed beside dejavu as a third party's package would be."""

import json
import re
import sysconfig
import time
import tomllib
from pathlib import Path

from tests.adapters import json_lines
from tests.wired import hooks_in, posix_only, put, second_environment

PAGE = Path(__file__).parents[3] / "docs" / "adding-a-host.md"


def install_example(folder):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL))
    [(name, value)] = tomllib.loads(blocks["toml"])["project"]["entry-points"]["dejavu.hosts"].items()
    python = second_environment(folder)
    packages = Path(sysconfig.get_path("purelib", vars={"base": str(folder)}))
    put(packages / "dejavu_acme.py", blocks["python"])
    put(packages / "dejavu_acme-1.dist-info/METADATA", "Name: dejavu-acme\nVersion: 1\n")
    put(packages / "dejavu_acme-1.dist-info/entry_points.txt", f"[dejavu.hosts]\n{name} = {value}\n")
    return python


@posix_only
def test_it_installs_learns_and_denies(sandbox):
    def hook(event, **fields):
        [entry] = hooks_in(sandbox.home / ".acme/hooks.json")[event]
        sent = json.dumps(call | {"acme_event": event} | fields)
        return json.loads(sandbox.run("sh", "-c", entry["command"], stdin=sent).stdout)

    dejavu = (install_example(sandbox.root / "environment"), "-m", "dejavu.cli")
    call = {"folder": str(sandbox.project), "tool": "shell", "arguments": {"line": "ship it"}}
    failure = {"acme_event": "after", "output": "error: the channel is frozen", "exit": 3}
    past = [call | failure | {"session": "old", "id": id, "time": time.time() - 60} for id in "ab"]
    put(sandbox.home / ".acme/calls.jsonl", json_lines(*past))
    sandbox.run(*dejavu, "install", "acme")
    assert json.loads(sandbox.run(*dejavu, "learn", "--json").stdout)["hosts"] == {"acme": 2}
    assert hook("after", session="second", **failure)["context"].startswith("[dejavu] NOTE")
    assert "ship it" in hook("start", session="third")["context"]
    assert hook("before", session="third")["refuse"].startswith("[dejavu] REMINDER")
