from tests.core.fixes.lesson import run_line

NO_FOLDER = "bash: cd: src: No such file or directory"


def learn(world, folder):
    folder.mkdir()
    for session in ("one", "two"):
        world.fail("cd src && ./gen.sh", session, folder, error=NO_FOLDER)
        world.succeed("./gen.sh", session, folder)


def test_a_cd_to_where_the_shell_is_already_is_left_out(world):
    learn(world, world.project / "src")
    assert run_line(world.fail("cd src && make; ls", "new", world.project / "src", error=NO_FOLDER)) == "make; ls"
    assert "Leave out" in world.fail("cd src && ./ship.sh", "next", world.project / "src", error=NO_FOLDER).message
    assert world.attempt("cd src && ./ship.sh", "other").action == "none"


def test_a_cd_to_anywhere_else_is_not(world):
    learn(world, world.project / "docs")
    assert [gate for gate in world.gates() if gate.fix] == []


def test_a_cd_stays_before_a_change(world):
    learn(world, world.project / "src")
    deeper = world.project / "vendor" / "src"
    deeper.mkdir(parents=True)
    assert run_line(world.fail("cd src && ls", "new", deeper, error=NO_FOLDER)) == "ls"
    assert run_line(world.attempt("cd src && rm -rf *", "other", deeper)) is None
    assert run_line(world.attempt("cd src && ls | sort > main.c", "third", deeper)) is None
