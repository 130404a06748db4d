import pytest

from dejavu.core._shell import parse


def programs(steps):
    return [command.program for command in steps]


def ship(line):
    (command,) = [command for command in parse(line).steps if command.program == "ship"]
    return command


@pytest.mark.parametrize(
    "line",
    [
        "ship",
        "true && ship",
        "cd api && ship | tail",
        "CI=1; ship; echo done",
        "export A=1 && source .venv/bin/activate && ship",
        "ship 2>&1 | grep -v warn | head -5",
        "ship |& tee out.log",
        "yes | ship",
        "$result = ship up",
        "$name = 'other'; ship",
        "echo == | cat; ship",
        "(cd api; ship) || exit 1",
        "time (ship)",
        "! ship",
        r"\ship",
        "echo a\n\\ship",
        'echo "$(ship)"',
        "echo `ship`",
        "out=$(ship)",
        "for n in 1 2; do ship; done",
        "case $x in a|b) ship;; esac",
        r'echo "a\"b" && ship',
        'echo "a`"b" && ship',
        '$env:A="1"; Start-Sleep 2; ship',
        "$env:A = '1'; ship | Select-Object -Last 3",
        "ship | ForEach-Object { $_.Trim() }",
        "ship | Where-Object { $_ -match 'a'; other }",
        "ship | % { if ($_.Length -gt 3) { other } }",
        'Set-Location "C:\\x\\"; ship',
    ],
)
def test_the_real_command_is_the_only_one_to_blame(line):
    script = parse(line)
    assert script.parsed
    assert programs(script.main) == ["ship"]
    assert script.signature == script.main[0].signature


@pytest.mark.parametrize(
    ("line", "main"),
    [
        ("gen && jest", ["gen", "jest"]),
        ("pytest && tail gone.log", ["pytest", "tail"]),
        ("curl x | sh", ["curl", "sh"]),
        ("mypy $(cat list)", ["mypy"]),
        ("diff <(a) <(b)", ["diff"]),
        ("cd nowhere", ["cd"]),
        ("cd api && echo hi", ["cd", "echo"]),
        ("echo hi | grep x", ["grep"]),
        ("echo hi > notes.txt; sleep 1", ["echo"]),
        ("a | tail | head\nb x\nc 2>&1 | tail", ["a", "b", "c"]),
        ("cat <<EOF | ship && next\nx\nEOF\nlast", ["cat", "ship", "next", "last"]),
        ("python - <<EOF 2>&1 | tail\nx\nEOF", ["python"]),
        ("a#b", ["a#b"]),
        ('[[ $a == b* ]] && [ "$a" == b ] && ship', ["[[", "[", "ship"]),
        ("", []),
        ("# only a comment", []),
    ],
)
def test_main_commands(line, main):
    assert parse(line).parsed
    assert programs(parse(line).main) == main


@pytest.mark.parametrize(
    "line",
    [
        'other "$(ship)"',
        "other `ship`",
        "other > $(ship)",
        'cmd /c "a && ship"',
        "cmd.exe /C ship now",
        "bash -lc 'a; ship'",
        "sudo sh -c \"bash -c 'ship'\"",
        'pwsh -NoProfile -ExecutionPolicy Bypass -Command "a; ship"',
        "if a; then ship; fi",
        "find . | xargs -n 1 ship",
    ],
)
def test_a_hidden_command_is_found(line):
    assert parse(line).parsed
    assert ship(line).words[0] == "ship"


@pytest.mark.parametrize(
    "line",
    [
        "echo ship",
        "echo 'a && ship'",
        "echo '$(ship)'",
        r'echo "a\" && ship \""',
        r"echo a \; ship",
        "other # ; ship",
        "python -c 'ship'",
        "cat > f <<EOF\nship\n$(ship)\nEOF",
        "cat > f <<'EOF'\nEOFError\nship\nEOF",
        "cat > f <<EOF\n  EOF\nship\nEOF",
        "cat > f <<-EOF\n\tship\n\tEOF",
        "cat > f <<EOF\n$a\nship",
        "git commit -m \"$(cat <<'EOF'\nit's (odd\nship\nEOF\n)\"",
        "bash <<EOF\nship\nEOF",
        'python -c @"\nprint("a\nship\n"@',
        'python -c @"\nprint("\nship\n")\n"@',
        "$text = @'\nit's\nship\nisn't\n'@",
        'echo "never closed\nship',
    ],
)
def test_data_is_never_a_command(line):
    assert "ship" not in programs(parse(line).steps)


def test_a_shift_in_quotes_is_no_heredoc():
    assert programs(parse('python -c "1 << n\n"\nship').steps) == ["python", "ship"]


