import os

import pytest

from tests.checkout import ROOT, commit_work_tree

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
    return commit_work_tree(machine, machine.repository("clone"))
