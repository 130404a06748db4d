"""Print each named host's payload for a command, as the installed release makes it."""

import json
import os
import sys
from importlib.metadata import entry_points
from pathlib import Path

from dejavu.core import Call
from dejavu.core.hosts import Target

command, *names = sys.argv[1:]
call = Call("bash", command, "SESSION", os.getcwd(), "call")
target = Target(home=Path.home(), env={}, project=None, argv=(), sh="")
hosts = entry_points(group="dejavu.hosts")
print(json.dumps({name: hosts[name].load().wiring(target).probe(call) for name in names}))
