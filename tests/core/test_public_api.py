from concurrent.futures import ThreadPoolExecutor

import dejavu.core
from dejavu.core import Call, Engine, Outcome

FAILURE = Outcome("failure", "error: frozen", 1)


def test_the_public_names():
    assert dejavu.core.__all__ == [
        "Call",
        "Decision",
        "DejavuError",
        "Engine",
        "Explanation",
        "FindingInfo",
        "FixInfo",
        "GateInfo",
        "GateMatch",
        "Gates",
        "NoteInfo",
        "Notes",
        "Outcome",
        "RecipeInfo",
        "Recipes",
        "StepInfo",
        "Tool",
    ]


def test_an_engine_can_be_shared_between_threads(sandbox):
    engine = Engine(sandbox.home)
    calls = [
        Call("bash", "ship prod", f"session-{number % 4}", str(sandbox.project), str(number)) for number in range(40)
    ]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda call: engine.after(call, FAILURE), calls))
    assert (
        "40 failures across 4 sessions" in engine.before(Call("bash", "ship prod", "new", str(sandbox.project))).message
    )
    engine.close()


def test_a_fault_gives_no_verdict_and_loses_no_bytes(sandbox):
    engine, call = Engine(sandbox.home), Call("bash", "ship prod", "one", str(sandbox.project))
    engine.after(call, FAILURE)
    database = sandbox.home / "state" / "state.db"
    engine.close()
    database.write_bytes(b"precious " * 100)
    decision = engine.before(call)
    assert (decision.action, "not a database" in decision.reason) == ("none", True)
    assert [path.read_bytes() for path in database.parent.glob("*.corrupt-*Z")] == [b"precious " * 100]
    assert engine.before(call).reason == "it meets no gate"
    engine.close()


def test_an_unusable_home_raises_nothing(sandbox):
    (sandbox.home / "state").touch()
    engine, call = Engine(sandbox.home), Call("bash", "ship prod", "one", str(sandbox.project))
    decisions = [engine.session_started("one", call.cwd), engine.before(call), engine.after(call, FAILURE)]
    engine.session_ended("one")
    assert {decision.action for decision in decisions} == {"none"}
