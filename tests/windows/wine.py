"""`python wine.py FOLDER [PYTEST ARG...]`: run the Windows tests, then their benchmark, under Wine.

FOLDER gets conda-forge's Python and PowerShell for Windows and a Wine prefix, which later runs reuse.
With arguments for pytest, the benchmark is left out.
"""

import os
import shutil
import subprocess
import sys
import threading
import tomllib
from pathlib import Path, PureWindowsPath

CLONE = Path(__file__).resolve().parents[2]
NEEDED = {
    "wine": "apt install wine wine64",
    "ld": "apt install binutils",
    "micromamba": "see https://mamba.readthedocs.io",
}
ENVIRONMENT = PureWindowsPath("C:/dejavu env")
# PowerShell needs a console, which a process that Linux starts does not have.
IN_A_CONSOLE = """
import subprocess, sys
streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
with subprocess.Popen(sys.argv[1:], creationflags=subprocess.CREATE_NO_WINDOW, bufsize=0, **streams) as child:
    while chunk := child.stdout.read(4096):
        sys.stdout.buffer.write(chunk)
        sys.stdout.flush()
sys.exit(child.returncode)
"""


class Wine:
    def __init__(self, folder):
        self.folder = folder
        self.conda = folder / "conda"
        self.drive = folder / "prefix/drive_c"
        path = (self.conda, self.conda / "Library/bin", self.conda / "powershell")
        self.env = {
            "HOME": str(folder),
            "PATH": os.pathsep.join((os.path.dirname(shutil.which("wine")), os.defpath)),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEPATH": ";".join(f"Z:{PureWindowsPath(each)}" for each in path),
        }

    def run(self, *words, env=None):
        """Python under Wine cannot use a terminal or a file as its output, so that goes through a pipe."""
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        wine = subprocess.Popen(["wine", *map(str, words)], cwd=CLONE, env=self.env | (env or {}), **streams)
        printer = threading.Thread(target=_print_as_it_comes, args=[wine.stdout])
        printer.start()
        try:
            wine.wait()
        finally:
            # Wine's services hold the pipe open for as long as any process of this prefix is left.
            subprocess.run(["wineserver", "--kill"], env=self.env, capture_output=True)
            printer.join()
        if wine.returncode:
            sys.exit(wine.returncode)

    def python(self, *words):
        self.run(self.conda / "python.exe", "-c", IN_A_CONSOLE, ENVIRONMENT / "Scripts/python.exe", *words)

    def build(self):
        if not (self.conda / "python.exe").exists():
            packages = ("--platform", "win-64", "--channel", "conda-forge", "python=3.11", "powershell")
            subprocess.run(["micromamba", "create", "--quiet", "--yes", "--prefix", self.conda, *packages], check=True)
        if not (self.drive / ENVIRONMENT.name).exists():
            # The overrides keep Wine from offering to download Mono and Gecko.
            self.run("winecfg", "-v", "win10", env={"WINEDLLOVERRIDES": "mscoree,mshtml="})
            self._add_missing_library()
            self.run(self.conda / "python.exe", "-m", "venv", "--without-pip", ENVIRONMENT)
        # Wine serves this folder as \\server\share, with no network.
        (self.drive.parent / "dosdevices/unc/server/share").mkdir(parents=True, exist_ok=True)

    def install(self):
        """uv brings the dependencies, and pip, inside Wine, installs dejavu's wheel as it would for a user."""
        project = tomllib.loads((CLONE / "pyproject.toml").read_text())
        needs = (*project["project"]["dependencies"], *project["dependency-groups"]["test"], "pip")
        packages = self.drive / ENVIRONMENT.name / "Lib/site-packages"
        target = ("--python-platform", "windows", "--python-version", "3.11", "--target", packages)
        subprocess.run(["uv", "pip", "install", "--quiet", "--only-binary", ":all:", *target, *needs], check=True)
        dist = self.folder / "dist"
        shutil.rmtree(dist, ignore_errors=True)
        subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", dist, CLONE], check=True)
        (wheel,) = dist.glob("*.whl")
        options = ("--quiet", "--no-index", "--no-deps", "--force-reinstall", "--disable-pip-version-check")
        self.python("-m", "pip", "install", *options, f"Z:{wheel}")

    def _add_missing_library(self):
        """Wheels built with Rust take random bytes from a library that Wine 8 lacks. This one passes the call on."""
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            exports = self.folder / "bcryptprimitives.def"
            exports.write_text(f"LIBRARY {library.name}\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, exports], check=True)


def _print_as_it_comes(stream):
    while chunk := stream.read1():
        sys.stdout.buffer.write(chunk)
        sys.stdout.flush()


def main(folder, *arguments):
    if missing := [f"{name} ({how})" for name, how in NEEDED.items() if not shutil.which(name)]:
        sys.exit(f"error: this needs {', '.join(missing)}.")
    wine = Wine(Path(folder).absolute())
    wine.build()
    wine.install()
    wine.python("-m", "pytest", "-p", "no:cacheprovider", "tests/windows", *arguments)
    if not arguments:
        wine.python("-m", "tests.benchmarks.windows")


if __name__ == "__main__":
    main(*sys.argv[1:])
