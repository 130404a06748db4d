"""The host of docs/adding-a-host.md, installed as a third party's package would be."""

import re
import sysconfig
import tomllib
from pathlib import Path

from tests.wired import put

_PAGE = (Path(__file__).parents[1] / "docs" / "adding-a-host.md").read_text(encoding="utf-8")
SOURCE, REGISTRY, TESTS = re.findall(r"```\w+\n(.*?)```", _PAGE, re.DOTALL)


def install_example(environment):
    [(name, value)] = tomllib.loads(REGISTRY)["project"]["entry-points"]["dejavu.hosts"].items()
    packages = Path(sysconfig.get_path("purelib", vars={"base": str(environment)}))
    put(packages / "dejavu_qwen.py", SOURCE)
    put(packages / "dejavu_qwen-1.dist-info/METADATA", "Name: dejavu-qwen\nVersion: 1\n")
    put(packages / "dejavu_qwen-1.dist-info/entry_points.txt", f"[dejavu.hosts]\n{name} = {value}\n")
