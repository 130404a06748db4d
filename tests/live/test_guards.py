import json
import re

from tests.live.hosts import CODEX
from tests.live.machine import wait_until

SERVE = "npm run dev"


def test_a_server_is_stopped_and_starts_in_the_background_as_the_message_says(new_machine, host):
    machine = new_machine(host)
    machine.write(machine.project / "package.json", json.dumps({"scripts": {"dev": "vite"}}))
    stop, ended = machine.root / "stop", machine.root / "ended"
    serve = f"for _ in $(seq 200); do [ -e '{stop}' ] && break; sleep 0.2; done"
    machine.add_program("npm", f"{serve}\ntouch '{ended}'")
    was_running = []

    def do_as_told():
        correction = machine.model.script.turns[-1].line("CORRECTION:")
        if argument := re.search(r"same call with `(\w+): (.+?)`", correction):
            return host.shell(SERVE, **{argument[1]: json.loads(argument[2])})
        ending = re.search(r"Add `(.+?)` to it", correction)[1]
        return f"{SERVE} {ending}".replace("/tmp/", f"{machine.root}/")

    def look_and_stop_it():
        wait_until(machine.count_runs, seconds=20)
        was_running.append(not ended.exists())
        stop.touch()
        wait_until(ended.exists, seconds=20)

    if host is CODEX:
        # It hands back a command that is still running, so there is nothing to guard against.
        _, started = machine.session(host, host.shell(SERVE, yield_time_ms=1000), look_and_stop_it)
    else:
        _, stopped, started = machine.session(host, SERVE, do_as_told, look_and_stop_it)
        assert (stopped.ran, stopped.messages) == (False, ["REMINDER"])

    assert (started.messages, was_running, machine.count_runs()) == ([], [True], 1)
