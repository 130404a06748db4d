"""Wording that the commands share with the messages to agents."""

from dejavu.core._messages import one_line, plural
from dejavu.core._program import installed_version, program_name
from dejavu.core._scrub import scrub, strip_controls
from dejavu.core._store.event_log import iso_time

__all__ = ["installed_version", "iso_time", "one_line", "plural", "program_name", "scrub", "strip_controls"]
