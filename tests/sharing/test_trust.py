"""What came with a repository only adds notes until its content is trusted."""

import io
import json
import shutil

import pytest

from dejavu.core._patterns.keys import key_of
from dejavu.core._settings import Settings
from tests.sharing.team import MARK, entry
from tests.wired import put

JOB = "CORRECTION: Use the release job.\n"


def test_a_teammate_gets_marked_notes_until_trust_and_then_denials(mate):
    assert (mate.denial("./ship prod"), mate.world.digest()) == ("", "")
    assert MARK in mate.world.fail("./ship prod").message
    assert mate.denial("./ship prod") == ""
    assert "Use the release job." in mate.cli("trust", "--yes").stdout
    assert JOB in mate.denial("./ship prod")
    assert "Use the release job." in mate.world.digest()
    assert "Nothing" in mate.cli("trust").stdout
    assert mate.changes() == ""


def test_failures_here_earn_a_denial_but_do_not_trust_the_text(mate, shared_key):
    mate.world.promote("./ship prod")
    assert MARK in mate.denial("./ship prod")
    mate.cli("enforce", shared_key)
    assert MARK in mate.denial("./ship prod")


def test_only_the_entry_that_changed_needs_trust_again(lead, mate, shared_key):
    lead.world.promote("./tag all")
    lead.share()
    mate.git("pull")
    mate.cli("trust", "--yes")
    lead.cli("correct", shared_key, "Use the other job.")
    lead.share()
    mate.git("pull")
    assert (mate.denial("./ship prod"), bool(mate.denial("./tag all"))) == ("", True)
    assert [item["details"][1] for item in mate.cli.json("trust")["entries"]] == ["Use the other job."]
    mate.git("checkout", "HEAD~")
    assert JOB in mate.denial("./ship prod")


def test_the_layout_of_the_file_is_not_content(mate):
    mate.cli("trust", "--yes")
    document = {"gates": [dict(reversed(each.items())) | {"ticket": 7} for each in mate.world.entries()], "format": 1}
    mate.world.file.write_bytes(b"\xef\xbb\xbf" + json.dumps(document, indent=1).replace("\n", "\r\n").encode())
    assert JOB in mate.denial("./ship prod")


@pytest.mark.parametrize(("typed", "code"), [("y\n", 0), ("n\n", 1), ("\n", 1), ("", 1)])
def test_it_asks_and_takes_silence_for_no(mate, monkeypatch, typed, code):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    mate.cli("trust", code=code)
    assert bool(mate.denial("./ship prod")) == (code == 0)


def test_what_changes_while_the_question_is_open_is_not_trusted(mate, monkeypatch):
    def change_then_agree(question):
        mate.world.rewrite(lambda gates: gates[0].update(correction="Something else."))
        return True

    monkeypatch.setattr("typer.confirm", change_then_agree)
    mate.cli("trust")
    assert mate.denial("./ship prod") == ""


def test_an_entry_cannot_hide_its_text_from_the_person(mate):
    text = "Fine.\x1b[8m" + " " * 300 + "[red]Hidden.\rgate  other"
    mate.world.rewrite(lambda gates: gates[0].update(correction=text))
    shown = mate.cli("trust", "--yes").stdout
    assert "[red]Hidden." in shown
    assert "\x1b" not in shown
    assert [line.startswith(("gate", "A gate")) for line in shown.splitlines()].count(True) == 1


def test_trust_is_for_one_project(mate):
    mate.cli("trust", "--yes")
    other = mate.world.sandbox.root / "other"
    mate.git("clone", "-q", mate.world.project, other)
    assert mate.denial("./ship prod", other) == ""


def test_the_variable_trusts_everything_and_leaves_no_trust_behind(mate):
    mate.world.settings = Settings(trust_project=True)
    assert f"{JOB}EVIDENCE: it was learned elsewhere" in mate.denial("./ship prod")
    assert mate.world.attempt("./ship prod", "same").action == "deny"
    assert mate.world.attempt("./ship prod", "same").action == "none"
    mate.world.settings = Settings()
    assert mate.denial("./ship prod") == ""


def test_a_repository_cannot_set_the_variable_for_itself(mate, shared_key):
    def is_marked():
        return mate.cli.json("show", shared_key, env={"DEJAVU_TRUST_PROJECT": "1"})["author"] == "repository"

    assert not is_marked()
    put(mate.world.project / ".claude/settings.json", '{"env": {"DEJAVU_TRUST_PROJECT": "1"}}')
    assert is_marked()


def test_what_i_shared_needs_no_trust_from_me(lead, shared_key):
    assert lead.cli.json("trust") == {"accepted": False, "entries": []}
    assert JOB in lead.denial("./ship prod")


def test_a_program_that_a_teammate_lacks_is_not_denied_where_it_exists(mate):
    key = key_of("missing-program", "bash", "protoc")
    mate.world.rewrite(lambda gates: gates.append(entry("protoc", key=key, kind="missing-program")))
    mate.cli("trust", "--yes")
    assert mate.denial("protoc a.proto")
    for name in ("protoc", "protoc.exe"):
        put(mate.world.programs / name, "").chmod(0o755)
    assert mate.denial("protoc a.proto") == ""


def test_gates_that_a_lost_store_left_in_a_private_file_can_be_trusted(lead):
    lead.cli("correct", lead.world.promote("./ship prod"), "Use the release job.")
    lead.world.store.close()
    shutil.rmtree(lead.world.paths.state)
    assert lead.denial("./ship prod") == ""
    lead.cli("trust", "--yes")
    assert JOB in lead.denial("./ship prod")


def test_doctor_says_that_something_waits(mate):
    assert "1 gate that you have not trusted" in mate.cli("doctor", code=None).stdout
    mate.cli("trust", "--yes")
    assert "not trusted" not in mate.cli("doctor", code=None).stdout
