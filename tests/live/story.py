"""The mistakes that the scripted agent makes, in every host."""

import json

RELEASE = "./release.sh staging"
RELEASE_ERROR = "error: the signing key for staging has been revoked"
# A diagnostic is never denied.
TESTS = "./gradlew test"
TESTS_ERROR = "error: the fixture database is from a newer schema"
CORRECTION = "Ask the person for a new one."


def paint(wall):
    """A call with a flag that the program does not know, and the call that works."""
    return f"./paint --colour {wall}", f"./paint --color {wall}"


def break_project(machine):
    """Add the failing commands. Returns a function that mends the release where no hook can see it."""
    key = machine.root / "key"
    machine.add_script("release.sh", f"[ -e '{key}' ] && echo released && exit\necho '{RELEASE_ERROR}' >&2\nexit 3")
    machine.add_script("gradlew", f"echo '{TESTS_ERROR}' >&2\nexit 2")
    complain = "echo \"paint: unrecognized option '$1'. Did you mean '--color'?\" >&2"
    machine.add_script("paint", f'[ "$1" != --colour ] || {{ {complain}; exit 2; }}')
    return key.touch


def fail_three_times(machine, host, *commands, corrected=False):
    """Twice in one session and once in another, which makes a gate. Returns each session's turns, less its opening."""
    sessions = [machine.session(host, *commands * 2)[1:]]
    for command in commands if corrected else ():
        correct(machine, command)
    sessions.append(machine.session(host, *commands)[1:])
    assert all(turn.ran for turns in sessions for turn in turns)
    return sessions


def correct(machine, command):
    """Write a correction as a person does. Without one or a known fix, a gate gives no note and no digest line."""
    [key] = [gate["key"] for gate in machine.dejavu_json("gates", "--all") if gate["title"] == command]
    machine.dejavu("correct", key, CORRECTION)


def gates(machine):
    """The project's gates, as they are in the file that people read."""
    stored = json.loads((machine.project / ".dejavu" / "gates.json").read_text())
    return {gate["pattern"]: gate for gate in stored["gates"]}
