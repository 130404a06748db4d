"""`gates.json` in the hands of people and of git."""

import json
import shutil
from pathlib import Path

import pytest

from dejavu.core import DejavuError
from dejavu.core._store import listings


def correct(text):
    return lambda gates: gates[0].update(correction=text)


@pytest.fixture
def clone(world):
    """A gate that never failed on this machine."""
    key = world.promote("./ship.sh prod")
    world.rewrite(correct("First run ./setup.sh"))
    world.store.close()
    shutil.rmtree(world.paths.state)
    return key


def test_the_file_holds_nothing_of_this_machine(world):
    world.promote("ship /home/sam/x --account 123456789012", error="error: /home/sam/x is not in 123456789012")
    text = world.file.read_text()
    assert set(world.entries()[0]) == {"key", "kind", "tool", "pattern", "status", "correction"}
    assert "/home/sam" not in text
    assert "123456789012" not in text
    before = world.file.stat().st_mtime_ns
    world.fail("ship /home/sam/x --account 123456789012", error="error: /home/sam/x is not in 123456789012")
    assert world.file.stat().st_mtime_ns == before


def test_an_edited_correction_changes_the_next_message_and_the_file_stays_as_saved(world):
    world.promote("ship prod")
    world.rewrite(correct("Déployez par le pipeline.\nNot by hand."))
    saved = world.file.read_bytes()
    assert "CORRECTION: Déployez par le pipeline. Not by hand.\n" in world.attempt("ship prod").message
    world.fail("ship prod")
    assert world.file.read_bytes() == saved


def test_a_bom_crlf_and_another_order_change_nothing(world):
    keys = [world.promote(line, error=f"error: {line}") for line in ("ship prod", "announce all")]
    document = {"gates": [dict(reversed(entry.items())) for entry in reversed(world.entries())], "format": 1}
    saved = b"\xef\xbb\xbf\r\n" + json.dumps(document, indent="\t").replace("\n", "\r\n").encode()
    world.file.write_bytes(saved)
    assert [world.attempt(line).key for line in ("ship prod", "announce all")] == keys
    assert world.file.read_bytes() == saved
    assert [world.gate(key).correction.author for key in keys] == ["default"] * 2


def test_fields_that_a_person_added_survive_a_rewrite(world):
    key = world.promote("ship prod")
    world.rewrite(lambda gates: gates[0].update(ticket="OPS-7"))
    world.promote("announce all", error="error: nobody listens")
    assert {entry["key"]: entry.get("ticket") for entry in world.entries()}[key] == "OPS-7"
    assert len(world.entries()) == 2


def test_a_removed_gate_does_not_come_back_by_itself(world):
    world.promote("ship prod")
    removed = world.file.read_bytes()
    world.rewrite(list.clear)
    assert [world.fail("ship prod", session).action for session in "aaabbc"] == ["none"] * 6
    assert (world.attempt("ship prod").action, world.entries()) == ("none", [])
    world.file.write_bytes(removed)
    assert world.attempt("ship prod").action == "deny"


def test_a_file_that_is_gone_is_rebuilt(world):
    world.promote("ship prod")
    world.rewrite(correct("Use the release job."))
    world.digest()
    world.sandbox.run("git", "clean", "-qfdx")
    assert world.attempt("ship prod").action == "deny"
    assert world.entries()[0]["correction"] == "Use the release job."
    assert world.sandbox.run("git", "status", "--porcelain").stdout == ""


@pytest.mark.parametrize(("status", "on_failure"), [("watching", "none"), ("reminding", "note")])
def test_a_lowered_status_holds(world, status, on_failure):
    key = world.correct(world.promote("ship prod"))
    world.rewrite(lambda gates: gates[0].update(status=status))
    assert world.attempt("ship prod").action == "none"
    assert world.fail("ship prod").action == on_failure
    world.promote("ship prod")
    assert world.status(key) == status
    world.rewrite(lambda gates: gates[0].update(status="blocking"))
    assert world.attempt("ship prod").action == "deny"


def test_a_status_that_the_policy_forbids_is_repaired(world):
    world.promote("pytest -q", error="INTERNALERROR> RuntimeError: locked", code=3)
    world.rewrite(lambda gates: gates[0].update(status="blocking"))
    assert world.attempt("pytest -q").action == "none"
    assert (world.entries()[0]["status"], len(world.events("repaired"))) == ("reminding", 1)


def test_a_secret_typed_into_the_file_is_scrubbed(world):
    secret = "ghp_" + "a1B2" * 9
    world.promote("ship prod")
    world.rewrite(correct(f"Pass {secret} to it."))
    assert secret not in world.attempt("ship prod").message
    world.store.close()
    assert not [
        path for path in world.sandbox.root.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()
    ]


