"""The two things that the engine asks of Windows and that Python has no function for."""

import _winapi
import ctypes
import sys
from ctypes import byref, wintypes

assert sys.platform == "win32"

_advapi32 = ctypes.WinDLL("advapi32", use_last_error=True)
_kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)

_CURRENT_PROCESS = wintypes.HANDLE(-1)
_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_TOKEN_QUERY = 8
_TOKEN_USER = 1
_SDDL_REVISION = 1


class OwnerOnly(ctypes.Structure):
    """SECURITY_ATTRIBUTES that give this user every right to an object, and nobody else any."""

    _fields_ = (("length", wintypes.DWORD), ("descriptor", wintypes.LPVOID), ("inherit", wintypes.BOOL))

    def __init__(self) -> None:
        descriptor = wintypes.LPVOID()
        convert = _advapi32.ConvertStringSecurityDescriptorToSecurityDescriptorW
        _check(convert(f"D:P(A;;GA;;;{user_sid()})", _SDDL_REVISION, byref(descriptor), None))
        super().__init__(ctypes.sizeof(self), descriptor, False)

    @property
    def pointer(self) -> int:
        return ctypes.addressof(self)


def user_sid() -> str:
    """This user's security identifier, as text."""
    token = wintypes.HANDLE()
    _check(_advapi32.OpenProcessToken(_CURRENT_PROCESS, _TOKEN_QUERY, byref(token)))
    user = ctypes.create_string_buffer(256)
    try:
        _check(_advapi32.GetTokenInformation(token, _TOKEN_USER, user, len(user), byref(wintypes.DWORD())))
    finally:
        _kernel32.CloseHandle(token)
    # A TOKEN_USER begins with a pointer to the identifier.
    text = wintypes.LPWSTR()
    _check(_advapi32.ConvertSidToStringSidW(wintypes.LPVOID.from_buffer(user), byref(text)))
    return str(text.value)


def start_time(pid: int) -> int:
    """When a process started, in the system's own units. 0 if there is none that this user may see."""
    try:
        process = _winapi.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, False, pid)
    except OSError:
        return 0
    started, unused = ctypes.c_uint64(), byref(ctypes.c_uint64())
    _kernel32.GetProcessTimes(wintypes.HANDLE(process), byref(started), unused, unused, unused)
    _winapi.CloseHandle(process)
    return started.value


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
