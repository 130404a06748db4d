"""`dejavu learn`: start from the history that the hosts already keep."""

import gc
import os
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from dejavu.cli._gate_text import counts
from dejavu.cli._output import JsonFlag, err, out, print_json
from dejavu.cli._recipe_text import digest_fields
from dejavu.cli._times import past_time
from dejavu.core._services.digest import Digest
from dejavu.core._services.text import one_line, plural, program_name

if TYPE_CHECKING:
    from dejavu.core._services.history import Mistake, Tally

Hosts = Annotated[list[str] | None, typer.Option(help="Read only this host's history. Can be repeated.")]
Since = Annotated[
    float | None,
    typer.Option(
        parser=past_time,
        metavar="AGE|DATE",
        help="Leave out older calls: 12h, 30d, '2 weeks', yesterday or 2026-01-31.",
    ),
]
DryRunFlag = Annotated[bool, typer.Option("--dry-run", help="Show what would be learned, and write nothing.")]


def learn(host: Hosts = None, since: Since = None, dry_run: DryRunFlag = False, as_json: JsonFlag = False) -> None:
    """Learn from the history that your agents already keep. It is only read, and no call is counted twice."""
    from rich.progress import Progress

    from dejavu.core._services.history import find_sources, learn_from

    sources = find_sources(host or [], os.environ)
    # At the default of 700, the collector keeps going over all that was loaded.
    gc.set_threshold(20_000)
    with Progress(console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task("Reading history", total=sum(source.size for source in sources))

        def show_progress(tally: "Tally") -> None:
            bar.update(task, completed=tally.bytes, description=f"{tally.calls.total():,} calls")

        tally, mistakes, digest = learn_from(sources, since=since or 0, dry_run=dry_run, on_progress=show_progress)
    if as_json:
        found = {"mistakes": list(map(asdict, mistakes)), "digest": digest_fields(digest)}
        print_json({"dry_run": dry_run, **_figures(tally), **found})
    elif not sources:
        out.print("No history was found. dejavu will learn from your agents as they work.")
    else:
        _print_tally(tally, dry_run)
        _print_mistakes(mistakes, dry_run)
        if tally.autofixable:
            calls = plural(tally.autofixable, "failed call")
            out.print(f"\nAutofix would have corrected {calls} in time. To turn it on: {program_name()} autofix on")
        _print_digest(digest, dry_run)
        if not dry_run:
            out.print(f"\nIn any project, `{program_name()}` alone shows what is known there.", style="dim")


def _figures(tally: "Tally") -> dict[str, object]:
    return {
        "transcripts": tally.transcripts,
        "unchanged": tally.unchanged,
        "calls": tally.calls.total(),
        "failures": tally.failures,
        "autofixable": tally.autofixable,
        "hosts": tally.calls,
        "left_out": tally.left_out,
        "skipped": [{"reason": reason, **asdict(skips)} for reason, skips in tally.skipped.items()],
    }


def _print_tally(tally: "Tally", dry_run: bool) -> None:
    verb = "Would learn" if dry_run else "Learned"
    calls = plural(tally.calls.total(), "call")
    transcripts = plural(tally.transcripts, "transcript")
    out.print(f"{verb} from {calls} in {transcripts}: {plural(tally.failures, 'failure')}.")
    for name, count in tally.calls.most_common():
        out.print(f"  {name}: {plural(count, 'call')}")
    if tally.unchanged:
        out.print(f"Skipped {plural(tally.unchanged, 'transcript')}: unchanged since the last run.")
    for reason, count in tally.left_out.most_common():
        out.print(f"Skipped {plural(count, 'call')}: {reason}.")
    for reason, skips in tally.skipped.items():
        out.print(f"Skipped {plural(skips.count, 'record')}: {reason}. The first is {skips.first}")


def _print_mistakes(mistakes: "list[Mistake]", dry_run: bool) -> None:
    if not mistakes:
        out.print("\nNo mistake has been repeated lately.")
        return
    out.print("\nThe most repeated mistakes:")
    for number, mistake in enumerate(mistakes, 1):
        evidence = counts(mistake.failures, mistake.sessions)
        where = mistake.project or "several projects"
        out.print(Text.assemble(f"\n{number:>2}. ", (one_line(mistake.pattern, 100), "bold")))
        out.print(f"    Fix: {one_line(mistake.correction, 300) or 'none known yet'}")
        out.print(f"    {evidence} in {where}; {mistake.status}; {mistake.key}", style="dim")
    if not dry_run:
        program = program_name()
        out.print(f"\nSee one with `{program} show KEY`, or reword it with `{program} correct KEY TEXT`.")


def _print_digest(digest: Digest, dry_run: bool) -> None:
    if digest.lines:
        out.print(f"\nA new session here {'would' if dry_run else 'will'} be told:\n\n{digest.text}")
    else:
        elsewhere = f"In another project, `{program_name()} digest` shows what a session there is told."
        out.print(f"\nThere is nothing to tell a new session in this folder yet. {elsewhere}")
