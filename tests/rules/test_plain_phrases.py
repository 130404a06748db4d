"""The short cuts for a rule of plain words give what the long ways give."""

from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._catalogue.catalogue import built_in_texts
from dejavu.core._rules.phrases import _parsed_phrase, phrase_of
from dejavu.core._rules.reading import has_no_value
from dejavu.core._secrets import holds_secret

WORDS = "npm git sudo env time bash python3 eval export test if in do uv run -c -m --force -rf a/b.sh x:y 2 fi.sh"


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=5).map(" ".join))
def test_it_agrees_with_the_parser(text):
    assert phrase_of(text) == _parsed_phrase(text)


def test_no_known_program_has_a_secret_where_none_is_looked_for():
    commands = [
        f"{name} {words}"
        for name in built_in_texts()
        for words in ("walrus", "login -p", "login --password", "login -p --x")
    ]
    unsearched = list(filter(has_no_value, commands))
    assert ("git walrus" in unsearched, list(filter(holds_secret, unsearched))) == (True, [])
