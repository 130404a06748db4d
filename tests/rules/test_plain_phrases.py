"""The short cut for a rule of plain words gives what the parser gives."""

from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._rules.phrases import _parsed_phrase, phrase_of

WORDS = "npm git sudo env time bash python3 eval export test if in do uv run -c -m --force -rf a/b.sh x:y 2 fi.sh"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=5).map(" ".join))
def test_it_agrees_with_the_parser(text):
    assert phrase_of(text) == _parsed_phrase(text)