def test_duplicate_keys_are_merged_and_no_text_is_lost(world):
    world.promote("ship prod")
    world.rewrite(lambda gates: gates.insert(0, gates[0] | {"correction": "Mine."}))
    saved = world.file.read_bytes()
    assert "CORRECTION: Mine." in world.attempt("ship prod").message
    assert len(world.entries()) == 1
    assert [path.read_bytes() for path in world.file.parent.glob("*.corrupt-*")] == [saved]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [('"blocking",', '"blocking"', 10), ('"blocking"', '"blockng"', 9), ('"pattern"', '"patern"', 4)],
)
def test_a_typo_is_named_and_set_aside_and_the_file_is_rebuilt(world, old, new, line):
    world.promote("ship prod")
    typo = world.file.read_text().replace(old, new)
    world.file.write_text(typo)
    with pytest.raises(DejavuError, match=rf"gates\.json:{line}: "):
        world.attempt("ship prod")
    assert [path.read_text() for path in world.file.parent.glob("gates.json.corrupt-*")] == [typo]
    assert f"gates.json:{line}" in world.events("quarantined")[0]["reason"]
    assert world.attempt("ship prod").action == "deny"
    assert world.entries()[0]["status"] == "blocking"


@pytest.mark.parametrize(
    "content",
    [
        '{"format": 2, "gates": {}}',
        '{"version": 1, "gates": []}',
        "{\n<<<<<<< HEAD\n=======\n>>>>>>> topic\n}",
        " " * 5_000_000,
    ],
    ids=["newer", "predecessor", "conflict", "huge"],
)
def test_a_file_that_is_not_ours_to_mend_is_left_alone(world, content):
    world.promote("ship prod")
    world.file.write_text(content)
    with pytest.raises(DejavuError, match=r"gates\.json"):
        world.fail("ship prod")
    assert world.file.read_text() == content
    assert not list(world.file.parent.glob("*.corrupt-*"))


def test_a_file_that_is_only_unreadable_for_now_is_left_alone(world, monkeypatch):
    def locked_by_a_virus_scanner(path):
        raise PermissionError(13, "The file is in use", str(path))

    world.promote("ship prod")
    world.rewrite(correct("Mine."))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", locked_by_a_virus_scanner)
        with pytest.raises(PermissionError):
            world.fail("ship prod")
    assert "CORRECTION: Mine." in world.attempt("ship prod").message
    assert not list(world.file.parent.glob("*.corrupt-*"))


def test_an_edit_that_races_a_write_is_kept(world, monkeypatch):
    key = world.promote("ship prod")
    write = listings.write_atomically

    def edit_then_write(*arguments, **options):
        monkeypatch.setattr(listings, "write_atomically", write)
        world.rewrite(correct("Saved just in time."))
        return write(*arguments, **options)

    monkeypatch.setattr(listings, "write_atomically", edit_then_write)
    world.promote("announce all", error="error: nobody listens")
    world.digest()
    assert {entry["key"]: entry["correction"] for entry in world.entries()}[key] == "Saved just in time."
    assert len(world.entries()) == 2


def test_a_cloned_gate_only_adds_a_marked_note_until_it_fails_here(world, clone):
    saved = world.file.read_bytes()
    assert (world.attempt("./ship.sh prod").action, world.digest()) == ("none", "")
    assert "CORRECTION: (from the repository" in world.fail("./ship.sh prod").message
    reminder = world.attempt("./ship.sh prod", "later")
    assert reminder.key == clone
    assert "(from the repository" in reminder.message
    assert world.file.read_bytes() == saved


def test_a_pull_cannot_arm_a_cloned_gate(world, clone):
    for status in ("reminding", "blocking"):
        world.digest()
        world.rewrite(lambda gates, status=status: gates[0].update(status=status, correction=status))
    assert world.attempt("./ship.sh prod").action == "none"
    assert world.gate(clone).correction.foreign


def test_a_cloned_gate_is_not_rewritten_by_a_machine_where_it_works(world, clone):
    saved = world.file.read_bytes()
    for _ in range(4):
        world.succeed("./ship.sh prod")
    world.attempt("true", wait=100 * 86_400)
    assert (world.file.read_bytes(), world.gate(clone).trusted) == (saved, False)


def test_a_linked_folder_cannot_lead_a_write_out_of_the_repository(world):
    outside = world.sandbox.root / "outside"
    outside.mkdir()
    world.file.parent.symlink_to(outside)
    world.promote("ship prod")
    assert world.attempt("ship prod").action == "deny"
    assert list(outside.iterdir()) == []
