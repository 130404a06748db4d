"""Every host's reports of a call let the report join a message to the try that follows it."""

import json


def test_a_followed_fix_is_counted_once_as_having_worked(host, machine, open_agent, script):
    project = machine.repository("report")
    agent = open_agent(project, env={"DEJAVU_AUTOFIX": "1"})

    def calls():
        done = machine.run(machine.scripts / f"dejavu-{host}", "report", "--json", cwd=project)
        return json.loads(done.stdout)["calls"]

    script("uv", "echo '0 errors'")
    for folder in ("app", "lib"):
        agent.new_session()
        agent.run(f"pylint {folder}")
        agent.run(f"uv run pylint {folder}")
    before = calls()

    agent.new_session()
    if not agent.run("pylint src").rewrite:
        agent.run("uv run pylint src")

    after = calls()
    for name in ("total", "worked"):
        assert sum(after[act][name] - before[act][name] for act in after) == 1, after
