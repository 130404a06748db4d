"""A throwaway machine for real processes: its own home, one repository, and an environment built from nothing."""

import json
import os
import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(sys.executable).parent


class Sandbox:
    def __init__(self, root, scripts=SCRIPTS):
        self.root = root
        self.scripts = scripts
        self.home = root / "home"
        self.home.mkdir()
        self.env = {
            "HOME": str(self.home),
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
            # A test of the resident engine turns it on, and answers for stopping it.
            "DEJAVU_RESIDENT": "0",
            # The tests of notes turn it on. Others would have to step round it at each session's start.
            "DEJAVU_INVITE_NOTES": "0",
        }
        if sys.platform == "win32":
            self.env |= {name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC", "PATH", "PATHEXT")}
            self.env |= {"USERPROFILE": str(self.home), "DEJAVU_HOME": str(self.home / "dejavu")}
        self.project = self.repository("project")

    def repository(self, name):
        path = self.root / name
        subprocess.run(["git", "init", "-q", str(path)], env=self.env, check=True)
        return path

    def run(self, *words, cwd=None, env=None, stdin="", check=True):
        done = subprocess.run(
            [str(word) for word in words],
            cwd=cwd or self.project,
            env=self.env | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def dejavu(self, *words, **options):
        return self.run(self.scripts / "dejavu", *words, **options)

    def dejavu_json(self, *words, **options):
        return json.loads(self.dejavu(*words, "--json", **options).stdout)
