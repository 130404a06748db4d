import pytest

from tests.core.causes.reading import assert_recognised, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("./run.sh", "bash: line 1: ./run.sh: Permission denied", "run.sh"),
        ("./run.sh a", "zsh:1: permission denied: ./run.sh", "run.sh"),
        ("mkdir /opt/x", "mkdir: cannot create directory \u2018/opt/x\u2019: Permission denied", "<path>/x"),
        ("python3 a.py", "PermissionError: [Errno 13] Permission denied: '/var/log/app.log'", "<path>/app.log"),
        ("npm i -g a", "npm error Error: EACCES: permission denied, mkdir '/usr/lib/node_modules/a'", "<path>/a"),
        ("git push", "git@github.com: Permission denied (publickey).", "ssh key"),
        (
            "docker ps",
            "permission denied while trying to connect to the Docker daemon socket at unix:///var/run/docker.sock",
            "docker socket",
        ),
        ("sudo ship", "sudo: a terminal is required to read the password", "sudo"),
        (
            "npm ci",
            "npm : File C:\\nodejs\\npm.ps1 cannot be loaded because running scripts is disabled on this system.",
            "PowerShell scripts",
        ),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "permission", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest", "FAILED test_a.py::test_permission_denied - assert 200 == 403"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "permission"


def test_a_script_without_its_bit_has_a_known_fix():
    found = finding("./run.sh", "bash: ./run.sh: Permission denied")
    assert "chmod +x" in found.advice
