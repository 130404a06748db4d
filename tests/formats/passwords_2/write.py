"""Write this folder's fixture: a store in which release e5a7390 kept made-up passwords.

PYTHON_WITH_E5A7390 -m tests.formats.passwords_2.write
"""

from pathlib import Path

from tests.formats.writing import write_fixture

TRACEBACK = (
    "subprocess.CalledProcessError: Command '['mysqldump', '-uroot', '-pHazelnut55']' returned non-zero exit status 2."
)


def type_passwords(user):
    (user.shop / "README.md").write_text("Test with `SHOP_REGION=orchard pytest`.\n")
    for session in ("one", "two", "three"):
        user.succeed("SMTP_WORD=foxglove make check-all", session, output="3 passed in 0.1s")
        user.succeed("SHOP_REGION=orchard pytest", session, output="3 passed in 0.1s")
        user.fail("mypy", session, "error: SHOP_WORD is not set", 2)
        user.succeed("SHOP_WORD=larkspur mypy", session)
        user.fail("grep -rn Marigold2024 config/", session, "grep: config/: No such file or directory", 2)
    user.promote("./open.sh bluepenguin")
    user.promote("python3 sync.py", TRACEBACK)
    user.promote("./load all", "error: bad address postgres://bob:ab/wintermute@db/shop")
    user.dejavu("forget", user.promote("./close.sh quietriver"))
    user.fail("./peek.sh periwinkle", "open")
    user.cwd = user.team
    user.promote("./open.sh nightshade")
    user.dejavu("share")


if __name__ == "__main__":
    write_fixture(Path(__file__).parent, [type_passwords], {}, lambda _database: ())
