"""Which package brings a module or a program."""

import re

from dejavu.core._catalogue import VOCABULARY


def is_package_of(package: str, missing: str) -> bool:
    """Whether installing `package`, perhaps with a version, brings the module or program that is missing."""
    name = _normal(re.split(r"(?<=.)[@=<>~\[]", package)[0])
    if not missing or not re.fullmatch(r"@?[\w.-]+(?:/[\w.-]+)*", name):
        return False
    wanted = _normal(missing)
    is_go_path = "." in name.partition("/")[0] and "/" in name
    if is_go_path:
        return wanted.startswith(name) or name.rpartition("/")[2] == wanted
    top = "/".join(wanted.split("/")[:2]) if wanted.startswith("@") else re.split(r"[./]", wanted)[0]
    others = VOCABULARY.table("packages").get(top, "").split()
    return name in (wanted, top, f"python-{top}", f"python3-{top}", f"cargo-{top}", *others)


def _normal(name: str) -> str:
    return name.lower().replace("_", "-")
