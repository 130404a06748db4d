import json
import re
import shlex
from pathlib import Path

from dejavu.recall._pointer import pointer

PAGE = Path(__file__).parents[2] / "docs/recall.md"


def test_the_manual_leads_from_init_to_a_first_match(sandbox):
    steps = "".join(re.findall(r"```console\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)).split("$ ")[1:]
    assert len(steps) >= 3
    for step in steps:
        command, _, shown = step.replace("\\\n", "").partition("\n")
        program, *words = shlex.split(command)
        printed = sandbox.run(sandbox.scripts / program, *words).stdout.replace("\\", "/")
        assert re.fullmatch(".*".join(map(re.escape, shown.split("  ...\n"))), printed, re.DOTALL), printed
    prompt, note = re.search(r'"(.*)" adds a note:\n\n```text\n(.*)', PAGE.read_text("utf-8")).groups()
    assert pointer(sandbox.project, prompt, lambda name: True) == note


def test_add_takes_its_options_and_standard_input(sandbox):
    sandbox.dejavu("recall", "init")
    options = shlex.split("-k 'tax, vat' -k rates --aliases duty --weight 1 --id vat --open-loop --text -")
    sandbox.dejavu("recall", "add", "New rates", *options, stdin="\ufeffThey change in May.\n")
    record = (sandbox.project / "memory/open-loops/vat.md").read_text("utf-8")
    assert "## Why it matters\n\nThey change in May.\n" in record
    entry = json.loads((sandbox.project / "memory/impressions.jsonl").read_bytes())
    assert (entry["keywords"], entry["aliases"], entry["weight"]) == (["tax", "vat", "rates"], ["duty"], 1)


def test_a_refusal_says_what_to_do(sandbox):
    done = sandbox.dejavu("recall", "feedback", "helpful", "tax", check=False)
    assert done.returncode == 1
    assert done.stderr.endswith("run `dejavu recall init` in the project's root\n")