@pytest.mark.parametrize(
    "line",
    [
        "ship # dejavu:proceed",
        "ship #dejavu:proceed",
        "ship  # dejavu:proceed because the server is back\r\n",
        "ship | tail # again # dejavu:proceed",
        "# dejavu:proceed\nship",
        "ship <<EOF # dejavu:proceed\nx\nEOF",
        "ship <<EOF\nx\nEOF\n# dejavu:proceed",
        '& "C:\\x\\ship.exe" # dejavu:proceed',
        "if (Test-Path x) { ship } # dejavu:proceed",
    ],
)
def test_a_real_comment_overrides(line):
    assert parse(line).override


@pytest.mark.parametrize(
    "line",
    [
        "echo dejavu:proceed",
        "echo '# dejavu:proceed'",
        'ship "a\n# dejavu:proceed\n"',
        "ship # dejavu:proceeding",
        "ship a#dejavu:proceed",
        r"ship \# dejavu:proceed",
        "ship <<EOF\n# dejavu:proceed\nEOF",
        'python -c @"\n"\n# dejavu:proceed\n"\n"@',
        "bash -c 'ship # dejavu:proceed'",
    ],
)
def test_an_override_cannot_be_smuggled(line):
    assert not parse(line).override


@pytest.mark.parametrize("line", ['ship "open', "ship (", "ship &&", "ship |", "if a; then ship", "bash -c 'ship \"'"])
def test_broken_syntax_is_reported(line):
    assert not parse(line).parsed


@pytest.mark.parametrize(
    ("line", "flags"),
    [
        ("a && ship", set()),
        ("ship && a", set()),
        ("ship | tail", {"piped"}),
        ("a && ship 2>&1 | tail", {"piped"}),
        ("(ship) | tail", {"piped"}),
        ("bash -c ship | tail", {"piped"}),
        ("a | tail && ship", set()),
        ("set -euo pipefail; ship | tail", set()),
        ("ship; a", {"unchecked"}),
        ("ship\na", {"unchecked"}),
        ("ship &", {"unchecked"}),
        ("a $(ship)", {"unchecked"}),
        ("a=$(ship)", set()),
        ("ship || a", {"optional"}),
        ("ship && a || b", {"optional"}),
        ("a || ship", {"optional"}),
        ("a || b; ship", set()),
        ("if a; then ship; fi", {"optional"}),
        ("f() { ship; }", {"optional"}),
        ("ship 2>/dev/null", {"silenced"}),
        ("ship 2>$null", {"silenced"}),
        ("ship &>log", {"silenced"}),
        ("ship >log 2>&1", {"silenced"}),
        ("{ ship; } 2>log", {"silenced"}),
        ("ship 2>&1 >log", set()),
        ("ship && a 2>/dev/null", set()),
        ("ship >&2", set()),
    ],
)
def test_a_commands_place_in_the_line(line, flags):
    command = ship(line)
    assert {name for name in ("piped", "unchecked", "optional", "silenced") if getattr(command, name)} == flags


@pytest.mark.parametrize(
    ("line", "directory"),
    [
        ("ship; cd api", "."),
        ("cd api && ship", "api"),
        ("cd a/b; cd ../c/; ship", "a/c"),
        ("cd a; cd /srv; ship", "/srv"),
        ("cd 'my app' && ship", "my app"),
        ("(cd api); ship", "."),
        ("cd api; bash -c 'cd v2; ship'", "api/v2"),
        (r"Set-Location C:\src\app; ship", "C:/src/app"),
        (r"cd /d D:\app && ship", "D:/app"),
        ("cd $ROOT; cd api; ship", "?"),
        ("cd - >/dev/null; ship", "?"),
        ("pushd a; popd; ship", "?"),
        ("if a; then cd b; fi; ship", "?"),
    ],
)
def test_directory(line, directory):
    assert ship(line).directory == directory


def test_the_parts_of_a_command():
    command = ship("""a && CI=1 B="x y" timeout 9 ./bin/ship up 'a b' c\\ d --e="f" >out g | tail""")
    assert command.source == """CI=1 B="x y" timeout 9 ./bin/ship up 'a b' c\\ d --e="f" >out g"""
    assert command.assignments == ("CI=1", "B=x y")
    assert command.written == ("timeout", "9", "./bin/ship", "up", "a b", "c d", "--e=f", "g")
    assert command.words == command.written[2:]
    assert command.writes == ("out",)


def test_source_leaves_out_a_heredocs_body():
    assert ship("ship <<'EOF' > f\nbody\nEOF").source == "ship <<'EOF' > f"


def test_a_leading_ampersand_is_a_call():
    script = parse('& "C:\\Program Files\\x\\tool.exe" .\\in\\a.txt')
    (command,) = script.steps
    assert script.parsed
    assert (command.program, command.words[1], command.unchecked) == ("tool", ".\\in\\a.txt", False)


def test_a_step_knows_its_place_inside_substitutions_and_shells():
    steps = parse("""a $(b) && sh -c 'c; c; sh -c "d $(e)"' | f""").steps
    assert [step.program for step in steps] == ["b", "a", "sh", "c", "c", "e", "sh", "e", "d", "f"]
    assert [step.index for step in steps] == list(range(10))
