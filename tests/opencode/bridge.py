"""Plugins loaded into node, and called as OpenCode calls them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from dejavu.core._install.texts import MARK, bridge_argv
from tests.wired import USER_FILES, put

NODE = shutil.which("node")
needs_node = pytest.mark.skipif(not NODE, reason="needs node")


def put_first_bridge(home):
    """Replace the installed bridge with the file that the first release would have written."""
    path = home / USER_FILES["opencode"]
    argv = json.dumps(bridge_argv(path.read_bytes()))
    source = Path(__file__).with_name("first_bridge.js").read_text(encoding="utf-8")
    return put(path, f"// {MARK}\n// Runs {argv}\n" + source.replace('["DEJAVU_HOOK_ARGV"]', argv))


class Plugins:
    def __init__(self, files, directory, env, major=1):
        words = [NODE, Path(__file__).with_name("host.mjs"), str(major), directory, *files]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._node = subprocess.Popen(words, cwd=directory, env=env, encoding="utf-8", **pipes)

    def call(self, hook, input=None, output=None):
        """The hook's second argument as the plugins left it, and the message of what they threw."""
        print(json.dumps({"hook": hook, "input": input, "output": output}), file=self._node.stdin, flush=True)
        reply = json.loads(self._node.stdout.readline())
        return reply["output"], reply["error"]

    def close(self):
        self.call("dispose")
        _, complaints = self._node.communicate(timeout=30)
        assert (self._node.returncode, complaints) == (0, "")
