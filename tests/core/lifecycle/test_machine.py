"""What holds for any sequence of events."""

from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import advance, new_gate
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.gates import AUTHORS, STATUSES, Attempt, Correction, Fault, Gate, Pattern
from dejavu.core._settings import Settings

SETTINGS = Settings()
ADVICE = Correction("Default.")
STORED = TypeAdapter(Gate)
sessions = st.sampled_from("abc")
patterns = st.builds(
    Pattern, st.just("key"), st.just("command"), st.just("bash"), st.just("ship"), ceiling=st.sampled_from(STATUSES)
)


def failures(pattern):
    faults = st.sampled_from([Fault("frozen", "1")] * 4 + [Fault("other", "2")])
    return st.builds(
        events.Failed, sessions, st.just(pattern), faults, st.just(Attempt("key", "")), st.just(ADVICE), st.booleans()
    )


def mechanical(pattern):
    others = st.one_of(
        st.builds(events.Succeeded, sessions, st.booleans(), st.booleans()),
        st.builds(events.Fired, st.sampled_from(["reminded", "blocked", "noted", "override"])),
        st.builds(events.Corrected, st.builds(Correction, st.sampled_from(["x", "y"]), st.sampled_from(AUTHORS))),
        st.sampled_from([events.Aged(due=False), events.Aged(due=True), events.Inspected(), events.Questioned()]),
    )
    return st.booleans().flatmap(lambda fails: failures(pattern) if fails else others)


def steps(gate, timeline):
    """(before, event, after, effects) for each event, until the gate is forgotten."""
    now = gate.touched_at
    for event, pause in timeline:
        now += pause
        after, effects = advance(gate, event, now, SETTINGS)
        yield gate, event, after, effects
        if after is None:
            return
        gate = after


@st.composite
def lives(draw, first=()):
    pattern = draw(patterns)
    pauses = st.sampled_from([1, 1, 1, DAY, 70 * DAY])
    timeline = draw(st.lists(st.tuples(mechanical(pattern), pauses), min_size=10, max_size=30))
    return list(steps(new_gate(pattern, ADVICE, 1e9), [*((event, 0) for event in first), *timeline]))


@given(lives())
def test_a_gate_never_does_more_than_it_has_earned(life):
    for before, event, after, effects in life:
        if after is None:
            assert before.correction.author != "user"
            continue
        assert STATUSES.index(status_of(after)) <= STATUSES.index(after.pattern.ceiling)
        assert after.evidence.first_seen <= after.evidence.last_seen
        assert after.evidence.failures == before.evidence.failures + isinstance(event, events.Failed)
        if before.correction.author in ("agent", "user"):
            assert AUTHORS.index(after.correction.author) >= AUTHORS.index(before.correction.author)
        assert ("promoted" in effects) == (before.phase != "active" and after.phase == "active")
        if status_of(after) != "watching":
            assert after.evidence.failures >= 3
            assert after.evidence.sessions >= 2
        if isinstance(event, events.Succeeded):
            assert status_of(after) != "blocking"
        if STATUSES.index(status_of(after)) > STATUSES.index(status_of(before)):
            assert isinstance(event, events.Failed)
        assert STORED.validate_json(STORED.dump_json(after, exclude_defaults=True)) == after


@given(st.one_of(lives(first=[events.Disabled()]), lives(first=[events.Set("watching")])))
def test_only_a_person_undoes_a_persons_no(life):
    assert all(status_of(after) == "watching" for _, _, after, _ in life)


@given(lives(), lives())
def test_a_merge_loses_no_failure_and_revives_nothing(one, other):
    gate, twin = one[-1][0], other[-1][0]
    merged = advance(gate, events.Merged(twin), 2e9, SETTINGS).gate
    assert merged.evidence.failures == gate.evidence.failures + twin.evidence.failures
    assert AUTHORS.index(merged.correction.author) == max(AUTHORS.index(g.correction.author) for g in (gate, twin))
    assert "demoted" not in (gate.phase, twin.phase) or merged.phase == "demoted"
