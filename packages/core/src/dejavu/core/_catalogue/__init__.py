"""What dejavu knows about programs, as data, and what a command's words alone say about it."""

from dejavu.core._catalogue.catalogue import Catalogue, built_in, cached, entry_for, use
from dejavu.core._catalogue.names import family, program_name, words_in
from dejavu.core._catalogue.schema import HARMLESS, Effect, Entry, Job, Wait, worst
from dejavu.core._catalogue.usage import Usage, usage_of
from dejavu.core._catalogue.vocabulary import VOCABULARY

__all__ = [
    "HARMLESS",
    "VOCABULARY",
    "Catalogue",
    "Effect",
    "Entry",
    "Job",
    "Usage",
    "Wait",
    "built_in",
    "cached",
    "entry_for",
    "family",
    "program_name",
    "usage_of",
    "use",
    "words_in",
    "worst",
]
