"""The resident engine: one request at a time, from the listening socket that it was given as stdin.

A client sends nothing until it is greeted. So one that tires of waiting for its turn knows that the engine has not
seen its request, and can safely answer it in-process.
"""

import contextlib
import os
import signal
import socket
import sys
import time
from collections.abc import Iterable
from typing import BinaryIO

from dejavu.core._hook.dispatch import Dispatcher
from dejavu.core._hook.residence import READY, STUCK_SECONDS, Residence

_TICK_SECONDS = 1
_CLIENT_SECONDS = 0.25
"""A client has its whole request ready before it connects. One that is slower than this has stalled."""


def serve(dispatcher: Dispatcher, residence: Residence, lock_descriptor: int) -> None:
    with open(lock_descriptor, "ab", buffering=0) as lock, socket.socket(fileno=0) as listener:
        _Engine(dispatcher, residence, lock).run(listener)
        # Whoever waits for the lock may want to remove the store next.
        dispatcher.close()
        residence.vacate(lock)


class _Engine:
    def __init__(self, dispatcher: Dispatcher, residence: Residence, lock: BinaryIO) -> None:
        self._dispatcher = dispatcher
        self._lock = lock
        # Installing or removing any package changes a folder on sys.path.
        self._anchors = [str(residence.socket), residence.script, sys.executable, *sys.path]
        self._socket = residence.socket
        self._stamps: dict[str, tuple[int, int] | None] = {}
        self._used = self._ticked = time.monotonic()

    def run(self, listener: socket.socket) -> None:
        self._changed([*self._anchors, *_sources()])
        self._lock.write(READY)
        listener.settimeout(_TICK_SECONDS)
        while self._is_wanted():
            # Unhandled, the alarm ends the process even inside a C library.
            signal.alarm(STUCK_SECONDS)
            with contextlib.suppress(TimeoutError, ConnectionError), listener.accept()[0] as link:
                if self._changed(self._anchors):
                    return
                self._converse(link)
            os.chdir("/")

    def _converse(self, link: socket.socket) -> None:
        # A request that is cut short or is not ours gets no answer.
        with contextlib.suppress(OSError, EOFError, ValueError, TypeError, AttributeError):
            link.settimeout(_CLIENT_SECONDS)
            link.sendall(b"!")
            answer = self._dispatcher.respond(_receive(link))
            self._used = time.monotonic()
            link.settimeout(_CLIENT_SECONDS)
            link.sendall(answer)

    def _is_wanted(self) -> bool:
        now, settings = time.monotonic(), self._dispatcher.settings
        if now - self._ticked >= _TICK_SECONDS:
            self._ticked = now
            os.utime(self._lock.fileno())
            if self._changed([*self._anchors, *_sources()]) or not os.fstat(self._lock.fileno()).st_nlink:
                return False
        return settings.resident and now - self._used < settings.idle_seconds and self._socket.exists()

    def _changed(self, paths: Iterable[str]) -> bool:
        stamps = {path: _stamp(path) for path in paths}
        self._stamps = stamps | self._stamps
        return not stamps.items() <= self._stamps.items()


def _receive(link: socket.socket) -> bytes:
    deadline = time.monotonic() + _CLIENT_SECONDS
    chunks = []
    while chunk := link.recv(1 << 16):
        chunks.append(chunk)
        link.settimeout(max(deadline - time.monotonic(), 0))
    return b"".join(chunks)


def _sources() -> list[str]:
    """The files of our own loaded modules, which in an editable install change without a trace on sys.path."""
    return [
        file for name, module in list(sys.modules.items()) if name.startswith("dejavu.") and (file := module.__file__)
    ]


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns
