"""The command line, run inside the test process in a sandbox's environment: for breadth, where a process is slow."""

import json
import os
import subprocess
import sys
from unittest import mock

import pytest

from dejavu.cli import main


class InProcess:
    def __init__(self, sandbox, monkeypatch, capsys):
        self._sandbox, self._monkeypatch, self._capsys = sandbox, monkeypatch, capsys

    def __call__(self, *words, code=0, cwd=None, env=None):
        self._monkeypatch.chdir(cwd or self._sandbox.project)
        self._monkeypatch.setattr(sys, "argv", ["dejavu", *map(str, words)])
        with mock.patch.dict(os.environ, self._sandbox.env | (env or {}), clear=True), pytest.raises(SystemExit) as end:
            main()
        done = subprocess.CompletedProcess(words, end.value.code or 0, *self._capsys.readouterr())
        assert code in (None, done.returncode), done.stdout + done.stderr
        return done

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options).stdout)
