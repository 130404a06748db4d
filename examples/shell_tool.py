"""A shell tool with dejavu around it, for any framework. It runs whatever the model asks: give it a sandbox."""

import os
import signal
import subprocess
import tempfile

from dejavu.core import Call, Engine, Outcome

TIME_LIMIT_SECONDS = 120


def run_shell(engine: Engine, session: str, command: str) -> str:
    """The command's output with any note, or the reason why it was not run."""
    call = Call("bash", command, session, os.getcwd())
    if (decision := engine.before(call)).action == "deny":
        return decision.message
    outcome = _run(command)
    return "\n".join(filter(None, (outcome.output, engine.after(call, outcome).message)))


def _run(command: str) -> Outcome:
    # A pipe would be held open by whatever the command leaves running in the background.
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log.fileno(), "stderr": log.fileno()}
        process = subprocess.Popen(command, shell=True, start_new_session=True, **streams)
        try:
            code = process.wait(TIME_LIMIT_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            code = None
        log.seek(0)
        output = log.read()
    if code is None:
        return Outcome("failure", f"{output}\nThe command timed out.", timed_out=True)
    return Outcome("failure" if code else "success", output, code)
