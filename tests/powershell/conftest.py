import os
import shutil

import pytest

from tests.sandbox import Sandbox


@pytest.fixture
def with_powershell():
    pwsh = shutil.which("pwsh")
    assert pwsh, "PowerShell is not on PATH. Run these tests with `nox -s powershell`."

    def add(sandbox):
        sandbox.env["PATH"] += os.pathsep + os.path.dirname(pwsh)
        sandbox.env |= {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
        return sandbox

    return add


@pytest.fixture
def sandbox(tmp_path, with_powershell):
    """In a folder whose name has a space, and other things that PowerShell would read as syntax."""
    root = tmp_path / "zoë o'k\u2019s $x (1)"
    root.mkdir()
    return with_powershell(Sandbox(root))
