"""Run the tests on a machine that has only Python. With arguments, run nox with them: `-s lint`, `--list`."""

import subprocess
import sys
from pathlib import Path

CLONE = Path(__file__).resolve().parent.parent
sys.path[0] = str(CLONE / "installers")

from bootstrap import build_environment, program  # noqa: E402

if __name__ == "__main__":
    folder = CLONE / ".nox" / "runner"
    build_environment(folder, "nox>=2025.2.9")
    arguments = sys.argv[1:] or ["-s", f"tests({sys.version_info.major}.{sys.version_info.minor})"]
    sys.exit(subprocess.run([program(folder, "python"), "-m", "nox", *arguments], cwd=CLONE).returncode)
