import pytest

from dejavu.core._patterns.keys import matches
from dejavu.core._secrets import conceal, conceal_secrets
from dejavu.core._secrets.finding import values_of
from dejavu.core._shell import parse

LIMIT = 64 * 1024


@pytest.mark.parametrize("operator", [" && ", " || ", "; ", "\n", " | "])
def test_a_chain_of_ten_thousand_is_read_to_its_end(operator):
    script = parse(f"a{operator}" * 9_999 + "ship")
    assert script.parsed
    assert len(script.steps) == 10_000
    assert script.steps[-1].program == "ship"


@pytest.mark.parametrize(("opening", "closing"), [("( ", " )"), ("a $(", ")"), ("{ ", "; }"), ('"$(', ')"')])
def test_deep_nesting_is_given_up(opening, closing):
    assert parse(opening * 5 + "ship" + closing * 5).parsed
    assert not parse(opening * 5_000 + "ship" + closing * 5_000).parsed


@pytest.mark.parametrize("depth", [3, 13, 5_000])
def test_a_password_is_hidden_at_any_depth(depth):
    line = "a $(" * depth + "mongosh -p foxglove" + ")" * depth
    assert "foxglove" not in conceal(line) + conceal_secrets(line)
    assert len(values_of(line)) < 30


def test_a_longer_chain_is_given_up():
    script = parse("a;" * (LIMIT // 2))
    assert (script.parsed, len(script.steps)) == (False, 10_000)


def test_shells_inside_shells_are_given_up():
    assert not parse("cmd /c " * 5_000 + "ship").parsed


@pytest.mark.parametrize("piece", [")", "a=(", "a | ", "$["])
def test_input_that_stalls_error_recovery_is_given_up(piece):
    assert not parse(piece * (LIMIT // len(piece))).parsed


def test_a_long_heredoc_is_one_command():
    script = parse("cat > f <<EOF\n" + "$a " * (LIMIT // 3) + "\nEOF")
    assert script.parsed
    assert len(script.steps) == 1


def test_no_character_after_a_brace_crashes_the_grammar():
    for character in map(chr, range(0x1000, 0x110000, 0x1001)):
        assert parse(f"echo {{{character} {{1..{character}").steps[0].program == "echo"


def test_a_cause_is_looked_for_in_the_first_steps_and_a_command_in_all():
    found = matches(parse("a; " * 9_999 + "ship"))
    assert {match.steps[0].index for match in found if match.how == "cause"} == set(range(200))
    assert [match.signature.text for match in found if match.how == "segment"][-1] == "ship"
