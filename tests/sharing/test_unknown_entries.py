"""An entry from a later release is kept and skipped, and the rest of its file works."""

import json

import pytest

from tests.sharing.team import entry

UNKNOWN = {
    "kind": entry("./later thing", kind="flaky-test"),
    "status": entry("./later thing", status="rewriting"),
    "shape": {"kind": "budget", "seconds": 30},
}


@pytest.fixture(params=["private", "shared"])
def owner(lead, request):
    lead.cli("correct", lead.world.promote("./ship prod"), "Use the release job.")
    if request.param == "shared":
        lead.share()
    lead.is_shared = request.param == "shared"
    return lead


@pytest.mark.parametrize("what", UNKNOWN)
def test_it_is_skipped_and_survives_the_next_write(owner, what):
    owner.world.rewrite(lambda gates: gates.append(UNKNOWN[what]))
    owner.cli("trust", "--yes")
    assert (bool(owner.denial("./ship prod")), owner.denial("./later thing")) == (True, "")
    owner.world.promote("./tag all")
    if owner.is_shared:
        owner.cli("share")
    assert (UNKNOWN[what] in owner.world.entries(), len(owner.world.entries())) == (True, 3)
    assert len(owner.cli.json("gates")) == 2
    assert not list(owner.world.file.parent.glob("*.corrupt-*"))


def test_a_second_list_of_gates_applies_and_is_folded_into_the_first(owner):
    document = json.loads(owner.world.file.read_bytes())
    owner.world.file.write_text(json.dumps(document | {"gates": [], "other_gates": document["gates"]}))
    assert "Use the release job." in owner.denial("./ship prod")
    owner.world.promote("./tag all")
    if owner.is_shared:
        owner.cli("share")
    assert (len(owner.world.entries()), "other_gates" in owner.world.file.read_text()) == (2, False)


def test_doctor_names_its_line_and_repairs_nothing(owner):
    owner.world.rewrite(lambda gates: gates.append(UNKNOWN["kind"]))
    saved = owner.world.file.read_text()
    line = saved.splitlines().index('      "kind": "flaky-test",') + 1
    shown = owner.cli("doctor", "--repair", code=None).stdout
    assert f"gates.json:{line}: the entry is skipped, because this release knows no kind 'flaky-test'." in shown
    assert owner.world.file.read_text() == saved


def test_a_gate_goes_on_as_it_was_while_its_entry_is_skipped(owner):
    owner.world.rewrite(lambda gates: gates[0].update(status="rewriting"))
    owner.world.promote("./tag all")
    assert "Use the release job." in owner.denial("./ship prod")
    (skipped,) = [each for each in owner.world.entries() if each["pattern"] == "./ship prod"]
    assert skipped["status"] == "rewriting"
    owner.world.rewrite(lambda gates: gates[gates.index(skipped)].update(status="watching"))
    assert owner.denial("./ship prod") == ""


def test_unknown_fields_are_kept_and_letter_case_does_not_matter(owner):
    document = json.loads(owner.world.file.read_bytes())
    document["gates"][0] |= {"until": "2030", "status": "Blocking", "fix": "see the wiki"}
    owner.world.file.write_text(json.dumps(document | {"budgets": [1]}))
    assert "CORRECTION: Use the release job.\n" in owner.denial("./ship prod")
    owner.world.promote("./tag all")
    owner.cli("share")
    (kept,) = [each for each in owner.world.entries() if "until" in each]
    assert (kept["status"], kept["fix"]) == ("blocking", "see the wiki")
    assert json.loads(owner.world.file.read_bytes())["budgets"] == [1]
