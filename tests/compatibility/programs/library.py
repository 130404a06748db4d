"""A program written against the first release. It works in the given repository, and prints what it was told."""

import dataclasses
import json
import os
import sys
from pathlib import Path

from dejavu import recall
from dejavu.core import Call, Decision, DejavuError, Engine, Outcome, hosts

os.chdir(folder := sys.argv[1])
engine = Engine(home=Path(folder, "store"))
actions = []
for number, session in enumerate("aabcc"):
    call = Call("bash", "python a.py", session, folder, f"call-{number}")
    decision = engine.before(call)
    actions.append([decision.action, decision.key, decision.message.partition(":")[0]])
    if decision.action != "deny":
        engine.after(call, Outcome("failure", "bash: python: command not found", 127, False))
        engine.after(Call("bash", "python3 a.py", session, folder), Outcome(status="success", exit_code=0))
digest = engine.session_started("d", folder)
engine.session_ended("d")
engine.close()

tools = hosts.Tools({"shell": ("bash", "line")})
calls = tools.calls("shell", {"line": "make"}, "session", "/work", "id")
(ended,) = hosts.ended(calls, hosts.exited(2, "error: no"), at=5.0)
(starting,) = hosts.starting(calls)

created = [path.as_posix() for path in recall.init("memory")]
recall.add("Postgres job queue", ["queue", "postgres", "worker", "retry"], "memory", text="Jobs live in Postgres.")
recall.feedback("background tasks", "missed", "memory", matched_id="postgres-job-queue", note="No match.")
try:
    recall.feedback("anything", "helpful", "nowhere")
except DejavuError:
    refused = True

told = {
    "before": actions,
    "digest": [digest.action, digest.message.startswith("[dejavu] DIGEST"), "python3" in digest.message],
    "decision": dataclasses.asdict(Decision("note", "message", "key", "reason")),
    "ended": dataclasses.asdict(ended),
    "starting": dataclasses.asdict(starting),
    "helpers": [hosts.text_of([{"type": "text", "text": "hi"}]), hosts.json_object('{"a": 1}')],
    "time": hosts.epoch_seconds("2026-01-01T00:00:00Z"),
    "created": created,
    "scan": recall.scan("worker retry", "memory"),
    "lint": recall.lint("memory"),
    "report": recall.report("memory"),
    "refused": refused,
}
print(json.dumps(told, default=dict))
