"""Installing into one host and uninstalling from it, with an account of what changed."""

from pathlib import Path

from rich.text import Text

from dejavu.cli._output import out
from dejavu.core import DejavuError
from dejavu.core._services.hosts import host_names, load_host
from dejavu.core._services.install import (
    Change,
    HostSetup,
    Plan,
    apply,
    forget,
    hook_answers,
    inspect,
    plan_install,
    plan_uninstall,
)
from dejavu.core._services.text import program_name
from dejavu.core.hosts import Host

_DIFF_STYLES = {"+": "green", "-": "red"}


def is_present(host: Host) -> bool:
    return HostSetup.of(host).is_present()


def wire(host: Host, project: Path | None, dry_run: bool) -> None:
    setup = HostSetup.of(host, project)
    _carry_out(setup, plan_install(setup), dry_run)
    if dry_run:
        return
    problems = inspect(host, project)
    if any(problem.kind in ("dead", "missing") for problem in problems):
        raise _no_answer(setup)
    if any(problem.kind in ("disabled", "unapproved", "outdated") for problem in problems):
        out.print(f"  The hook answers, but {host.title} will not run it yet.", style="yellow")
    else:
        out.print("  Installed. The hook answers.", style="green")
    for problem in problems:
        out.print(f"  To do: {problem.detail} {problem.remedy}")
    for step in setup.wiring.advice:
        out.print(f"  To do: {step}")


def unwire(host: Host, project: Path | None, dry_run: bool) -> None:
    setup = HostSetup.of(host, project)
    _carry_out(setup, plan_uninstall(setup), dry_run)
    if not dry_run:
        forget(setup.wiring.hooks.path)
    if removal := setup.wiring.plugin():
        out.print(f"  To do: dejavu is still installed as a plugin. {removal}.")


def report_no_hosts() -> None:
    """With no agent on this machine, still check that the hook works."""
    names = host_names()
    if not names:
        raise DejavuError("No host package is installed. Install dejavu-install, which brings them all.")
    setup = HostSetup.of(load_host(names[0]))
    if not hook_answers(setup):
        raise _no_answer(setup)
    out.print(f"The hook answers, but none of these agents was found: {', '.join(names)}.")
    out.print(f"Once you have one, run `{program_name()} install`.")


def _no_answer(setup: HostSetup) -> DejavuError:
    return DejavuError(
        "The hook does not answer, so dejavu is not working; the agent's calls go through as before."
        f" Reinstall the package, then run `{setup.command_line('install')}`."
    )


def _carry_out(setup: HostSetup, plan: Plan, dry_run: bool) -> None:
    backups = [] if dry_run else apply(plan.changes)
    out.print(setup.host.title, style="bold")
    for change in plan.changes:
        out.print(f"  {_verb(change, dry_run)} {change.path}")
        if dry_run and change.path == setup.wiring.hooks.path and change.path.suffix == ".json":
            for line in change.diff():
                out.print(Text(f"    {line}", style=_DIFF_STYLES.get(line[0], "dim")))
    for backup in backups:
        out.print(f"  backup  {backup}")
    for sentence in plan.skipped:
        out.print(f"  {sentence}")
    if not plan.changes:
        out.print("  Nothing to change.")


def _verb(change: Change, dry_run: bool) -> str:
    if change.old is None:
        verb = "create"
    elif change.new is None:
        verb = "remove"
    else:
        verb = "update"
    return f"would {verb}" if dry_run else f"{verb}d"
