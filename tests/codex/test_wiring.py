import json

import pytest

from dejavu.codex import HOST
from dejavu.core.hosts import Target
from tests.wired import posix_only, put

# What Codex 0.177.3 reports for the entries below. If an entry changes, every user has to approve it again.
HASHES = {
    "session_start": "c1bc50e102a8997323006ac6f7ef9f133cd08836ae50d70835cf679d13d43cb2",
    "subagent_start": "3e728bb234b6dde5f5f20196bdc1cb8cedbb643f7fb9ca3c255d7340cc940d42",
    "user_prompt_submit": "9c401467f735d05b17b054cb95162582c263acba09e5eeeacfb789f1a8737844",
    "pre_tool_use": "92960e3c1040563102f5f4d470b4e9f63e17dd2578169253dba417c8a4d2095a",
    "post_tool_use": "acdb1b6c07a86c7d374d60cba7b5e438408e6893c986949e1c37f5eafe0e0ba5",
    "session_end": "0a35d3952288652de698eaa816b29b0abd2d03bb004124587ce8c2c0bab99548",
}


@pytest.fixture
def wiring(tmp_path):
    wiring = HOST.wiring(Target(tmp_path, {}, None, argv=[], sh="/zoë/python hook.py codex"))
    put(wiring.hooks.path, json.dumps(wiring.hooks.manifest()))
    return wiring


def approve(wiring, hashes=HASHES, more=""):
    path = wiring.hooks.path.resolve()
    tables = (f"[hooks.state.'{path}:{name}:0:0']\ntrusted_hash = 'sha256:{hash}'\n" for name, hash in hashes.items())
    put(wiring.folder / "config.toml", "".join(tables) + more)


def problems(wiring):
    return [(problem.kind, problem.detail.partition(": ")[2]) for problem in wiring.audit()]


def test_hooks_are_unapproved_until_codex_has_saved_their_hashes(wiring):
    assert [kind for kind, _ in problems(wiring)] == ["unapproved"]
    approve(wiring)
    assert problems(wiring) == []


def test_an_approval_of_other_content_does_not_count(wiring):
    approve(wiring, HASHES | {"pre_tool_use": HASHES["post_tool_use"]})
    assert problems(wiring) == [("unapproved", "PreToolUse.")]


def test_an_entry_that_was_pushed_down_needs_approving_again(wiring):
    approve(wiring)
    manifest = wiring.hooks.manifest()
    manifest["hooks"]["PostToolUse"].insert(0, {"hooks": []})
    put(wiring.hooks.path, json.dumps(manifest))
    assert problems(wiring) == [("unapproved", "PostToolUse.")]


def test_an_approved_hook_can_be_switched_off(wiring):
    approve(wiring, more="enabled = false\n")
    assert problems(wiring) == [("disabled", "SessionEnd.")]


def test_a_plugin_needs_approving_too(wiring):
    plugin = '[plugins."dejavu@x"]\nenabled = true\n'
    approve(wiring, more=plugin)
    assert problems(wiring) == [("unapproved", "those of the plugin dejavu@x.")]
    approve(wiring, more=plugin + '[hooks.state."dejavu@x:hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "sha256:0"')
    assert problems(wiring) == []


@posix_only
def test_an_approval_is_found_through_a_linked_folder(wiring):
    wiring.folder.symlink_to(wiring.folder.rename(wiring.folder.with_name("dotfiles")))
    approve(wiring)
    assert problems(wiring) == []
