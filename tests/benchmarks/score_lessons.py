#!/usr/bin/env python3
"""Score how early dejavu gives the right fix for mistakes that really recurred.

usage: score_lessons.py TRACE_DIR LESSONS.tsv 'COMMAND {}' [--show] [--json]

COMMAND is run as by score_replay.py, and may print these actions:

    {"line": 7, "action": "digest", "message": "..."}     given as the session of line 7 started
    {"line": 9, "action": "rewrite", "command": "..."}    this was run in place of line 9
    {"line": 9, "action": "deny" or "note", "message": "..."}

A chance is a session's first failure of a lesson, after it has failed in two other sessions. It is

    misled      given a corrected command that is not the fix
    prevented   rewritten or denied, with the fix
    briefed     not prevented, but the session's digest named the fix
    late        the fix came only in a note after the failure
    missed      the fix was not given

`prevented`, `early` (or briefed), `helped` (or late) and `misled` are shares of the chances, each a mean over lessons,
so that one frequent lesson cannot carry it.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import json
import re
import shlex
import subprocess
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any

RESULTS = ("prevented", "briefed", "late", "missed", "misled")
Row = dict[str, Any]


@cache
def replayed(trace: Path, command: str) -> tuple[list[Row], list[Row]]:
    words = [word.replace("{}", str(trace)) for word in shlex.split(command)]
    printed = subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout
    with gzip.open(trace, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines)), list(map(json.loads, printed.splitlines()))


def gives_fix(lesson: Row, decision: Row) -> bool:
    if decision["action"] == "rewrite":
        return bool(re.search(lesson["runs"], decision["command"]))
    corrections, commands = (re.findall(rf"(?m)^{label}: (.*)", decision["message"]) for label in ("CORRECTION", "RUN"))
    return any(re.search(lesson["says"], text) for text in corrections) or any(
        re.search(lesson["runs"], text) for text in commands
    )


def score(lesson: Row, calls: list[Row], decisions: list[Row], show: bool) -> Counter[str]:
    digests: dict[str, str] = defaultdict(str)
    spoken: dict[int, list[Row]] = defaultdict(list)
    for decision in decisions:
        if decision["action"] == "digest":
            digests[calls[decision["line"] - 1]["session"]] += decision["message"]
        else:
            spoken[decision["line"]].append(decision)

    counts: Counter[str] = Counter()
    failures_in: dict[str, Counter[str]] = defaultdict(Counter)
    for number, call in enumerate(calls, 1):
        subject = call.get("command") or call.get("path") or ""
        if call["aborted"] or not re.fullmatch(lesson["tool"], call["tool"]):
            continue
        if not (re.search(lesson["subject"], subject) and re.search(lesson["error"], call["output"])):
            continue
        failures = failures_in[call["project"] if lesson["scope"] == "project" else ""]
        if call["session"] not in failures and len(failures) >= 2:
            helped = {said["action"] for said in spoken[number] if gives_fix(lesson, said)}
            if not helped and any("command" in said or "\nRUN: " in said["message"] for said in spoken[number]):
                result = "misled"
            elif helped & {"rewrite", "deny"}:
                result = "prevented"
            elif re.search(lesson["says"], digests[call["session"]]):
                result = "briefed"
            else:
                result = "late" if helped else "missed"
            counts[result] += 1
            if show:
                print(f"{lesson['trace']}:{number} {result} {subject[:100]!r} {spoken[number]}")
        failures[call["session"]] += 1
    return counts


def share(rows: dict[str, Counter[str]], *results: str) -> float:
    return mean(sum(counts[result] for result in results) / counts.total() for counts in rows.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trace_dir", type=Path)
    parser.add_argument("lessons", type=Path)
    parser.add_argument("command")
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()

    lines = [line for line in args.lessons.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    rows = {}
    for lesson in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        calls, decisions = replayed(args.trace_dir / f"{lesson['trace']}.jsonl.gz", args.command)
        if counts := score(lesson, calls, decisions, args.show):
            rows[f"{lesson['trace']}: {lesson['name']}"] = counts
    figures = {
        "lessons": len(rows),
        "chances": sum(counts.total() for counts in rows.values()),
        "prevented": share(rows, "prevented"),
        "early": share(rows, "prevented", "briefed"),
        "helped": share(rows, "prevented", "briefed", "late"),
        "misled": share(rows, "misled"),
    }
    if args.json:
        print(json.dumps(figures))
        return
    print(f"{'':52}" + "".join(f"{result:>10}" for result in RESULTS))
    for name, counts in rows.items():
        print(f"{name:52}" + "".join(f"{counts[result]:10}" for result in RESULTS))
    print(", ".join(f"{name} {round(value, 2)}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
