"""Print each named host's payload for a command, as the first release makes it."""

import json
import os
import sys

from dejavu.core import Call
from dejavu.core._install.site import Site
from dejavu.core.hosts._host import load_host

command, *hosts = sys.argv[1:]
call = Call("bash", command, "SESSION", os.getcwd(), "call")
print(json.dumps({host: Site.of(load_host(host)).wiring.probe(call) for host in hosts}))
