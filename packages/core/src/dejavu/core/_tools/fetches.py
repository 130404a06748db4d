"""What a fetch is known by, and the two ways in which a site keeps turning it away."""

from urllib.parse import urlsplit

from dejavu.core._causes.wording import compiled
from dejavu.core._model.gates import fingerprint
from dejavu.core._regex import regex

_HOST = regex(r"[a-z0-9_.:-]{1,100}")
# Anything else may be an id or a token.
_PLAIN_SEGMENT = regex(r"[A-Z]?[a-z]{1,15}(?:[-_][a-z]{1,15}){0,2}|v?\d{1,2}(?:\.\d{1,2})?")
_URL = r"(?i)\b[a-z]{2,10}://\S+"
_STATUS = (
    r"(?i)\b(?:HTTP(?:/[\d.]+)?(?: ?error)?|status(?:[ _]?code)?|code|error|returned|with)\W{1,3}([45]\d\d)\b"
    r"|\b([45]\d\d)\W{1,3}(?:client error|not found|forbidden|unauthori[sz]ed|gone)"
)
_REFUSED_IN_WORDS = r"(?i)\bunable to fetch from\b|\brobots\.txt\b"
_REFUSED = ("401", "403", "451")
_MISSING = ("404", "410")


def place_of(url: str) -> str:
    """The host, and the path's first segment if that is a plain word. Empty for what is not a clear URL."""
    try:
        parts = urlsplit(url if "://" in url else f"//{url}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return ""
    # In `https://ana:12/34@host`, what reads as a host and a port is a name and a password.
    if not _HOST.fullmatch(host) or (port is not None and "@" in url.partition(parts.netloc)[2]):
        return ""
    segment = parts.path.removeprefix("/").partition("/")[0]
    address = host if port is None else f"{host}:{port}"
    return f"{address}/{segment}" if _PLAIN_SEGMENT.fullmatch(segment) else address


def segments_of(url: str) -> list[str]:
    """Those of the path. One that is no plain word is only a fingerprint, with a `#` before it."""
    path = urlsplit(url if "://" in url else f"//{url}").path
    return [each if _PLAIN_SEGMENT.fullmatch(each) else f"#{fingerprint(each)}" for each in path.split("/") if each]


def is_missing_page(error: str) -> bool:
    return error.removeprefix("HTTP ") in _MISSING


def read_fetch_error(error: str) -> tuple[str, str] | None:
    """The error in fixed words, and what to do. None for any fault that may pass, such as the network's."""
    text = compiled(_URL).sub("", error)
    found = compiled(_STATUS).search(text)
    status = (found[1] or found[2]) if found else ""
    if status in _MISSING:
        advice = "Pages fetched from there keep turning out not to exist. Search for the page or follow a link to it."
        return f"HTTP {status}", advice
    if status in _REFUSED or (not status and compiled(_REFUSED_IN_WORDS).search(text)):
        advice = "Fetches from there keep being refused. Use another source, or ask the user for the content."
        return f"HTTP {status}" if status else "the fetch was refused", advice
    return None
