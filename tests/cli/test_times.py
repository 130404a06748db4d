import time
from datetime import date, datetime, timedelta

import pytest
import typer

from dejavu.cli._times import past_time

HOUR = 3600


@pytest.mark.parametrize(
    ("text", "hours"),
    [("12h", 12), ("30d", 720), ("30D", 720), ("30", 720), ("30 days", 720), ("2w", 336), (" 2 Weeks ago", 336)],
)
def test_an_age(text, hours):
    # A change to or from summer time moves it by an hour.
    assert past_time(text) == pytest.approx(time.time() - hours * HOUR, abs=HOUR + 60)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2026-12-01", "2026-12-01"),
        ("2026/12/01", "2026-12-01"),
        ("2026.1.2 10:30", "2026-01-02T10:30"),
        ("2026-12", "2026-12-01"),
        ("1 Dec 2025", "2025-12-01"),
        ("13/02/2026", "2026-02-13"),
        ("02/02/2026", "2026-02-02"),
        ("2026-01-31T10:00+02:00", "2026-01-31T08:00Z"),
        ("Yesterday", str(date.today() - timedelta(days=1))),
    ],
)
def test_a_date(text, meant):
    assert past_time(text) == datetime.fromisoformat(meant).timestamp()


@pytest.mark.parametrize("text", ["01/02/2026", "1.2.2026"])
def test_an_ambiguous_date_is_refused_with_both_readings(cli, text):
    assert "ambiguous: it could be 2026-01-02 or 2026-02-01" in cli("learn", "--since", text, code=2).stderr


@pytest.mark.parametrize("text", ["soon", "", "2026-13-01", "2026/02/30", "9" * 20 + "d", "1 day " * 100])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(typer.BadParameter, match="such as 12h"):
        past_time(text)
