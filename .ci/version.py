"""Check that what users install has not changed under its version, or give it a new one.

Users install from main, and pip and the plugin channels upgrade only to a higher version. So `.ci/shipped` records the
version with a digest of the files that it stands for, which needs neither tags nor history.
"""

import argparse
import hashlib
import re
import subprocess
import sys
import tomllib
from pathlib import Path

CLONE = Path(__file__).resolve().parent.parent
RECORD = ".ci/shipped"
SHIPPED = ("pyproject.toml", "packages", "installers", ".agents", ".*-plugin/*", ".github/plugin")
MANIFESTS = ("pyproject.toml", "plugin.json", "package.json", "gemini-extension.json")
VERSION_FIELD = re.compile(r'(^version = "|^  "version": "|"dejavu-\w+==)[^"]+', re.MULTILINE)


def git(*words: str) -> str:
    return subprocess.run(["git", *words], cwd=CLONE, capture_output=True, encoding="utf-8").stdout


def shipped_files() -> list[str]:
    names = git("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *SHIPPED).split("\0")
    return sorted({name for name in names if (CLONE / name).is_file()})


def declared_version() -> str:
    return str(tomllib.loads((CLONE / "pyproject.toml").read_text("utf-8"))["project"]["version"])


def as_it_is() -> list[str]:
    digest = hashlib.sha256()
    for name in shipped_files():
        # git may check a file out with either line ending.
        content = (CLONE / name).read_bytes().replace(b"\r\n", b"\n")
        digest.update(b"%s\0%d\0%s" % (name.encode(), len(content), content))
    return [declared_version(), digest.hexdigest()]


def numbers(version: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[0-9]+\.[0-9]+\.[0-9]+", version):
        sys.exit(f"error: a version is three numbers, such as 1.2.0, and this is {version!r}.")
    return tuple(map(int, version.split(".")))


def check() -> None:
    found = as_it_is()
    major, minor, patch = numbers(version := found[0])
    remedy = f"Run `python3 .ci/version.py {major}.{minor}.{patch + 1}`"
    published = git("show", f"origin/main:{RECORD}").split()
    if published and published != found and numbers(version) <= numbers(published[0]):
        sys.exit(f"error: origin/main has {published[0]}, with other files, so nobody would get these. {remedy}.")
    if (CLONE / RECORD).read_text("utf-8").split() != found:
        again = f"or give {version} again if it has not been published"
        sys.exit(f"error: what users install has changed since its version was set. {remedy}, {again}.")
    if f"## {version}" not in (CLONE / "CHANGELOG.md").read_text("utf-8").splitlines():
        sys.exit(f"error: CHANGELOG.md has no heading `## {version}`.")
    print(f"The version is {version}.")


def set_version(version: str) -> None:
    if numbers(version) < numbers(declared_version()):
        sys.exit(f"error: {version} is lower than {declared_version()}.")
    for file in (CLONE / name for name in shipped_files() if Path(name).name in MANIFESTS):
        file.write_text(VERSION_FIELD.sub(rf"\g<1>{version}", file.read_text("utf-8")), "utf-8", newline="\n")
    (CLONE / RECORD).write_text(" ".join(as_it_is()) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version", nargs="?", help="write this into every package and manifest, and record it")
    if new_version := parser.parse_args().version:
        set_version(new_version)
    check()
