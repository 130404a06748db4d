import pytest

from dejavu.core._shell import near, parse


def are_near(a, b):
    return near(parse(a).signature.text, parse(b).signature.text)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("ship up --region eu-west services/api", "ship up --region eu-west services/web"),
        ("python tools/export.py /tmp/a users", "python tools/export.py /tmp/b teams"),
    ],
)
def test_other_operands_are_near(a, b):
    assert are_near(a, b)
    assert are_near(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("git pull", "git push"),
        ("git fetch origin feature/long-name", "git merge origin feature/long-name"),
        ("systemctl start some-long-service", "systemctl status some-long-service"),
        ("frob start some-long-service", "frob reload some-long-service"),
        ("fit data/long/name.csv --seed", "fit data/long/name.csv --gpu"),
        ("npm install some-long-package-name", "npm install some-long-package-name -f"),
        ("npm run some-long-task-name", "yarn run some-long-task-name"),
        ("ship services/long-name/api", "sudo ship services/long-name/api"),
        ("ship services/long-name/api", "CI=1 ship services/long-name/api"),
        ("python3 -X dev -W error -u -c 'a'", "python3 -X dev -W error -u -c 'b'"),
        ("python3 -X dev -W error -u -c 'a'", "python3 -X dev -W error -u code.py"),
        ("ship services/db1", "ship services/db2"),
        ("ship a.txt", "ship quite/another/file.txt"),
        ("ship a.txt", "ship a.txt"),
        ("", ""),
    ],
)
def test_kept_apart(a, b):
    assert not are_near(a, b)


def test_the_distance_limit_is_inclusive():
    assert near("ship A.bcd", "ship A.xyz")
    assert not near("ship A.bcd", "ship B.xyz")
