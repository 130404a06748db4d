import ast
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]


WHOLE = project(ROOT)
PARTS = [project(file.parent) for file in (ROOT / "installers/pyproject.toml", *ROOT.glob("packages/*/pyproject.toml"))]


def test_every_package_has_one_version_and_pins_the_others_to_it():
    needs = [need for part in PARTS for need in part["dependencies"] if need.startswith("dejavu-")]
    versions = {part["version"] for part in PARTS} | {re.sub(r"^[\w-]+==", "", need) for need in needs}
    assert versions == {WHOLE["version"]}


def test_the_one_wheel_offers_and_needs_what_the_separate_ones_do():
    needs = {need for part in PARTS for need in part["dependencies"] if not need.startswith("dejavu-")}
    assert needs == set(WHOLE["dependencies"])
    assert dict(script for part in PARTS for script in part.get("scripts", {}).items()) == WHOLE["scripts"]
    hosts = dict(host for part in PARTS for host in part.get("entry-points", {}).get("dejavu.hosts", {}).items())
    assert hosts == WHOLE["entry-points"]["dejavu.hosts"]


def test_an_old_python_can_parse_the_bootstrap_and_so_reach_its_message():
    assert ast.parse((ROOT / "installers/bootstrap.py").read_text(encoding="utf-8"), feature_version=(3, 6))
