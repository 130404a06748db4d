"""A dejavu that writes and checks the commands for Windows, on a system that is not."""

from tests.wired import second_environment

_AS_ON_WINDOWS = """
from dejavu.cli import main
from dejavu.core._install import host_setup, project
host_setup.WINDOWS = project.WINDOWS = True
main()
"""


class WindowsInstall:
    def __init__(self, sandbox):
        self._sandbox = sandbox
        self.folder = sandbox.root / "my environment"
        self._python = second_environment(self.folder)

    def __call__(self, *words, **options):
        return self._sandbox.run(self._python, "-c", _AS_ON_WINDOWS, *words, **options)
