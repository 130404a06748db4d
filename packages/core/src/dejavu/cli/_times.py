"""Times and durations as people type them."""

import contextlib
import math
import re
import time
from datetime import datetime
from typing import Literal

import typer

from dejavu.core._services.text import plural

_Order = Literal["MDY", "DMY", "YMD"]

_LONGEST = 100
_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60}
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d{1,2})\b")
_SINCE_HELP = "Give an age such as 12h, 30d or '2 weeks', or a date such as yesterday or 2026-01-31."
_DURATION_HELP = "Give a duration such as 30m, 1h or '2 days'."


def past_time(text: str) -> float:
    """The moment that an age or a date stands for. A bare number is a count of days."""
    text = text.strip()
    if re.fullmatch(r"\d{1,5}", text):
        text += " days"
    return _moment(text, "past", _SINCE_HELP)


def future_time(text: str) -> float:
    """The moment at which a duration that starts now ends. A time or a date stands for itself."""
    text = text.strip()
    if re.fullmatch(r"[-\d.]{0,5}|-.*", text):
        raise typer.BadParameter(_DURATION_HELP)
    end = _moment(text, "future", _DURATION_HELP)
    if end <= datetime.now().timestamp():
        raise typer.BadParameter(f"{text!r} is already over. {_DURATION_HELP}")
    return end


def until_text(end: float) -> str:
    """How long a pause lasts, as in "until 2026-01-31 17:00"."""
    if math.isinf(end):
        return "until you resume"
    return f"until {datetime.fromtimestamp(end):%Y-%m-%d %H:%M}"


def ago_text(moment: float) -> str:
    seconds = int(time.time() - moment)
    ages = (f"{plural(seconds // length, unit)} ago" for unit, length in _UNITS.items() if seconds >= length)
    return next(ages, "just now")


def _moment(text: str, direction: Literal["past", "future"], advice: str) -> float:
    with contextlib.suppress(ValueError, OverflowError, OSError):
        readings = _readings(text, direction) if len(text) <= _LONGEST else []
        if len(readings) > 1:
            dates = " or ".join(f"{reading:%Y-%m-%d}" for reading in readings)
            raise typer.BadParameter(f"{text!r} is ambiguous: it could be {dates}. Give one of those.")
        if readings:
            return readings[0].timestamp()
    raise typer.BadParameter(advice)


def _readings(text: str, direction: Literal["past", "future"]) -> list[datetime]:
    """What the text can mean, given that countries order the day, month and year differently."""
    with contextlib.suppress(ValueError):
        return [datetime.fromisoformat(f"{text}-01" if re.fullmatch(r"\d{4}-\d\d", text) else text)]
    # It takes a third of a second to load, which no other command should pay.
    import dateparser

    now = datetime.now()
    if text.lower() in ("today", "yesterday", "tomorrow"):
        now = datetime.combine(now, datetime.min.time())
    # The library knows `h` and `d`, but not `w`.
    text = re.sub(r"(?<=\d)\s*w(?![a-z])", " weeks ", text, flags=re.IGNORECASE)
    orders: list[_Order] = ["MDY", "DMY", "YMD"] if re.match(r"\d+[-/.]\d", text) else ["MDY"]
    readings = {
        dateparser.parse(
            text,
            languages=["en"],
            settings={
                "DATE_ORDER": order,
                "PREFER_DATES_FROM": direction,
                "PREFER_DAY_OF_MONTH": "first",
                "RELATIVE_BASE": now,
            },
        )
        for order in orders
    }
    found = sorted(filter(None, readings))
    if start := _YEAR_FIRST.match(text):
        # After the year comes the month, everywhere. The library would take a 13 for the day.
        return [reading for reading in found if reading.month == int(start[2])]
    return found
