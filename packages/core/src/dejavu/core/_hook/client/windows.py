"""The client's channel on Windows: a named pipe that only its owner can open.

Any user can create a pipe under a name that has come free. So the engine leaves its pipe's name and
a random greeting in the user's own local folder, and the client sends nothing to a pipe that greets
it otherwise.
"""

import _winapi
import nt
import sys
import time

assert sys.platform == "win32"

PIPE_PREFIX = r"\\.\pipe\dejavu-"
_ANONYMOUS = 0x100000
"""SECURITY_SQOS_PRESENT with SECURITY_ANONYMOUS: whoever serves the pipe cannot act as this user."""

environ = {
    name.upper().encode(errors="surrogatepass"): value.encode(errors="surrogatepass")
    for name, value in nt.environ.items()
}


class Pipe:
    """One end of a pipe that carries whole messages. An operation past its deadline raises TimeoutError."""

    def __init__(self, handle: int) -> None:
        self.handle = handle

    def send(self, message: bytes, deadline: float) -> None:
        finish(*_winapi.WriteFile(self.handle, message, overlapped=True), deadline)

    # A message marks its own end.
    send_last = send

    def receive(self, deadline: float) -> bytes:
        chunks = []
        status: int = _winapi.ERROR_MORE_DATA
        while status == _winapi.ERROR_MORE_DATA:
            reading, status = _winapi.ReadFile(self.handle, 1 << 16, overlapped=True)
            status = finish(reading, status, deadline)
            chunks.append(reading.getbuffer() or b"")
        return b"".join(chunks)

    def close(self) -> None:
        _winapi.CloseHandle(self.handle)


def finish(operation: _winapi.Overlapped, status: int, deadline: float) -> int:
    """Wait for an operation that began with `status`, and return the status that it ends with."""
    is_pending = status == _winapi.ERROR_IO_PENDING
    if is_pending and _winapi.WaitForSingleObject(operation.event, _milliseconds_until(deadline)):
        operation.cancel()
    # One that ended just before it could be cancelled counts as done.
    status = operation.GetOverlappedResult(True)[1]
    if status == _winapi.ERROR_OPERATION_ABORTED:
        raise TimeoutError
    return status


def read_input(seconds: float) -> "bytes | None":
    """The next piece of stdin, which is empty at its end. None if nothing comes within this time."""
    deadline = time.monotonic() + seconds
    try:
        while not _winapi.PeekNamedPipe(_winapi.GetStdHandle(_winapi.STD_INPUT_HANDLE))[0]:
            if time.monotonic() > deadline:
                return None
            time.sleep(0.0005)
    except OSError:
        # The pipe was closed, or stdin is a file.
        pass
    return nt.read(0, 1 << 16)


def address(script: str, env: "dict[bytes, bytes]") -> "tuple[bytes, str]":
    """The folder and the name of the file that says where the engine of this install and store listens.

    DEJAVU_HOME does not move it, since that may be a folder that others can read, or on a share.
    """
    local, own = env.get(b"LOCALAPPDATA", b""), env.get(b"DEJAVU_HOME", b"")
    if not (_is_absolute(local) and _is_absolute(own or local)):
        raise FileNotFoundError
    # Git Bash and PowerShell spell the same paths differently.
    places = nt.stat(script[: -len("/hook.py")])[1:3], own.replace(b"/", b"\\").lower()
    name = int.from_bytes(repr(places).encode()) % (2**64 - 59)
    return local + b"\\dejavu\\run", f"{name:016x}"


def exchange(folder: bytes, name: str, request: bytes, greeting_seconds: float, seconds: float) -> bytes:
    """Wait to be greeted, send the request, and return the answer."""
    start = time.monotonic()
    with open(folder + b"\\" + name.encode(), "rb", buffering=0) as file:
        pipe_name, _, greeting = file.read().partition(b" ")
    # The file is empty while the engine starts or stops, and a power cut may leave it full of zeros.
    if not pipe_name.isalnum():
        raise ConnectionError
    pipe = connect(pipe_name.decode(), start + greeting_seconds)
    try:
        try:
            if pipe.receive(start + greeting_seconds) != greeting:
                raise PermissionError
            pipe.send(request, time.monotonic() + greeting_seconds)
        except OSError:
            raise ConnectionError from None
        return pipe.receive(start + seconds)
    except BrokenPipeError:
        # The engine closed its end without an answer.
        return b""
    finally:
        pipe.close()


def connect(name: str, deadline: float) -> Pipe:
    """Open the pipe as soon as it has room for another client."""
    path = PIPE_PREFIX + name
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    flags = _winapi.FILE_FLAG_OVERLAPPED | _ANONYMOUS
    while True:
        try:
            handle = _winapi.CreateFile(path, access, 0, 0, _winapi.OPEN_EXISTING, flags, 0)
        except OSError as error:
            if error.winerror != _winapi.ERROR_PIPE_BUSY or time.monotonic() > deadline:
                raise
            _winapi.WaitNamedPipe(path, _milliseconds_until(deadline))
        else:
            _winapi.SetNamedPipeHandleState(handle, _winapi.PIPE_READMODE_MESSAGE, None, None)
            return Pipe(handle)


def _milliseconds_until(deadline: float) -> int:
    return max(int((deadline - time.monotonic()) * 1000), 1)


def _is_absolute(path: bytes) -> bool:
    path = path.replace(b"/", b"\\")
    return path[1:3] == b":\\" or path.startswith(b"\\\\")
