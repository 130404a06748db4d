"""The report's figures in words, for the terminal and the page alike."""

from typing import Any, NamedTuple

from dejavu.core._messages import plural
from dejavu.core._program import program_name
from dejavu.core._report.rates import SESSIONS_NEEDED

Report = dict[str, Any]

BRIEFING = "The agent was told what works here before it began."

_VERDICTS = {
    "rarer": "fails at most half as often",
    "no-better": "has not halved",
    "too-little-data": "too little data",
}
_ACTS = {
    "fixed": ("Fixed", "Autofix ran a corrected command instead."),
    "stopped": ("Stopped", "The call was not run, and the agent was told why."),
    "noted": ("Advised", "The call ran, and advice came with its output."),
}
# For each ending: whether it is good, bad or wrong, and its words.
_ENDINGS = {
    "worked": ("good", "worked at the next try"),
    "failed": ("bad", "failed in another way"),
    "failed_alike": ("bad", "failed in the same way again"),
    "worked_unchanged": ("wrong", "worked unchanged, so the stop was wrong"),
    "not_seen": ("unknown", "with no next try seen"),
}
_ENDINGS_OF_A_FIX = {
    "worked": ("good", "worked"),
    "failed": ("bad", "failed for another reason"),
    "failed_alike": ("wrong", "failed in the same way"),
    "refused": ("wrong", "refused by you"),
    "not_seen": ("unknown", "with no result seen"),
}
_WRONG = {
    "worked_unchanged": "stopped, but then worked unchanged",
    "failed_alike": "corrected, but failed in the same way",
    "refused": "corrected, but you refused the correction",
}
_SILENT_MODES = {
    "observe": "The mode is observe, so dejavu learns and tells agents nothing.",
    "off": "dejavu is switched off or paused.",
}


class Part(NamedTuple):
    """The calls that ended in one way."""

    calls: int
    text: str
    tone: str


class Row(NamedTuple):
    """One thing that dejavu does to calls, and what came of it."""

    name: str
    meaning: str
    total: int
    parts: list[Part]


def has_acted(report: Report) -> bool:
    return bool(report["sessions_briefed"]) or any(calls["total"] for calls in report["calls"].values())


def headline(report: Report) -> str:
    if not has_acted(report):
        return "dejavu is credited with nothing here: no message to an agent has been counted yet."
    totals = {act: plural(calls["total"], "call") for act, calls in report["calls"].items() if calls["total"]}
    done = [f"{act} {totals[act]}" for act in ("fixed", "stopped") if act in totals]
    if "noted" in totals:
        done.append(f"advised on {totals['noted']}")
    if report["sessions_briefed"]:
        done.append(f"briefed {plural(report['sessions_briefed'], 'session')}")
    *others, last = done
    sentence = f"dejavu {', '.join(others)} and {last}." if others else f"dejavu {last}."
    if interruptions := report["calls"]["fixed"]["total"] + report["calls"]["stopped"]["total"]:
        sentence += f" {report['wrong']['total']} of its {plural(interruptions, 'interruption')} proved wrong."
    return sentence


def rows(report: Report) -> list[Row]:
    found = []
    for act, calls in report["calls"].items():
        endings = _ENDINGS_OF_A_FIX if act == "fixed" else _ENDINGS
        parts = [Part(calls[ending], text, tone) for ending, (tone, text) in endings.items() if calls[ending]]
        found.append(Row(*_ACTS[act], total=calls["total"], parts=parts))
    return found


def estimate(report: Report) -> str:
    """Empty when no call was interrupted."""
    return saving(report) if report["calls"]["fixed"]["total"] or report["calls"]["stopped"]["total"] else ""


def saving(report: Report) -> str:
    turns, minutes = report["estimate"]["turns"], report["estimate"]["minutes"]
    direction = "lost" if turns < 0 else "saved"
    return f"About {plural(abs(turns), 'turn')} {direction}, and {plural(minutes, 'minute')} of waiting saved."


def hints(report: Report) -> list[str]:
    """What the person could do to get more out of dejavu. Commands stand between backticks."""
    program, found = program_name(), []
    if report["mode"] in _SILENT_MODES:
        found.append(_SILENT_MODES[report["mode"]])
    if not (has_acted(report) or report["top_patterns"]):
        found.append(f"No failure has been seen here yet. `{program} learn` reads your agents' past sessions.")
    if current := report["notes"].get("current"):
        found.append(f"Sessions here are given {plural(current, 'note')}. To read them: `{program} notes`")
    if not report["autofix"]["on"]:
        count = report["autofix"]["would_have_fixed"]
        missed = (
            f"It would have fixed {plural(count, 'call')} here." if count else "It would have fixed no call here yet."
        )
        found.append(
            f"Autofix, which runs a proven fix in place of a call that would fail, is off. {missed}"
            f" To turn it on: `{program} autofix on`"
        )
    return found


def what_went_wrong(item: dict[str, Any]) -> str:
    if item["source"] == "rule" and item["ending"] == "worked_unchanged":
        return "stopped by a rule, but then run regardless"
    return _WRONG[item["ending"]]


def told_gates(report: Report) -> list[dict[str, Any]]:
    """Those that an agent has heard of or that need a look, the ones that most sessions heard of first."""
    told = [gate for gate in report["gates"] if gate["after"]["sessions"] or gate["review"]]
    return sorted(told, key=lambda gate: gate["after"]["sessions"], reverse=True)


def trend(report: Report) -> str:
    """What the gates' verdicts come to."""
    verdicts, untold = report["verdicts"], len(report["gates"]) - len(told_gates(report))
    if measured := verdicts["rarer"] + verdicts["no-better"]:
        sentence = f"Of {plural(measured, 'mistake')} with enough data, {verdicts['rarer']} became rarer."
        if verdicts["rarer"]:
            sentence += " That is a hint, not a proof: the work that they belonged to may simply have ended."
    else:
        sentence = f"There is too little data: at least {SESSIONS_NEEDED} sessions must be told of a mistake first."
    if untold:
        sentence += f" Not yet told to any agent: {plural(untold, 'recurring mistake')}."
    return sentence


def verdict(gate: dict[str, Any]) -> str:
    return _VERDICTS[gate["verdict"]]


def rate(period: dict[str, Any]) -> str:
    if not period["sessions"]:
        return "no sessions"
    return f"{period['per_session']:.2f} ({period['failures']} in {plural(period['sessions'], 'session')})"
