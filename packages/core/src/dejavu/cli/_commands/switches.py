"""`autofix`, `pause` and `resume`: the switches that apply to every project."""

from enum import StrEnum
from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.cli._times import future_time, until_text
from dejavu.core._services.text import program_name


class Position(StrEnum):
    ON = "on"
    OFF = "off"


Wanted = Annotated[
    Position | None,
    typer.Argument(metavar="[on|off]", case_sensitive=False, help="Without it, show whether autofix is on."),
]
Duration = Annotated[
    list[str] | None,
    typer.Argument(metavar="[DURATION]", help="Such as 30m, 1h or 2 days. By default, until you resume."),
]

_WHAT_IT_MEANS = """\
A call that is all but sure to fail, and has a proven fix, now runs corrected. The agent is told what ran.
Hosts check permissions on the corrected command only: a rule of yours that denies the original
command does not stop its correction. dejavu itself never approves a call."""


def autofix(wanted: Wanted = None, as_json: JsonFlag = False) -> None:
    """Run a proven fix in place of a call that would fail. Off by default."""
    from dejavu.core._services.switches import autofix_state, set_autofix

    file = set_autofix(wanted == Position.ON) if wanted else None
    state = autofix_state()
    if as_json:
        print_json({"autofix": state.on, "overruled": state.overruled})
        return
    if file:
        out.print(f"Turned autofix {wanted} in {file}.")
    if wanted == Position.ON:
        out.print(_WHAT_IT_MEANS)
    position = Position.ON if state.on else Position.OFF
    if state.overruled:
        out.print(f"Here autofix is {position}: {state.overruled}.", style="yellow")
    elif not wanted:
        other = Position.OFF if state.on else Position.ON
        out.print(f"Autofix is {position}. To change that: {program_name()} autofix {other}")


def pause(duration: Duration = None) -> None:
    """Keep dejavu quiet for a while, in every project. It goes on learning, and even your rules stop nothing."""
    from dejavu.core._services import switches

    end = future_time(" ".join(duration)) if duration else switches.UNTIL_RESUMED
    switches.pause(end)
    out.print(f"Paused {until_text(end)}. To end the pause: {program_name()} resume")
    out.print("Until then, in every project, your rules are not enforced, no call is stopped or")
    out.print("corrected, and agents are told nothing. dejavu goes on learning.")


def resume() -> None:
    """End a pause."""
    from dejavu.core._services import switches

    out.print("Resumed." if switches.resume() else "dejavu was not paused.")
