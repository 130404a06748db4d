"""`dejavu status`: is it on, and what does it know here?"""

from collections import Counter

from dejavu.cli._gate_text import print_fields, print_gates
from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._desk import open_desk
from dejavu.core._gates.messages import plural
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import STATUSES
from dejavu.core._program import installed_version, program_name
from dejavu.core._store.damage import set_aside_files

_SHOWN = 5


def status(as_json: JsonFlag = False) -> None:
    """Show the mode, the wired hosts and the gates in force here."""
    from dejavu.core._doctor.wiring import wired_hosts

    with open_desk() as desk:
        everything = desk.gates()
        active = [scoped for scoped in everything if scoped.gate.phase == "active"]
        totals = Counter(status_of(scoped.gate) for scoped in everything)
        paths, mode, hosts = desk.paths, desk.service.settings.mode, wired_hosts()
        gate_files = [file for file in (desk.project.file, paths.global_gates) if file]
        set_aside = [str(aside) for file in (*gate_files, paths.database) for aside in set_aside_files(file)]
        if as_json:
            print_json(
                {
                    "version": installed_version(),
                    "mode": mode,
                    "project": desk.project.root,
                    "config_folder": str(paths.config),
                    "state_folder": str(paths.state),
                    "hosts": [host.name for host in hosts],
                    "patterns": {status: totals[status] for status in STATUSES},
                    "gates": [desk.describe(scoped) for scoped in everything if scoped.gate.listed],
                    "set_aside": set_aside,
                }
            )
            return
    program = program_name()
    print_fields(
        [
            ("dejavu", f"{installed_version()}, mode {mode}"),
            ("Hosts", ", ".join(host.title for host in hosts) or f"none wired: run `{program} install`"),
            ("Project", desk.project.root + ("" if desk.project.file else " (not a repository)")),
            ("Store", str(paths.state)),
            ("Patterns", ", ".join(f"{totals[status]} {status}" for status in reversed(STATUSES))),
            ("Damage", f"{plural(len(set_aside), 'file')} set aside: run `{program} doctor`" if set_aside else None),
        ]
    )
    out.print()
    print_gates(active[:_SHOWN])
    if not active:
        out.print(f"No gate is in force here yet. `{program} learn` finds them in your agents' history.")
    elif len(active) > _SHOWN:
        out.print(f"\n`{program} gates` lists the other {len(active) - _SHOWN}.")
