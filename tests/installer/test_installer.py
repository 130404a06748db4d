import pytest

from tests.wired import PROJECT_FILES, USER_FILES, call_hook, gate_command, posix_only, put, second_environment, tree


def installer(sandbox, *words, **options):
    return sandbox.run(sandbox.scripts / "dejavu-install", *words, **options)


@posix_only
def test_all_wires_the_hosts_that_have_a_folder_or_a_program(sandbox):
    (sandbox.home / ".cursor").mkdir()
    put(sandbox.root / "bin/opencode", "").chmod(0o755)
    said = installer(sandbox, "--all", env={"PATH": str(sandbox.root / "bin")}).stdout
    assert {host for host, file in USER_FILES.items() if (sandbox.home / file).exists()} == {"cursor", "opencode"}
    assert said.count("Installed. The hook answers.") == 2
    assert f"created {sandbox.home / '.cursor/hooks.json'}" in said
    assert "`dejavu learn`" in said
    installer(sandbox, "--uninstall")
    assert tree(sandbox.home) == {".cursor": False}


@posix_only
def test_with_no_host_the_hook_is_still_tried(sandbox):
    assert "The hook answers, but none" in installer(sandbox, env={"PATH": "/nowhere"}).stdout
    assert list(sandbox.home.iterdir()) == []


def test_a_dry_run_shows_the_edit_and_writes_nothing(sandbox):
    put(sandbox.home / ".claude/settings.json", '{\n  "model": "[bold]x"\n}\n')
    before = sorted(sandbox.home.rglob("*")), tree(sandbox.home)
    said = installer(sandbox, "claude", "--dry-run").stdout
    assert "would update" in said
    assert '+  "model": "[bold]x",' in said
    assert '+    "PreToolUse": [' in said
    assert (sorted(sandbox.home.rglob("*")), tree(sandbox.home)) == before


def test_a_project_install_from_a_subfolder_leaves_git_status_clean(sandbox):
    put(sandbox.project / "src/.gitignore", "*")
    before = tree(sandbox.project)
    installer(sandbox, *PROJECT_FILES, "--project", cwd=sandbox.project / "src")
    assert all((sandbox.project / file).exists() for file in PROJECT_FILES.values())
    assert sandbox.run("git", "status", "--porcelain").stdout == ""
    installer(sandbox, "--uninstall", "--project")
    assert tree(sandbox.project) == before
    assert not (sandbox.home / ".local/share").exists()


@posix_only
def test_a_hook_that_does_not_answer_is_not_called_installed(sandbox):
    python = second_environment(sandbox.root / "env")
    put(sandbox.root / "env/share/dejavu/hook.py", "")
    done = sandbox.run(python, "-m", "dejavu.cli", "install", "claude", check=False)
    assert done.returncode == 1
    assert "does not answer" in done.stderr
    assert "Installed" not in done.stdout


def test_the_proof_neither_reads_nor_changes_the_users_store(sandbox):
    env = {"DEJAVU_HOME": str(sandbox.root / "store"), "DEJAVU_MODE": "off", "TMPDIR": str(sandbox.project)}
    assert "The hook answers" in installer(sandbox, "claude", env=env).stdout
    assert [path.name for path in (sandbox.root / "store").glob("*/*")] == ["install"]
    assert [path.name for path in sandbox.project.iterdir()] == [".git"]


def test_doctor_does_not_miss_hooks_that_were_taken_out_by_hand_and_then_uninstalled(sandbox):
    installer(sandbox, "claude", "cursor")
    put(sandbox.home / USER_FILES["claude"], "{}")
    assert sandbox.dejavu("doctor", check=False).returncode == 1
    installer(sandbox, "--uninstall", "claude")
    assert sandbox.dejavu("doctor", check=False).returncode == 0


@posix_only
def test_uninstalling_stops_the_resident_engine(sandbox):
    installer(sandbox, "claude")
    env = {"DEJAVU_RESIDENT": "1"}
    try:
        call_hook(sandbox, "claude", gate_command(sandbox.home / USER_FILES["claude"]), env=env)
        assert any(sandbox.dejavu_json("engine", "status", check=False)["answering"] for _ in range(30))
        installer(sandbox, "--uninstall")
        assert not sandbox.dejavu_json("engine", "status", check=False)["running"]
    finally:
        sandbox.dejavu("engine", "stop")


@pytest.mark.parametrize(
    ("words", "code", "message"), [(["vim"], 1, "claude, codex"), (["--all", "claude"], 2, "both")]
)
def test_a_wrong_choice_of_hosts_changes_nothing(sandbox, words, code, message):
    done = installer(sandbox, *words, check=False)
    assert (done.returncode, tree(sandbox.home)) == (code, {})
    assert message in done.stderr
