import json
import re
import sys
from pathlib import Path

import pytest

import dejavu.opencode
from tests.opencode.bridge import Plugins

BRIDGE = Path(dejavu.opencode.__file__).with_name("bridge.js")
CHILD = (sys.executable, "-I", str(Path(__file__).with_name("child.py")))


@pytest.fixture
def load(sandbox):
    """Loads the bridge into node, with a child that does as each command says."""
    loaded = []

    def load(argv=CHILD, copies=1, major=1, **milliseconds):
        source = BRIDGE.read_text(encoding="utf-8")
        for name, value in milliseconds.items():
            source = re.sub(rf"{name.upper()} = \d+", f"{name.upper()} = {value}", source)
        file = sandbox.root / "dejavu.js"
        file.write_text(source.replace('["DEJAVU_HOOK_ARGV"]', json.dumps(argv)), encoding="utf-8")
        loaded.append(Plugins([file] * copies, sandbox.project, sandbox.env, major))
        return loaded[-1]

    yield load
    for plugins in loaded:
        plugins.close()


@pytest.fixture
def requests(sandbox):
    """Gives what that child has been sent."""
    return lambda: [json.loads(line) for line in (sandbox.project / "requests").read_text().splitlines()]
