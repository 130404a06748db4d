"""`dejavu status`: is it on, and what does it know here?"""

import math
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from dejavu.cli._gate_text import print_fields, print_gates
from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.cli._times import until_text
from dejavu.core._services.text import installed_version, plural, program_name
from dejavu.core.hosts import Host

if TYPE_CHECKING:
    from dejavu.core._services.status import Overview

_GATES_SHOWN = 5
# For each mode: what rules do, and what gates do.
_IN_FORCE = {
    "enforce": ("in force", "in force: agents are advised, and a call may be stopped"),
    "notes": ("not enforced, only added as notes", "only advise, and stop nothing"),
    "observe": ("not in force", "not in force: dejavu learns, and tells agents nothing"),
    "off": ("not in force", "not in force, and nothing is learned"),
}


def status(as_json: JsonFlag = False) -> None:
    """Show what is in force here, and which agents have dejavu."""
    from dejavu.core._services.install import wired_hosts
    from dejavu.core._services.status import overview

    here, hosts = overview(), wired_hosts()
    if as_json:
        print_json(_as_dict(here, hosts))
    else:
        _print_summary(here, hosts)
        out.print()
        _print_active_gates()


def _as_dict(here: "Overview", hosts: list[Host]) -> dict[str, object]:
    return {
        "version": installed_version(),
        "mode": here.mode,
        "paused": here.paused_until is not None,
        "paused_until": _end_of_pause(here.paused_until),
        "autofix": here.autofix,
        "project": here.project,
        "config_folder": str(here.paths.config),
        "state_folder": str(here.paths.state),
        "hosts": [host.name for host in hosts],
        "patterns": here.totals(),
        "gates": [gate.as_dict() for gate in here.patterns if gate.listed],
        "set_aside": [str(file) for file in here.set_aside],
        "shared_secrets": here.shared_secrets,
    }


def _end_of_pause(end: float | None) -> str | None:
    if end is None or math.isinf(end):
        return None
    return f"{datetime.fromtimestamp(end, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _print_summary(here: "Overview", hosts: list[Host]) -> None:
    program = program_name()
    totals = [f"{count} {status}" for status, count in reversed(here.totals().items())]
    fields = [
        ("dejavu", f"{installed_version()}, mode {here.mode}"),
        *_what_is_in_force(here, hosts),
        ("Hosts", ", ".join(host.title for host in hosts) or f"none wired: run `{program} install`"),
        ("Project", here.project if here.is_repository else f"{here.project} (not a repository)"),
        ("Store", str(here.paths.state)),
        ("Patterns", ", ".join(totals)),
    ]
    if here.paused_until:
        fields.insert(1, ("Paused", f"{until_text(here.paused_until)}: `{program} resume` ends it"))
    if here.set_aside:
        files = plural(len(here.set_aside), "file")
        fields.append(("Damage", f"{files} set aside: run `{program} doctor`"))
    if here.shared_secrets:
        fields.append(("Secrets", f"the shared gates.json holds a secret: run `{program} doctor`"))
    print_fields(fields)


def _what_is_in_force(here: "Overview", hosts: list[Host]) -> list[tuple[str, str]]:
    from dejavu.core._services.rules import list_rules

    program, (rules, mistakes) = program_name(), list_rules()
    mode = "observe" if here.paused_until and here.mode != "off" else here.mode
    of_rules, of_gates = _IN_FORCE[mode] if hosts else ("not in force: no agent has dejavu",) * 2
    trusted = sum(listed.trusted for listed in rules)
    about_rules = [f"{trusted}, {of_rules}"] if trusted else []
    if waiting := len(rules) - trusted:
        about_rules.append(f"{waiting} from the repository, not enforced until `{program} trust`")
    if mistakes:
        about_rules.append(f"a file has a mistake: run `{program} rule list`")
    autofix = "on" if mode == "enforce" else "on, but corrects nothing just now"
    return [
        ("Rules", "; ".join(about_rules) or "none"),
        ("Gates", of_gates),
        ("Autofix", autofix if here.autofix else f"off: `{program} autofix on` runs proven fixes for the agent"),
    ]


def _print_active_gates() -> None:
    from dejavu.core._services.lessons import gates_by_mistake

    program = program_name()
    active = [gates for gates in gates_by_mistake()[0] if gates[0].phase == "active"]
    print_gates(active[:_GATES_SHOWN])
    if not active:
        out.print(f"There are no gates here yet. `{program} learn` finds them in your agents' history.")
    elif len(active) > _GATES_SHOWN:
        out.print(f"\n`{program} gates` lists the other {len(active) - _GATES_SHOWN}.")
