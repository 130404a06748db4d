from tests.live.story import RELEASE, TESTS, break_project, fail_three_times, gates, paint


def make_mistakes(machine, host):
    break_project(machine)
    fail_three_times(machine, host, RELEASE, TESTS, *paint("wall"))


def evidence(machine):
    """Every pattern, promoted or not, less what depends on the machine and the time."""
    fields = ("key", "status", "correction", "error", "failures", "sessions")
    patterns = machine.dejavu_json("gates", "--all")
    return {pattern["title"]: [pattern[field] for field in fields] for pattern in patterns}


def test_learning_from_history_gives_the_gates_that_the_hooks_do(new_machine, host):
    watched, unwatched = new_machine(host), new_machine(host, wired=False)
    make_mistakes(watched, host)
    make_mistakes(unwatched, host)
    seen_live = evidence(watched)
    assert len(gates(watched)) == 3

    unwatched.add_dejavu()
    unwatched.dejavu("learn")
    watched.dejavu("learn")

    assert gates(unwatched) == gates(watched)
    assert evidence(unwatched) == seen_live
    assert evidence(watched) == seen_live
