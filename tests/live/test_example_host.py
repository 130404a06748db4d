"""The host that the manual shows how to add, in the real Qwen Code."""

import json

from tests.example_host import install_example
from tests.live import dialects
from tests.live.dialects import ToolCall
from tests.live.story import CORRECTION, RELEASE, RELEASE_ERROR, break_project, fail_three_times


class Qwen:
    name = "qwen"
    dialect = staticmethod(dialects.openai_chat)
    headless = ("--auth-type", "openai", "--yolo", "-p")

    def shell(self, command):
        return ToolCall("run_shell_command", {"command": command, "is_background": False})

    def settings(self, url):
        env = {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": "dummy", "OPENAI_MODEL": "scripted"}
        config = {"privacy": {"usageStatisticsEnabled": False}, "general": {"enableAutoUpdate": False}}
        return env, {".qwen/settings.json": json.dumps(config)}


def test_it_learns_denies_and_gives_the_digest(new_machine):
    host = Qwen()
    machine = new_machine(host, wired=False)
    machine.add_dejavu()
    install_example(machine.scripts.parent)
    machine.dejavu("install", "qwen")
    break_project(machine)
    fail_three_times(machine, host, RELEASE, corrected=True)

    opening, reminded = machine.session(host, RELEASE)

    assert CORRECTION in opening.heard
    assert (reminded.ran, reminded.messages) == (False, ["REMINDER"])
    assert RELEASE_ERROR in reminded.heard
