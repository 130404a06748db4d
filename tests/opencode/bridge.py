"""Plugins loaded into node, and called as OpenCode calls them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

NODE = shutil.which("node")
needs_node = pytest.mark.skipif(not NODE, reason="needs node")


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
