"""What is left of a gate's texts when they are stored. Its key is never touched, so it still finds its calls."""

import functools
import re
from dataclasses import replace

from dejavu.core._model.gates import COMMAND, Gate
from dejavu.core._scrub import REDACTED, anonymise, scrub, scrub_values
from dejavu.core._shell import HiddenValues, conceal_error, conceal_pattern
from dejavu.core._store.gate_file import Entry, Listing

_PATTERN_LENGTH = 400
_ERROR_LENGTH = 200
_MAX_PASSES = 4
_MOST_SNIPPETS = 20
_SNIPPET = re.compile(r"`([^`\n]{3,400}+)`")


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


def scrubbed_entry(entry: Entry) -> Entry:
    """The same for an entry of a `gates.json`, with the fields that a person added."""
    texts = {
        "key": entry.key,
        "pattern": scrub_pattern(entry.kind, entry.tool, entry.pattern),
        "correction": scrub_correction(entry.pattern, entry.correction),
    }
    return Entry.model_validate({name: scrub_values(value) for name, value in entry.model_dump().items()} | texts)


def scrubbed_listing(listing: Listing) -> Listing:
    clean = Listing.model_validate(scrub_values(listing.model_dump()))
    return clean.model_copy(update={"gates": [scrubbed_entry(entry) for entry in listing.gates]})


def entry_holds_secret(entry: Entry) -> bool:
    """Whether it has a value that is known to be a secret, rather than one that is only not known to be plain."""
    return scrubbed_entry(entry).model_dump_json().count(REDACTED) > entry.model_dump_json().count(REDACTED)


@functools.lru_cache(maxsize=512)
def scrub_pattern(kind: str, tool: str, text: str) -> str:
    hide = conceal_pattern if (kind, tool) == (COMMAND, "bash") else conceal_error
    # A pattern that was cut short may read differently.
    for _ in range(_MAX_PASSES):
        before, text = text, hide(anonymise(text))[:_PATTERN_LENGTH]
        if text == before:
            break
    return text


@functools.lru_cache(maxsize=512)
def scrub_correction(pattern: str, text: str) -> str:
    """The text without the pattern's secrets, and without those of any command that it quotes."""
    commands = [pattern]
    for snippet in _SNIPPET.findall(text)[:_MOST_SNIPPETS]:
        # An option alone, as in "Add `-p x`", is one for the pattern's program.
        commands.append(f"{pattern.partition(' ')[0]} {snippet}" if snippet.startswith("-") else snippet)
    return HiddenValues(*commands).remove_secrets_from(scrub(text))
