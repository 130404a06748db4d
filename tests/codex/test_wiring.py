import json

import pytest

from dejavu.codex import HOST
from dejavu.core.hosts import Target
from tests.wired import posix_only, put

# What Codex 0.177.3 reports for the entries below. If an entry changes, every user has to approve it again.
HASHES = {
    "session_start": "21cb7082367939013f9fd39094abf3f0d6c611f970bfbb417077ca3426c8ddb3",
    "user_prompt_submit": "0a878bf2c149712a465326147d0c3658be86ef73f53c8de827dc7906cb64298a",
    "pre_tool_use": "b5d0f755e81da177722cc41fc608b0f9c6106609d8e3cb9ab45e5b9694449a5b",
    "post_tool_use": "e17efdacc686a2ea35bd535313cff28ac322361b9e30f6dbca29bbf62a51e657",
    "session_end": "1a39b5633718d47edc695e1ea1501da6ee7321d1e4d6c412d04228c0f5b1ea4c",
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


@posix_only
def test_an_approval_is_found_through_a_linked_folder(wiring):
    wiring.folder.symlink_to(wiring.folder.rename(wiring.folder.with_name("dotfiles")))
    approve(wiring)
    assert problems(wiring) == []
