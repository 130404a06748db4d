"""How old a lesson is. Time counts only while its project is in use.

A project that rests, or one session under a wrong clock, therefore costs no lesson.
"""

from msgspec import Struct

from dejavu.core._lifecycle.retention import DAY

_LONGEST_BREAK = 7 * DAY
_RECENT_DAYS = 30


class Usage(Struct, frozen=True):
    """The days on which a project, or any project, had a session, as days since the epoch."""

    days: frozenset[int] = frozenset()

    @property
    def latest(self) -> float:
        """The start of the last of those days."""
        return max(self.days, default=0) * DAY

    def time_ago(self, now: float, seconds: float) -> float:
        """The moment that lies `seconds` of use before `now`. A break of over a week counts as one day.

        Minus infinity if there has not been that much use.
        """
        moment = now
        for start in sorted((day * DAY for day in self.days if day * DAY < now), reverse=True):
            gap = moment - start
            # A day is known only by its start, so a week between two sessions can look like eight days.
            if gap > _LONGEST_BREAK + DAY:
                seconds -= DAY
            elif gap >= seconds:
                return moment - seconds
            else:
                seconds -= gap
            moment = start
            if seconds <= 0:
                return moment
        return float("-inf")

    def confirms(self, now: float) -> bool:
        """Whether the clock can be believed against dates that lie in its future.

        It can once it has seen more days of use lately than there are ahead of it.
        """
        today = now // DAY
        recent = sum(today - _RECENT_DAYS < day <= today for day in self.days)
        return recent > sum(day > today + 1 for day in self.days)
