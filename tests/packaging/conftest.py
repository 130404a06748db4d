import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


@pytest.fixture
def machine(sandbox, tmp_path_factory):
    """A sandbox that can download packages."""
    for name, value in os.environ.items():
        if name.startswith("PIP_") or name.upper() in (*CERTIFICATES, *PROXIES):
            sandbox.env[name] = value
    sandbox.env["PIP_CACHE_DIR"] = str(tmp_path_factory.getbasetemp() / "pip-cache")
    return sandbox


@pytest.fixture(scope="session")
def dist():
    assert list((ROOT / "dist").glob("*.whl")), "Run `nox -s build` first."
    return ROOT / "dist"


@pytest.fixture
def clone(machine):
    """The work tree as it is now, as a repository of its own."""
    folder = machine.repository("clone")
    listing = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in filter(lambda name: (ROOT / name).is_file(), listing.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    machine.run("git", "add", ".", cwd=folder)
    machine.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "All", cwd=folder)
    return folder
