"""The resident engine's loop: one request at a time, until it is idle, unwanted or out of date.

A client sends nothing until it is greeted. So one that tires of waiting for its turn knows that the
engine has not seen its request, and can safely answer it in-process.
"""

import contextlib
import os
import sys
import time
from collections.abc import Iterable
from typing import BinaryIO

from dejavu.core._hook.dispatch import Dispatcher
from dejavu.core._hook.resident.process import READY, STUCK_SECONDS, EngineProcess, system

_TICK_SECONDS = 1
_CLIENT_SECONDS = 0.25
"""A client has its whole request ready before it connects. One that is slower than this has stalled."""


def serve(dispatcher: Dispatcher, process: EngineProcess, given_lock: str) -> None:
    with system.open_own_lock(given_lock) as lock, contextlib.closing(system.Listener(process.address)) as listener:
        _Engine(dispatcher, process, lock).run(listener)
        # Whoever waits for the lock may want to remove the store next.
        dispatcher.close()
        process.remove_files(lock)


class _Engine:
    def __init__(self, dispatcher: Dispatcher, process: EngineProcess, lock: BinaryIO) -> None:
        self._dispatcher = dispatcher
        self._process = process
        self._lock = lock
        # Installing or removing any package changes a folder on sys.path.
        self._watched = [str(process.address), process.script, sys.executable, *sys.path]
        self._stamps: dict[str, tuple[int, int] | None] = {}
        self._used = self._ticked = time.monotonic()

    def run(self, listener: system.Listener) -> None:
        self._changed([*self._watched, *_sources()])
        self._lock.write(READY)
        system.exit_after(STUCK_SECONDS)
        while self._is_wanted():
            with contextlib.suppress(TimeoutError, ConnectionError), listener.accept(_TICK_SECONDS) as link:
                if self._changed(self._watched):
                    return
                self._converse(link, listener.greeting)
            os.chdir(system.NEUTRAL_FOLDER)

    def _converse(self, link: system.Link, greeting: bytes) -> None:
        is_answered = False

        def answer_once(answer: bytes) -> None:
            nonlocal is_answered
            if not is_answered:
                is_answered = True
                # A client that has left must not undo what is being recorded.
                with contextlib.suppress(OSError):
                    link.send_last(answer, time.monotonic() + _CLIENT_SECONDS)

        # A request that is cut short or is not ours gets no answer.
        with contextlib.suppress(OSError, EOFError, ValueError, TypeError, AttributeError):
            deadline = time.monotonic() + _CLIENT_SECONDS
            link.send(greeting, deadline)
            answer_once(self._dispatcher.respond(link.receive(deadline), answer_once))
            self._used = time.monotonic()

    def _is_wanted(self) -> bool:
        now, settings = time.monotonic(), self._dispatcher.settings
        if now - self._ticked >= _TICK_SECONDS:
            self._ticked = now
            if self._changed([*self._watched, *_sources()]) or not os.fstat(self._lock.fileno()).st_nlink:
                return False
            os.utime(self._process.lock)
            system.exit_after(STUCK_SECONDS)
        is_idle = now - self._used >= settings.idle_seconds
        return settings.resident and not is_idle and self._process.address.exists()

    def _changed(self, paths: Iterable[str]) -> bool:
        stamps = {path: _stamp(path) for path in paths}
        self._stamps = stamps | self._stamps
        return not stamps.items() <= self._stamps.items()


def _sources() -> list[str]:
    """The files of our own loaded modules, which in an editable install change without a trace on sys.path."""
    ours = [module for name, module in list(sys.modules.items()) if name.startswith("dejavu.")]
    return [module.__file__ for module in ours if module.__file__]


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns
