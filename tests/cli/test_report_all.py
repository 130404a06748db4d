"""`dejavu report --all`."""

from tests.cli.test_overview import teach
from tests.terminal import HOSTILE
from tests.world import DAY


def test_an_empty_store(world, cli):
    assert "nothing to report yet" in cli("report", "--all").stdout
    cli("report", "--all", "--html", "page.html")
    assert "nothing to report yet" in (world.project / "page.html").read_text("utf-8")


def test_each_failure_is_counted_once_in_its_project(world, cli):
    other = world.sandbox.repository("other")
    teach(world)
    world.attempt("python c.py", "c")
    world.promote("./ship prod", cwd=other)
    world.fail("./once only", cwd=other, error="error: bad luck")
    report = cli.json("report", "--all", cwd=world.sandbox.home)
    rows = [(row["project"], row["counted"]["lost_calls"], row["counted"]["stopped"]) for row in report["projects"]]
    assert rows == [(str(other), 3, 0), (str(world.project), 2, 1)]
    assert report["counted"]["lost_calls"] == 5
    assert [mistake["title"] for mistake in report["no_remedy"]["top"]] == ["./ship prod"]
    assert [mistake["remedy"] for mistake in report["other_mistakes"]] == ["Use `python3` instead of `python`."]
    shown = cli("report", "--all").stdout
    assert shown.index("Counted") < shown.index("Estimate, not a measurement") < shown.index("with no remedy: 1")


def test_a_habit_of_several_projects_is_one_row(world, cli):
    for folder in (world.project, world.sandbox.repository("other")):
        for session in "ab":
            world.fail("frob all", f"{folder.name}-{session}", folder, error="bash: frob: command not found", code=127)
    assert [(row["project"], row["counted"]["lost_calls"]) for row in cli.json("report", "--all")["projects"]] == [
        (None, 4)
    ]


def test_what_stopped_long_ago_no_longer_recurs(world, cli):
    world.now -= 40 * DAY
    world.promote("./ship prod")
    report = cli.json("report", "--all")
    assert (report["counted"]["lost_calls"], report["no_remedy"]["total"]) == (3, 0)


def test_text_stays_text(world, cli):
    folder = world.sandbox.repository("[red]&amp;")
    cli("correct", world.promote("./ship prod", cwd=folder), HOSTILE, cwd=folder)
    assert "[red]&amp;" in cli("report", "--all").stdout
    cli("report", "--all", "--html", "page.html")
    page = (world.project / "page.html").read_text("utf-8")
    assert "&lt;b&gt;red&lt;/b&gt;" in page
    assert "[red]&amp;amp;" in page
