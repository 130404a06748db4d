"""What is left of a gate's texts when they are stored. Its key is never touched, so it still finds its calls."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from dejavu.core._model.gates import COMMAND, Gate
from dejavu.core._regex import regex
from dejavu.core._scrub import REDACTED, anonymise, scrub, scrub_values
from dejavu.core._secrets import HiddenValues, conceal_error, conceal_pattern, is_distinctive
from dejavu.core._store.gate_file import Entry, Listing

_PATTERN_LENGTH = 400
_ERROR_LENGTH = 200
_MAX_PASSES = 4
_MOST_SNIPPETS = 20
_MOST_RELATED = 50
_MOST_SECRETS = 2_000
_SNIPPET = regex(r"`([^`\n]{3,400}+)`")


def scrubbed(gate: Gate) -> Gate:
    """Every text of a gate passes through here on its way to disk."""
    pattern, correction, fault = gate.pattern, gate.correction, gate.evidence.fault
    text = scrub_pattern(pattern.kind, pattern.tool, pattern.text)
    advice = scrub_correction(pattern.text, correction.text)
    # A person's own words lose only their secrets. The rest may be committed with nobody having read it.
    if correction.author != "user":
        advice = anonymise(advice)
    fault = replace(
        fault,
        error=conceal_error(conceal_error(fault.error)[:_ERROR_LENGTH])[:_ERROR_LENGTH],
        needs_program=fault.needs_program and conceal_error(fault.needs_program),
        needs_path=fault.needs_path and conceal_error(fault.needs_path),
    )
    return replace(
        gate,
        pattern=replace(pattern, text=text),
        correction=replace(correction, text=advice),
        evidence=replace(gate.evidence, fault=fault),
    )


def scrubbed_entries(entries: Sequence[Entry], among: Sequence[Entry] = ()) -> list[Entry]:
    """The same for entries of one `gates.json`, with the fields that a person added.

    An error's entry may repeat a password that only a command's entry gives away. `among` is where to look for those.
    """
    speakers = {entry.pattern.partition(": ")[0] for entry in entries if entry.kind != COMMAND}
    related = [entry for entry in among if not speakers.isdisjoint(entry.pattern.replace("/", " ").split())]
    sources = (*entries, *related[:_MOST_RELATED])
    remove_secrets = secret_remover(
        command for entry in sources for command in commands_in(entry.pattern, entry.correction)
    )
    clean = []
    for entry in entries:
        changes = {"tool": scrub(entry.tool), "extra": {name: scrub_values(each) for name, each in entry.extra.items()}}
        changes["pattern"] = remove_secrets(scrub_pattern(entry.kind, entry.tool, entry.pattern))
        changes["correction"] = remove_secrets(scrub_correction(entry.pattern, entry.correction))
        clean.append(structs.replace(entry, **changes))
    return clean


def scrubbed_listing(listing: Listing) -> Listing:
    clean = Listing.of(scrub_values(listing.with_entries([]).document()))
    return clean.with_entries(scrubbed_entries(listing.entries))


def entries_with_secrets(entries: Sequence[Entry]) -> dict[str, Entry]:
    """Each entry that holds a secret, and not only an unknown value, as it is without. By key."""
    return {
        entry.key: clean
        for entry, clean in zip(entries, scrubbed_entries(entries), strict=True)
        if str(clean).count(REDACTED) > str(entry).count(REDACTED)
    }


def secret_remover(commands: Iterable[str]) -> Callable[[str], str]:
    """Takes these commands' secrets out of any text, except those that may well be words there."""
    secrets = {secret for command in set(commands) for secret in HiddenValues(command).secrets}
    distinctive = sorted(filter(is_distinctive, secrets), key=len, reverse=True)[:_MOST_SECRETS]

    def remove(text: str) -> str:
        for secret in distinctive:
            text = text.replace(secret, REDACTED)
        return text

    return remove


def commands_in(pattern: str, correction: str) -> list[str]:
    """The pattern, and what the correction quotes. An option alone, as in "Add `-p x`", is given its program."""
    program = pattern.partition(" ")[0]
    snippets = _SNIPPET.findall(correction)[:_MOST_SNIPPETS]
    quoted = [f"{program} {snippet}" if snippet.startswith("-") else snippet for snippet in snippets]
    # Some causes have an error line for their pattern, whose words are no arguments.
    return quoted if program.endswith(":") else [pattern, *quoted]


@functools.lru_cache(maxsize=4096)
def scrub_pattern(kind: str, tool: str, text: str) -> str:
    hide = conceal_pattern if (kind, tool) == (COMMAND, "bash") else conceal_error
    # A pattern that was cut short may read differently.
    for _ in range(_MAX_PASSES):
        before, text = text, hide(anonymise(text))[:_PATTERN_LENGTH]
        if text == before:
            break
    return text


@functools.lru_cache(maxsize=4096)
def scrub_correction(pattern: str, text: str) -> str:
    """The text without the pattern's secrets, and without those of any command that it quotes."""
    return HiddenValues(*commands_in(pattern, text)).remove_secrets_from(scrub(text))
