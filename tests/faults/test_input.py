"""Whatever arrives, in whatever surroundings, the call goes on."""

import codecs
import json
import os
import re
import subprocess
import sys

import pytest

from dejavu.core._engine.pipelines import MAX_COMMAND_BYTES
from dejavu.core._hook.client import PAYLOAD_LIMIT
from dejavu.core._hook.command import hook_argv
from tests.hooks import encoded, said
from tests.wired import put


def test_a_malformed_payload_gives_no_verdict(either):
    for payload in (b"", b'{"session_id": "secret-'):
        assert either.run(payload).stdout == b""
    assert len(either.degraded()) == 2
    assert "secret" not in either.world.paths.log.read_text()


def test_a_whole_payload_is_answered_though_stdin_stays_open(hooks, spare):
    """Here the client would wait a day for more, so the answer cannot come from giving up."""
    client = spare / "share/dejavu/dejavu_client/__init__.py"
    client.write_text(client.read_text() + "SILENCE_SECONDS = 86_400\n")
    hooks.world.promote("deploy now")
    hooks.start_engine()
    for session, (start, end) in enumerate([(b"", b""), (2 * codecs.BOM_UTF8, b"\r\n")]):
        payload = start + encoded(hooks.before("deploy now", str(session))) + end
        assert "REMINDER" in hooks.say_in_pieces([payload])


def test_a_payload_in_slow_pieces_is_waited_for(hooks):
    hooks.world.promote("deploy now")
    hooks.start_engine()
    payload = encoded({"note": 'é} \\"}'} | hooks.before("deploy now"))
    # Each piece ends where a payload might, or inside a character.
    pieces = re.split(rb"(?<=[}\xc3])", payload)
    assert "REMINDER" in hooks.say_in_pieces(pieces, pause=0.1)


@pytest.mark.parametrize("is_blocking", [True, False])
def test_a_stdin_that_the_host_shares_is_left_in_its_mode(hooks, is_blocking):
    hooks.world.promote("deploy now")
    reader, writer = os.pipe()
    with open(reader, "rb") as stdin, open(writer, "wb", buffering=0) as host:
        os.set_blocking(reader, is_blocking)
        host.write(encoded(hooks.before("deploy now")))
        done = subprocess.run(hooks.argv(hooks.command), stdin=stdin, cwd=hooks.cwd, env=hooks.env, capture_output=True)
        assert ("REMINDER" in said(done.stdout), os.get_blocking(reader)) == (True, is_blocking)


def test_a_payload_that_never_ends_is_given_up_on(hooks, spare):
    client = spare / "share/dejavu/dejavu_client/__init__.py"
    client.write_text(client.read_text() + "SILENCE_SECONDS = 0.1\n")
    assert hooks.say_in_pieces([b'{"tool_input": {}']) == ""
    assert ["not JSON" in reason for reason in hooks.degraded()] == [True]


@pytest.mark.parametrize("resident", ["0", "1"])
def test_no_project_code_is_imported(hooks, resident):
    project, witness = hooks.world.project, hooks.world.sandbox.root / "imported"
    modules = ("json", "_socket", "socket", "site", "sitecustomize", "usercustomize", "pydantic", "dejavu/__init__")
    for name in modules:
        put(project / f"{name}.py", f"open({str(witness)!r}, 'w')")
    hooks.world.promote("deploy now")
    hooks.env |= dict.fromkeys(("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE"), ".") | {"DEJAVU_RESIDENT": resident}
    for session in ("starts the engine", "reaches it"):
        assert "REMINDER" in hooks.say(hooks.before("deploy now", session))
    assert not witness.exists()


def test_two_boms_and_japanese_pass_through_any_locale_as_ascii(either):
    either.world.promote("deploy ビルド", error="fatal: ビルド ✓ is frozen")
    either.env |= {"LANG": "ja_JP.SJIS", "LC_ALL": "C", "PYTHONIOENCODING": "cp1252"}
    done = either.run(2 * codecs.BOM_UTF8 + encoded(either.before("deploy ビルド")))
    assert done.stdout.isascii()
    assert "ビルド ✓" in said(done.stdout)


def test_debug_explains_on_stderr(either):
    either.world.promote("deploy now")
    done = either.run(either.before("deploy now"), env={"DEJAVU_DEBUG": "1"})
    assert done.stderr == b"dejavu: deny: it is this session's first attempt\n"
    assert "REMINDER" in said(done.stdout)


@pytest.mark.parametrize("redirection", ["<&-", ">&-", "2>&-", ">/dev/full"])
def test_the_client_exits_0_with_a_stream_that_cannot_be_used(hooks, redirection):
    if "full" in redirection and sys.platform != "linux":
        pytest.skip("needs /dev/full")
    hooks.world.promote("deploy now")
    words = ("/bin/sh", "-c", f'"$@" {redirection}', "sh", *hook_argv("claude"))
    done = hooks.world.sandbox.run(*words, stdin=json.dumps(hooks.before("deploy now")))
    assert done.stderr == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
@pytest.mark.parametrize("resident", ["0", "1"], ids=["fallback", "socket"])
def test_input_at_a_limit_is_examined_and_past_it_is_logged_under_a_memory_cap(hooks, resident):
    hooks.command = f"ulimit -v {256 * 1024}; {hooks.command}"
    hooks.world.promote("deploy now")
    if resident == "1":
        hooks.start_engine()

    def attempt(session, *, command=0, payload=0):
        return hooks.say(encoded(hooks.before("deploy now".ljust(command), session)).ljust(payload))

    assert "REMINDER" in attempt("a", command=MAX_COMMAND_BYTES)
    assert "REMINDER" in attempt("b", payload=PAYLOAD_LIMIT)
    hooks.say(hooks.failure("ship it", error="progress\n" * (PAYLOAD_LIMIT // 11) + "fatal: no berth"))
    assert "fatal: no berth" in [gate.evidence.fault.error for gate in hooks.world.gates()]
    assert hooks.degraded() == []
    assert attempt("c", command=MAX_COMMAND_BYTES + 1) == attempt("d", payload=PAYLOAD_LIMIT + 1) == ""
    assert hooks.say(b"", command=f"head -c {300 << 20} /dev/zero | ({hooks.command})") == ""
    assert ["unexamined" in reason for reason in hooks.degraded()] == [True] * 3


def test_a_chain_of_thousands_that_keeps_failing_gets_its_verdict(hooks):
    chain = " && ".join(["pack | ship"] * 4_000)
    hooks.start_engine()
    for session in "abc":
        hooks.say(hooks.failure(chain, session))
    assert "REMINDER" in hooks.say(hooks.before(chain, "d"))
    assert hooks.degraded() == []
