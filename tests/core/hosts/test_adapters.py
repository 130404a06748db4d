"""What must hold for every adapter and history reader, on captured input and on damaged input."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from dejavu.core._validation import InvalidError
from dejavu.core.hosts import Event, Skipped
from tests.adapters import (
    HOSTS,
    NOTE,
    Adapter,
    json_lines,
    payload,
    payload_names,
    read_history,
    sample_history,
    write_history,
)

ARGUMENTS = ("sessionStart", "userPromptSubmitted", "preToolUse", "postToolUse", "postToolUseFailure", "notification")
PAYLOADS = {host: [payload(host, name) for name in payload_names(host) if not name.startswith("db-")] for host in HOSTS}
WELL_TYPED = TypeAdapter(list[Event | Skipped])
texts = st.text(st.characters(exclude_categories=()), max_size=8) | st.sampled_from(
    ["\0", "\ud800", "x" * 5000, "Exit code " + "9" * 5000, "*** Begin Patch\n", "[" * 5000, "<task-notification>"]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "type", "id"]), inner),
    max_leaves=3,
)


def damage(draw, value):
    """A copy with one field, at any depth, removed, cut short or replaced."""
    if isinstance(value, str) and draw(st.booleans()):
        return value[: draw(st.integers(0, len(value)))] + draw(texts)
    if not value or not isinstance(value, dict | list) or draw(st.integers(0, 5)) == 5:
        return draw(values)
    copy = value.copy()
    key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if draw(st.integers(0, 5)) == 5:
        del copy[key]
    else:
        copy[key] = damage(draw, copy[key])
    return copy


def assert_well_typed(events):
    WELL_TYPED.dump_python(events, warnings="error")


@pytest.mark.parametrize("host", HOSTS)
def test_no_verdict_on_another_hosts_payload(host):
    adapter = Adapter(host)
    foreign = [each for other in HOSTS if other != host for each in PAYLOADS[other]]
    assert [each for each in foreign for argument in ARGUMENTS if adapter.read(each, argument)] == []


@pytest.mark.parametrize("host", HOSTS)
def test_a_note_never_decides_a_call_that_is_about_to_run(host):
    for name in payload_names(host):
        if "pre" in name:
            words = json.dumps(Adapter(host).answer(name, NOTE, "preToolUse")).lower()
            assert not any(word in words for word in ("allow", "deny", "decision", "permission"))


@pytest.mark.parametrize("host", HOSTS)
@given(data=st.data())
def test_a_damaged_payload_is_read_or_refused(host, data):
    damaged = damage(data.draw, data.draw(st.sampled_from(PAYLOADS[host])))
    try:
        events = Adapter(host).read(damaged if isinstance(damaged, dict) else {}, data.draw(st.sampled_from(ARGUMENTS)))
    except InvalidError as error:
        assert re.fullmatch(r"It is missing|Expected `[a-z |]+`, got `[a-z]+`", error.reason)  # noqa: PT017
    else:
        assert_well_typed(events)


@pytest.mark.parametrize("host", ["claude", "codex", "copilot", "gemini"])
@given(data=st.data())
def test_a_damaged_transcript_is_read_to_its_end(tmp_path_factory, host, data):
    home = tmp_path_factory.getbasetemp() / f"damaged-{host}"
    records = [json.loads(line) for line in sample_history(host).splitlines()]
    for index in data.draw(st.lists(st.integers(0, len(records) - 1), min_size=3, max_size=10)):
        records[index] = damage(data.draw, records[index])
    write_history(host, home, json_lines(*records))
    assert_well_typed(read_history(host, home))
