"""Learning from the history that hosts keep, through the same engine as the hooks."""

from dejavu.core._learn.learner import Learner
from dejavu.core._learn.mistakes import Mistake, most_repeated
from dejavu.core._learn.tally import Tally
from dejavu.core._learn.timeline import Source, find_sources

__all__ = ["Learner", "Mistake", "Source", "Tally", "find_sources", "most_repeated"]
