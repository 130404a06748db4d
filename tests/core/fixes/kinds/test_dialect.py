import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "cat src\\app.py",
        "cat: srcapp.py: No such file or directory",
        "cat src/app.py",
        {"cd C:\\a\\b && ls": "cd C:/a/b && ls", "grep a\\bc f": None, "cat 'src\\app.py'": None},
        [],
    ),
    (
        "docker run -it a ls",
        "the input device is not a TTY",
        "docker run -i a ls",
        {"docker exec -it b sh": "docker exec -i b sh", "docker run a top -it": None},
        [],
    ),
    (
        "grep -r a --include=*.py .",
        "zsh: no matches found: --include=*.py",
        "grep -r a --include='*.py' .",
        {"find . -name *.go": "find . -name '*.go'", "ls *.go": None},
        [],
    ),
    (
        "sed -i s/a/b/ f",
        'sed: 1: "f": invalid command code f',
        "sed -i '' s/a/b/ f",
        {
            r"sed -i 's/a\.b/c/' g": r"sed -i '' 's/a\.b/c/' g",
            r"sed -i 's/\bfoo\b/c/' g": "",
            r"sed -i 's/a\+/c/' g": "",
        },
        [],
    ),
    (
        "sed -i '' s/a/b/ f",
        "sed: can't read s/a/b/: No such file or directory",
        "sed -i s/a/b/ f",
        {"sed -i '' -e 1d g": "sed -i -e 1d g"},
        [],
    ),
    (
        "A=1 ./x",
        "A=1 : The term 'A=1' is not recognized as the name of a cmdlet",
        "$env:A='1'; ./x",
        {"B=2 npm test": "$env:B='2'; npm test", "NODE_ENV=production npm run build; npm install": ""},
        [],
    ),
    (
        "a && b",
        "The token '&&' is not a valid statement separator in this version.",
        "a; b",
        {"a && b && c; d": "a; if ($?) { b; if ($?) { c } }; d", "a && b || c": "", "echo 'a && b'": None},
        [],
    ),
    (
        "grep -P a f",
        "grep: invalid option -- P",
        "grep -E a f",
        {"grep -oP 'a+' f": "grep -oE 'a+' f", "grep -P '\\d' f": ""},
        [],
    ),
]
NOT_FIXES = [
    ("sed -i s/a/b/ f", 'sed: 1: "f": invalid command code f', "ls"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "dialect", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
