import pytest

from dejavu.core._shell import mask


@pytest.mark.parametrize(
    ("line", "masked"),
    [
        ("/home/ana/a.py:12:3: No module named 'yaml'", "<path>:<n>:<n>: No module named 'yaml'"),
        (r"Cannot find C:\Users\Ana Lee\a.txt now", "Cannot find <path> now"),
        ("open '/tmp/x1/a' failed after 3.2s", "open '<path>' failed after <n>"),
        ("connect ECONNREFUSED 127.0.0.1:5432 or [::1]:5432", "connect ECONNREFUSED <ip>:<n> or <ip>:<n>"),
        ("2026-03-01 10:00:00,123 GET https://a.example/x?y=1 (404)", "<date> GET <url> (<n>)"),
        ("bad object 3f2a9c1d at 0x7f3a2c", "bad object <hash> at <hash>"),
        ("can't apply \"fix the thing\", it's gone", "can't apply <str>, it's gone"),
        ("\x1b[31merror\x1b[0m  TS2304 in src/a.ts and/or python3.12", "error TS2304 in src/a.ts and/or python3.12"),
        ("bad key sk-" + "a1" * 16, "bad key <redacted>"),
        ("1.2.33f2a9c1 3f2a9c1.7", "<n>.<hash> <hash>.7"),
        ("10.0.0.1-s/", "<ip>-s/"),
        ("/tmp/a' '", "<path>' '"),
        ("python -c <code:12345678>", "python -c <code:12345678>"),
    ],
)
def test_mask(line, masked):
    assert mask(line) == masked
    assert mask(masked) == masked
