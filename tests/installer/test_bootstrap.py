import subprocess
import sys
from pathlib import Path

from tests.wired import put

# It goes on only when the test has seen its first line, so progress that is held back never comes.
SLOW_PIP = """
import faulthandler, sys
faulthandler.dump_traceback_later(30, exit=True)
print("Collecting typer>=0.16 (from dejavu-all)\\n  Downloading typer.whl", flush=True)
sys.stdin.readline()
print("Installing collected packages: typer")
"""


def test_progress_is_shown_while_pip_works(sandbox):
    pip = put(sandbox.root / "pip.py", SLOW_PIP)
    driver = "import sys; from installers.bootstrap import _pip_install; _pip_install(sys.argv[1:], '.')"
    argv, pipe = [sys.executable, "-c", driver, sys.executable, pip], subprocess.PIPE
    clone = Path(__file__).parents[2]
    with subprocess.Popen(argv, cwd=clone, env=sandbox.env, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdout.readline() == "  Fetching typer\n"
        assert process.communicate("\n", timeout=60)[0] == "  Installing the packages\n"
