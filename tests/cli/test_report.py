import re


def pass_sessions(world, count, failing=None):
    for number in range(count):
        world.now += 1
        world.digest(f"later-{number}")
        if failing:
            world.fail(failing, f"later-{number}", error="")


def test_with_too_little_data_it_says_so(world, cli):
    assert "too little data" in cli("report").stdout
    world.promote("ship prod")
    pass_sessions(world, 2)
    assert [gate["verdict"] for gate in cli.json("report")["gates"]] == ["too-little-data"]


def test_failures_per_session_before_and_after(world, cli):
    world.promote("ship prod", error="")
    world.block("ship prod", error="")
    world.promote("announce all", error="")
    world.fail("gone.py", tool="read", error="EIO", code=None)
    pass_sessions(world, 7, failing="announce all")
    assert cli.json("report")["gates"][1]["verdict"] == "too-little-data"
    pass_sessions(world, 17, failing="announce all")
    report = cli.json("report")
    announce, ship = report["gates"]
    assert ship["before"] == {"failures": 3, "sessions": 2, "per_session": 1.5}
    assert ship["after"] == {"failures": 1, "sessions": 20, "per_session": 0.05}
    assert (ship["verdict"], ship["reminders"], ship["blocks"]) == ("rarer", 1, 1)
    assert announce["verdict"] == "no-better"
    assert (report["by_status"]["blocking"], report["by_tool"]["read"]) == (2, 1)
    assert [gate["failures"] for gate in report["top_patterns"]] == [27, 4, 1]
    assert "1.50 (3 in 2 sessions) before, 0.05 (1 in 20 sessions) after" in cli("report").stdout


def test_a_review_flag_is_shown(world, cli):
    world.promote("ship prod")
    world.block("ship prod")
    for _ in range(10):
        world.attempt("ship prod")
    assert "needs review" in cli("report").stdout


def test_the_page_is_self_contained_and_keeps_text_as_text(world):
    world.promote("ship prod")
    markup = "</p><script>alert(1)</script>{{ 7 * 7 }}"
    world.rewrite(lambda gates: gates.append(gates[0] | {"key": "x1", "pattern": markup, "correction": markup}))
    world.sandbox.dejavu("report", "--html", "report.html")
    page = (world.project / "report.html").read_text("utf-8")
    assert page.count("&lt;script&gt;alert(1)&lt;/script&gt;{{ 7 * 7 }}") == 2
    assert not re.search(r"<script|<link|src=|https?://", page)
    assert "prefers-color-scheme: dark" in page
