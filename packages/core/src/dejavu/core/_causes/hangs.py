"""Finds the step at which a call ran out of time, and tells one that waited from one that was slow."""

from collections.abc import Sequence

from dejavu.core._catalogue.schema import WaitsFor
from dejavu.core._causes.blame import only
from dejavu.core._causes.wording import compiled
from dejavu.core._shell import Script, Step, ran_tests
from dejavu.core._shell.endless import endless
from dejavu.core._shell.waits import EDITOR, PAGER, READER, WATCHER, is_quick, waits_of

_MOST_STEPS = 200
_LAST_LINES = 12
_SIGNS: dict[WaitsFor, str] = {
    PAGER: r"^:$|\(END\)|terminal is not fully functional|(?i:press RETURN)|--More--|^lines \d+-\d+",
    EDITOR: r"(?i)waiting for your editor|^Vim: |GNU nano|please enter (?:a|the) commit message|_(?:EDIT)?MSG\b",
    READER: r"(?i)^serving (?:\w+ )?report",
    WATCHER: r"(?i)(?:waiting|watching) for (?:file )?changes|^watch usage|press \w+ to (?:quit|show help)|^DEV +v\d",
}
_SERVING = (
    r"(?i)\b(?:listening|serving(?: HTTP)?|running|started|ready|available|server)(?: \w+)? (?:on|at):? "
    r"(?:https?://|port \d|localhost|[\d.]*:\d|\d)|\bLocal: +https?://|\bctrl.c to (?:quit|stop|exit)"
)
_HOSTS_OWN_WORDS = r"(?i)timed out|time-?out|^\(no output\)$|^</?\w+>$|automatically cancelled"


def hung_step(script: Script, lines: Sequence[str]) -> Step | None:
    """The step that the line did not get past, if that can be told."""
    steps = _in_foreground(script)
    if waiting := next((step for step in steps if shown_wait(step, lines)), None):
        return waiting
    if slow := [step for step in steps if not is_quick(step)]:
        return next(filter(endless, slow), None) or only(slow)
    return next((step for step in steps if any(waits_of(step))), None) or only(steps)


def shown_wait(step: Step, lines: Sequence[str]) -> WaitsFor | None:
    """What the output shows the step to be waiting for."""
    possible = (wait.on for wait in waits_of(step))
    return next((what for what in possible if any(map(compiled(_SIGNS[what]).search, lines))), None)


def can_only_have_waited(step: Step, lines: Sequence[str]) -> bool:
    """Whether slowness cannot explain a timeout at a step that may open a pager or an editor."""
    if is_quick(step):
        return True
    # A slow hook or network would have said something.
    is_silent = all(map(compiled(_HOSTS_OWN_WORDS).search, lines))
    return is_silent and step.subcommand != ("pull",) and any(wait.on == EDITOR for wait in waits_of(step))


def shows_server(step: Step, lines: Sequence[str]) -> bool:
    """Whether the last that was heard of the step is that it serves. A test may start a server too."""
    return not step.diagnostic and any(map(compiled(_SERVING).search, lines[-_LAST_LINES:]))


def _in_foreground(script: Script) -> list[Step]:
    return [step for step in script.main[:_MOST_STEPS] if not step.background]


def has_finished(lines: Sequence[str]) -> bool:
    """Whether its last words are that it waits for changes, or that it serves after summing up its tests."""
    signs = (_SIGNS[WATCHER], _SERVING) if ran_tests(lines) else (_SIGNS[WATCHER],)
    return any(compiled(sign).search(line) for sign in signs for line in lines[-3:])
