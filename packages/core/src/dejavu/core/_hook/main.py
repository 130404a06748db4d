"""What the client does when it needs the whole package."""

import contextlib
import gc

from dejavu.core._hook.client import DEADLINE_SECONDS
from dejavu.core._hook.dispatch import Dispatcher
from dejavu.core._paths import Paths
from dejavu.core._settings import Settings


def fall_back(script: str, data: bytes, fault: Exception) -> bytes:
    """Answer in this process, and start an engine for the next call.

    `fault` says what became of the request. TimeoutError: the engine has it and may still act on it, so there is no
    second try. EOFError: the engine died with it, and if it had been stored, this is a second report of the same call,
    which counts once. Anything else: no engine saw it.
    """
    with contextlib.closing(Dispatcher(Paths.locate(), is_retrying=isinstance(fault, EOFError))) as dispatcher:
        if isinstance(fault, TimeoutError):
            return dispatcher.give_up(data, f"The engine did not answer within {DEADLINE_SECONDS} s.")
        answer = dispatcher.respond(data)
    if dispatcher.settings.resident:
        from dejavu.core._hook.resident.process import EngineProcess

        with contextlib.suppress(OSError):
            EngineProcess.of(script).start(dispatcher.settings.idle_seconds)
    return answer


def serve(script: str, words: list[str]) -> None:
    from dejavu.core._hook import stdio
    from dejavu.core._hook.resident import server
    from dejavu.core._hook.resident.process import EngineProcess

    # The script turned the collector off, which imports only make slower. What they built is never garbage.
    gc.freeze()
    # At the default of 700, collecting takes a third of the time that a line of thousands of steps needs.
    gc.set_threshold(20_000)
    gc.enable()
    with contextlib.closing(Dispatcher(Paths.locate())) as dispatcher:
        if words[-1] == "--stdio":
            stdio.serve(dispatcher, words[:-1])
        else:
            lock, idle_seconds, _ = words
            dispatcher.settings = Settings(idle_seconds=float(idle_seconds))
            server.serve(dispatcher, EngineProcess.of(script), lock)
