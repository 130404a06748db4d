"""One mistake inside different commands is one lesson, with the fix that worked."""

from tests.live.hosts import CLAUDE
from tests.live.story import break_project, paint


def digest(opening):
    """Its first lesson, which is on the line after its heading."""
    return opening.heard.partition("[dejavu] DIGEST")[2].splitlines()[1]


def test_a_missing_python_is_corrected_to_python3(new_machine):
    machine = new_machine(CLAUDE)
    machine.remove_programs("python")
    for name in "abc":
        machine.write(machine.project / f"{name}.py", f"print('{name} says', 6 * 7)")
    machine.session(CLAUDE, "python a.py", "python3 a.py", "python b.py", "python3 b.py")
    machine.session(CLAUDE, "python -V", "python3 -V")

    opening, reminded, corrected = machine.session(CLAUDE, "python c.py", "python3 c.py")

    assert "python3" in digest(opening)
    assert reminded.messages == ["REMINDER"]
    assert "Exit code 127" not in reminded.heard
    assert reminded.line("RUN:") == "RUN: python3 c.py"
    assert "c says 42" in corrected.heard
    assert corrected.messages == []


def test_an_unknown_flag_is_corrected_to_the_one_that_worked(new_machine):
    machine = new_machine(CLAUDE)
    break_project(machine)
    machine.session(CLAUDE, *paint("north"), *paint("south"))
    machine.session(CLAUDE, *paint("east"))

    opening, reminded, corrected = machine.session(CLAUDE, *paint("west"))

    assert "--color" in digest(opening)
    assert (reminded.ran, reminded.messages) == (False, ["REMINDER"])
    assert reminded.line("RUN:") == "RUN: ./paint --color west"
    assert (corrected.ran, corrected.messages) == (True, [])
