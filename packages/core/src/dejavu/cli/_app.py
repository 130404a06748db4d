"""The registry of commands."""

from typing import Annotated

import typer

from dejavu.cli._commands import (
    demo,
    digest,
    doctor,
    engine,
    explain,
    export,
    gates,
    how,
    import_,
    install,
    learn,
    log,
    notes,
    overview,
    propose,
    recall,
    replay,
    report,
    review,
    rule,
    share,
    status,
    statusline,
    steer,
    switches,
    trust,
)
from dejavu.cli._help import GroupedCommands
from dejavu.core._services.text import installed_version

app = typer.Typer(cls=GroupedCommands, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(how.how)
app.command()(review.review)
app.command()(statusline.statusline)
app.command()(install.install)
app.command()(install.uninstall)
app.command()(demo.demo)
app.command()(learn.learn)
app.command()(status.status)
app.command()(digest.digest)
app.command()(digest.recipes)
app.command()(notes.notes)
app.command()(notes.note)
app.command()(gates.gates)
app.command()(gates.show)
app.command()(log.log)
app.command()(explain.explain)
app.command()(steer.correct)
app.command()(steer.enforce)
app.command()(steer.disable)
app.command()(steer.forget)
app.command()(switches.autofix)
app.command()(switches.pause)
app.command()(switches.resume)
app.command()(share.share)
app.command()(trust.trust)
app.command()(export.export)
app.command()(doctor.doctor)
app.command()(report.report)
app.command()(propose.propose)
app.command("import")(import_.import_)
app.command()(replay.replay)
app.add_typer(rule.app, name="rule")
app.add_typer(recall.app, name="recall")
app.add_typer(engine.app, name="engine")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"dejavu {installed_version()}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    as_json: Annotated[bool, typer.Option("--json", help="Without a command: print JSON.")] = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Memory for AI coding agents: it learns what works in your project, and what fixed the calls that failed.

    Without a command, it shows what it knows here.
    """
    if context.invoked_subcommand is None:
        overview.overview(as_json)
    elif as_json:
        raise typer.BadParameter("Put it after the command.", param_hint="--json")
