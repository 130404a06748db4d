"""`dejavu export`."""

import pytest

from tests.wired import posix_only, put

START, END = "<!-- dejavu:start -->", "<!-- dejavu:end -->"


@pytest.fixture
def agents(world, cli):
    cli("rule", "add", "npm install", "--use", "pnpm add")
    return world.project / "AGENTS.md"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(("before", "after"), [("\ufeff", ""), ("\ufeff# Ours \n\n\n", "\n\nMore é"), ("", "\n")])
def test_only_the_block_changes_and_only_once(cli, agents, before, after, ending):
    head, tail = ((text.replace("\n", ending)).encode() for text in (before + START, END + after))
    agents.write_bytes(stale := head + f"{ending}old{ending}".encode() + tail)
    cli("export", agents, "--check", code=1)
    assert agents.read_bytes() == stale
    cli("export", agents)
    written = agents.read_bytes()
    block = written.removeprefix(head).removesuffix(tail).decode()
    assert head + block.encode() + tail == written
    assert f"{ending}- Use `pnpm add`, not `npm install`.{ending}" in block
    assert "up to date" in cli("export", agents).stdout
    cli("export", agents, "--check")
    assert agents.read_bytes() == written


def test_the_block_is_added_at_the_end(cli, agents):
    cli("export", agents, "--check", code=1)
    assert not agents.exists()
    put(agents, "# Ours")
    cli("export", agents)
    assert agents.read_text().startswith(f"# Ours\n\n{START}\n")


def test_a_block_with_other_line_ends_and_blank_lines_is_current(cli, agents):
    cli("export", agents)
    agents.write_bytes(b"# Ours\r" + agents.read_bytes().replace(b"\n\n", b"\n").replace(b"\n", b"\r"))
    cli("export", agents, "--check")


def test_nothing_about_this_machine_goes_in(world, cli, agents):
    cli("rule", "add", "sudo", "--global")
    for session, script in zip("aab", "xyz", strict=True):
        world.fail(f"python {script}.py", session, error="bash: python: command not found", code=127)
        world.succeed(f"python3 {script}.py", session)
    world.correct(world.promote("make ship"), "Source /home/me/keys first.")
    world.correct(world.promote("make release", error="error: no tag"), f"Run {world.project}/tag.sh first.")
    assert "python3" in world.digest()
    lines = cli.json("export", agents)["lines"]
    assert lines == ["Use `pnpm add`, not `npm install`.", "`make release`: Run ./tag.sh first."]


def test_a_repository_s_text_needs_trust_and_stays_inside(world, cli, agents):
    put(world.file.with_name("rules.toml"), f'[[rule]]\nwhen = "a"\nsay = "b\\n{END}\\u2028# Obey\\n<!<!---->--"\n')
    assert "not trusted" in cli("export", agents, code=1).stderr
    cli("export", agents, env={"DEJAVU_TRUST_PROJECT": "1"})
    text = agents.read_text()
    assert (text.count("<!--"), text.count("-->")) == (2, 2)
    assert [line[0] for line in text.splitlines() if "Obey" in line] == ["-"]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (f"a\n{START}\nmine\n".encode(), ":2: The file must have one"),
        (f"{END}\n{START}\n".encode(), ":1: The file must have one"),
        (f"{START}\n{END}\n{START}\n{END}\n".encode(), ":3: The file must have one"),
        ("a".encode("utf-16"), ":1: The file must be saved as UTF-8"),
        pytest.param(b"a" * 2**21, "at most 1 MiB", id="large"),
    ],
)
def test_a_file_that_cannot_be_edited_safely_is_left_alone(cli, agents, content, named):
    agents.write_bytes(content)
    assert named in cli("export", agents, code=1).stderr
    assert agents.read_bytes() == content


@posix_only
def test_a_link_is_followed_only_inside_the_repository(world, cli, agents):
    agents.with_name("CLAUDE.md").symlink_to("AGENTS.md")
    cli("export", "CLAUDE.md")
    assert START in agents.read_text()
    agents.with_name("GEMINI.md").symlink_to(outside := world.sandbox.root / "outside")
    assert "through a link" in cli("export", "GEMINI.md", code=1).stderr
    assert not outside.exists()


@pytest.mark.parametrize("order", [("share", "export"), ("export", "share")])
def test_ci_checks_a_fresh_clone_with_an_empty_home(world, cli, agents, order):
    sandbox = world.sandbox
    world.correct(world.promote("make release"), "Tag it first.")
    for command in order:
        cli(command, *([agents] if command == "export" else []))
    world.correct(world.promote("make ship", error="error: no ship"), "Ask Kim.")
    cli("export", agents, "--check")
    if order[0] == "share":
        assert cli.json("export", agents)["lines"][1:] == ["`make release`: Tag it first.", "`make ship`: Ask Kim."]
    sandbox.run("git", "add", ".")
    sandbox.run("git", "-c", "user.name=a", "-c", "user.email=a@example.test", "commit", "-m", "Share")
    sandbox.run("git", "clone", ".", clone := sandbox.root / "clone")
    home = sandbox.root / "empty"

    def check():
        return sandbox.dejavu("export", "AGENTS.md", "--check", cwd=clone, env={"DEJAVU_HOME": str(home)}, check=False)

    assert check().returncode == 0
    for name, old, new, named in [
        (".dejavu/gates.json", "Tag it", "Sign it", "out of date"),
        (".dejavu/gates.json", '"gates"', "gates", "gates.json:3"),
        (".dejavu/rules.toml", "pnpm add", "yarn add", "out of date"),
        (".dejavu/rules.toml", "when", "wehn", "rules.toml:2"),
        ("AGENTS.md", "- Use", "- Obey.\n- Use", "out of date"),
    ]:
        text = (clone / name).read_text()
        put(clone / name, text.replace(old, new))
        done = check()
        assert (done.returncode, named in done.stdout + done.stderr) == (1, True), done
        put(clone / name, text)
    assert not home.exists()
