import json

from dejavu.core._hook.client import PAYLOAD_LIMIT
from dejavu.core._hook.command import hook_argv
from tests.hooks import Payloads, said, stdio_line


def test_every_line_is_answered_in_order_whatever_it_holds(world):
    world.promote("deploy now")
    attempt = Payloads(world.project).before("deploy now")
    lines = [
        "not json\n",
        "\r\n",
        '{"id": 1, "payload": {"cut\n',
        '{"id": 2}\n',
        stdio_line(3, attempt | {"padding": " " * (PAYLOAD_LIMIT + 100_000)}).decode(),
        "\ufeff" + json.dumps({"id": 4, "payload": attempt | {"note": "\ud83d"}}),
    ]
    done = world.sandbox.run(*hook_argv("claude", "--stdio"), stdin="".join(lines), env={"DEJAVU_DEBUG": "1"})
    *refused, last = map(json.loads, done.stdout.splitlines())
    assert refused == [{"id": number, "answer": None} for number in (None, 1, 2, 3)]
    assert last["id"] == 4
    assert "REMINDER" in said(json.dumps(last["answer"]))
    assert "over 16 MiB" in done.stderr.splitlines()[3]
