"""What trusting an entry would mean, in sentences. They leave out nothing that the entry can say or run."""

from collections.abc import Iterator

from dejavu.core import _fixes
from dejavu.core._model.gates import Pattern
from dejavu.core._model.rules import Rule
from dejavu.core._rules.wording import instruction
from dejavu.core._scrub import scrub
from dejavu.core._store.gate_file import Entry
from dejavu.core._store.scrubbing import scrub_pattern
from dejavu.core._store.shared_fields import SharedFix, SharedRecipe, fix_in

_STATUSES = {
    "blocking": "It may stop such a call.",
    "reminding": "It adds advice when such a call fails.",
    "watching": "It only counts such calls.",
}


def about_rule(rule: Rule) -> tuple[str, ...]:
    effect = "It stops such a call." if rule.action == "deny" else "It adds a note to such a call."
    if rule.use and rule.action == "deny":
        effect += f" With autofix on, `{rule.use}` runs in its place."
    return f"A rule about `{rule.title}`", f"Agents are told: {instruction(rule)}", effect


def about_gate(entry: Entry) -> tuple[str, ...]:
    title = Pattern(entry.key, entry.kind, entry.tool, scrub_pattern(entry.kind, entry.tool, entry.pattern)).title
    told = [f"Agents are told: {entry.correction}"] if entry.correction else []
    fix = fix_in(entry)
    return f"A gate for `{title}` ({entry.key})", *told, _STATUSES[entry.status], *(_about_fix(fix) if fix else ())


def about_recipe(entry: SharedRecipe) -> tuple[str, ...]:
    told = scrub(entry.correction) or f"`{entry.command}`"
    return f"A recipe: `{entry.command}`", f"New sessions are told{' for PowerShell' * bool(entry.shell)}: {told}"


def about_programs(name: str, lines: tuple[str, ...]) -> tuple[str, ...]:
    return f"A file that says what programs do: {name}", *lines


def _about_fix(fix: SharedFix) -> Iterator[str]:
    """From the fix's own words, since the correction beside it may say anything."""
    if not _fixes.is_safe(fix.learned.fix):
        yield "Its fix is not one that dejavu could have learned, and is never used."
        return
    yield f"Its fix: {_fixes.describe(fix.learned.fix)}"
    if fix.proven and not fix.advice_only:
        yield "With autofix on, a call may be corrected in this way without asking."
