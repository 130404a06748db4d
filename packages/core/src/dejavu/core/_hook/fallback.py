"""What the client does when no engine has answered."""

from dejavu.core._errors import DejavuError
from dejavu.core._hook.client import DEADLINE_SECONDS
from dejavu.core._hook.dispatch import Dispatcher, degrade
from dejavu.core._hook.request import Request, pack_answer
from dejavu.core._paths import Paths


def respond(data: bytes) -> bytes:
    """Answer in this process."""
    return Dispatcher(Paths.locate()).respond(data)


def give_up(data: bytes) -> bytes:
    """The engine holds the request and may still act on it, so there is no second try."""
    request = Request.unpack(data)
    degrade(Paths.locate(), request, DejavuError(f"The engine did not answer within {DEADLINE_SECONDS} s."))
    return pack_answer(None, [])
