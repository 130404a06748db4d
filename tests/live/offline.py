"""`python offline.py COMMAND...` runs a command with loopback as its only network, where the system allows that."""

import os
import shutil
import subprocess
import sys

_LOOPBACK_ONLY = ("sh", "-c", 'ip link set lo up && exec "$@"', "sh")
_NAMESPACES = (("unshare", "--net"), ("unshare", "--net", "--map-root-user"))


def _isolation():
    for namespace in _NAMESPACES if shutil.which("unshare") else ():
        if subprocess.run([*namespace, *_LOOPBACK_ONLY, "true"], capture_output=True).returncode == 0:
            return [*namespace, *_LOOPBACK_ONLY]
    print("No network namespace can be made here, so the hosts can reach the network.", file=sys.stderr)
    return []


if __name__ == "__main__":
    command = [*_isolation(), *sys.argv[1:]]
    os.execvp(command[0], command)
