import shlex

from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._scrub import scrub
from dejavu.core._shell import mask, near, parse

SYNTAX = [*" \n\t;|&<>(){}[]$`'\"\\#=!*@-", "&&", "||", "$(", "<<EOF", "\nEOF\n", "2>&1", " ; ship ", "\r\n"]
KEYWORDS = ["if ", "then ", "fi", "for ", "do ", "done", "case ", "bash -c ", "cmd /c ", "git ", "make ", "cd ", "a=1"]
VOLATILE = [
    *("/tmp/a", "~/b", "/home/ana", "C:\\x", "../c", "7", "1.2.3", "3f2a9c1", "10.0.0.1", "2026-03-01", "10:00:00"),
    *("https://a.example/x", "<n>", "<path>", "v", "s", "_", "name", "--flag", "token=", "é", *"-=:./@,* "),
]


def joined(pieces, min_size=0):
    return st.lists(st.sampled_from(pieces), min_size=min_size, max_size=12).map("".join)


shell_text = joined([*SYNTAX, *KEYWORDS, "# dejavu:proceed"]) | st.text(st.characters(), max_size=30)
arguments = st.lists(joined(VOLATILE, min_size=1), max_size=4)
programs = st.sampled_from(["ship", "git commit -m", "sudo ./ship", "A=1 /opt/ship", "python -c", "uv run pytest"])
lines = st.builds(lambda program, words: f"{program} {shlex.join(words)}", programs, arguments)


@given(shell_text)
def test_any_text_is_parsed(text):
    script = parse(text)
    assert script.source == text
    assert set(script.main) <= set(script.steps)
    assert [step.index for step in script.steps] == list(range(len(script.steps)))
    assert all(command.words for command in script.steps)
    assert scrub(script.signature.text) == script.signature.text


@given(lines)
def test_normalising_twice_changes_nothing(line):
    text = parse(line).signature.text
    assert parse(text).signature.text == text


@given(joined([*VOLATILE, *"'\"()"]) | st.text())
def test_masking_twice_changes_nothing(line):
    assert mask(mask(line)) == mask(line)


@given(
    lines,
    st.sampled_from(["", "\r\n", "  ", "# again\n", "\x1b[1m", "cd api && ", "true; "]),
    st.sampled_from(["", "\r\n", " # dejavu:proceed", " 2>&1", " 2>&1 | tail -5", ";", " && echo ok"]),
)
def test_cosmetics_give_one_signature(line, before, after):
    assert parse(before + line + after).signature == parse(line).signature


@given(shell_text, st.sampled_from(["single", "double", "heredoc"]))
def test_quoted_data_gives_no_command_and_no_override(data, quoting):
    escaped = "".join(f"\\{character}" if character in '\\"$`' else character for character in data)
    quoted = {"single": shlex.quote(data), "double": f'"{escaped}"', "heredoc": f"<<'DATA'\n{data}\nDATA"}[quoting]
    script = parse(f"show {quoted}")
    assert [command.program for command in script.steps] == ["show"]
    assert not script.override


@given(lines, lines)
def test_nearness_is_symmetric(a, b):
    a, b = parse(a).signature.text, parse(b).signature.text
    assert near(a, b) == near(b, a)
