"""What dejavu did in a project, what came of it, and an estimate of what that saved."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, get_args

from dejavu.core._store.effects import Act, Effect, Ending

Counts = Mapping[Effect, int]

HANG_MINUTES = 2
"""The low end of the hosts' default time limits for a command."""

_ACTS: tuple[Act, ...] = ("fixed", "stopped", "noted")
_HANGS = ("guard", "hang")
_WRONG = {("stopped", "worked_unchanged"), ("fixed", "refused"), ("fixed", "failed_alike")}
_MOST_LISTED = 10
_UNTITLED = {"guard": "a server or watcher in the foreground", "rule": "a rule that is gone"}
_METHOD = (
    "A fixed call that worked counts as one turn saved, and each wrong interruption as one lost."
    f" A hang counts as {HANG_MINUTES} minutes saved if it was fixed, or was stopped and not seen to run or fail"
    " afterwards. Stopping a call that would fail at once saves nothing by itself, and notes and briefings are"
    " not counted."
)


def effect_figures(counts: Counts, titles: Mapping[str, str]) -> dict[str, Any]:
    """`titles` has the title of each gate and rule, by its key."""
    wrong = {effect: count for effect, count in counts.items() if (effect.act, effect.ending) in _WRONG}
    return {
        "calls": {act: _endings(counts, act) for act in _ACTS},
        "sessions_briefed": _total(counts, "briefed"),
        "wrong": {"total": sum(wrong.values()), "top": _most_wrong(wrong, titles)},
        "estimate": {
            "turns": _total(counts, "fixed", "worked") - sum(wrong.values()),
            "minutes": _hangs_avoided(counts) * HANG_MINUTES,
            "method": _METHOD,
        },
    }


def fixable_calls(counts: Counts) -> int:
    return _total(counts, "fixable")


def _endings(counts: Counts, act: Act) -> dict[str, int]:
    total = _total(counts, act)
    endings = {ending: _total(counts, act, ending) for ending in get_args(Ending)}
    return {"total": total, **endings, "not_seen": total - sum(endings.values())}


def _hangs_avoided(counts: Counts) -> int:
    ran_anyway = sum(_total(counts, "stopped", ending, _HANGS) for ending in get_args(Ending) if ending != "worked")
    return _total(counts, "fixed", "worked", _HANGS) + _total(counts, "stopped", "", _HANGS) - ran_anyway


def _total(counts: Counts, act: Act, ending: str = "", sources: Collection[str] = ()) -> int:
    return sum(
        count
        for effect, count in counts.items()
        if (effect.act, effect.ending) == (act, ending) and (not sources or effect.source in sources)
    )


def _most_wrong(wrong: Counts, titles: Mapping[str, str]) -> list[dict[str, Any]]:
    """Those with no title, such as guards, are listed together, since a key alone tells a person nothing."""
    grouped: Counter[Effect] = Counter()
    for effect, count in wrong.items():
        source = "gate" if effect.source == "hang" else effect.source
        grouped[effect._replace(source=source, key=effect.key if effect.key in titles else "")] += count
    return [
        {
            "source": effect.source,
            "key": effect.key or None,
            "title": titles.get(effect.key) or _UNTITLED.get(effect.source, "a gate that is gone"),
            "act": effect.act,
            "ending": effect.ending,
            "count": count,
        }
        for effect, count in grouped.most_common(_MOST_LISTED)
    ]
