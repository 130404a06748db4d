"""What people's entries may say of a program that has an entry already: only that it is worse than it seemed."""

from collections.abc import Iterable
from dataclasses import replace

from dejavu.core._catalogue.arguments import Arguments
from dejavu.core._catalogue.catalogue import ANY_PROGRAM, amendments_for
from dejavu.core._catalogue.effects import flagged, raised
from dejavu.core._catalogue.schema import Doing, Entry, worst


def amended(names: Iterable[str], given: Arguments, doing: Doing) -> tuple[Arguments, Doing]:
    """The words were sorted and judged without the amendments, so none of these can lower the result."""
    for program in dict.fromkeys(each for name in (*names, ANY_PROGRAM) for each in amendments_for(name)):
        added, own = _for_subcommand(program, given), given.entry
        at_least = worst((added.effect or "reads", *flagged(added, given.flags, given.words)))
        is_worse = at_least in ("changes", "destroys") and worst((at_least, doing.effect)) == at_least
        stricter = replace(
            own,
            bypasses=own.bypasses | added.bypasses,
            takes_password=own.takes_password | added.takes_password,
            watch_flags=own.watch_flags | added.watch_flags,
            endless=own.endless or added.endless,
            source=added.source if is_worse else own.source,
        )
        given, doing = given._replace(entry=stricter), raised(doing, at_least) if is_worse else doing
    return given, doing


def _for_subcommand(entry: Entry, given: Arguments) -> Entry:
    """People may name a subcommand by an alias, or one that the built-in entry takes for an operand."""
    spellings = (*zip(given.proper, given.subcommand, strict=True), *zip(given.operands, given.operands, strict=True))
    for proper, typed in spellings:
        if not (listed := entry.subcommand(proper) or entry.subcommand(typed)):
            break
        entry = listed
    return entry
