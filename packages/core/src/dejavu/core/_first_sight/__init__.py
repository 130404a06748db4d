"""After a failure that no lesson is for: the answer that the checkout itself has. Needs no history."""

from dejavu.core._first_sight.hints import first_sight

__all__ = ["first_sight"]
