"""The commands that put a toolchain on the shell's PATH, and do nothing else."""

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._shell import Step


def is_toolchain_set_up(command: str) -> bool:
    return bool(VOCABULARY.pattern("set_up").fullmatch(command))


def sets_up_toolchain(step: Step) -> bool:
    return not step.diagnostic and is_toolchain_set_up(step.source)
