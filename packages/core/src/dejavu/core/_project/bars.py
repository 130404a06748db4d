"""What dejavu never tells an agent to run, however sure it is that it works."""

import re

from dejavu.core._catalogue import HARMLESS, VOCABULARY, entry_for, words_in
from dejavu.core._project.classify import Classified
from dejavu.core._regex import regex
from dejavu.core._secrets import holds_secret
from dejavu.core._shell import Step

_REMOTE_ADDRESS = regex(
    r"://(?!/|localhost\b|127\.0\.0\.1\b)|\w\.(?:com|net|org|io|cloud|internal|corp|lan)(?![\w./-])"
    r"|(?<![\w.])(?!127\.|0\.)\d+\.\d+\.\d+\.\d+"
)


def why_barred(classified: Classified) -> str | None:
    """What the step, or a script that it runs, does that bars it, as in "it deletes or resets something"."""
    step = classified.step
    if classified.effect == "destroys":
        return "deletes or resets something"
    if holds_secret(step.source):
        return "holds a secret"
    if any(map(names_real_system, (*step.assignments, *step.written))) and not step.usage.entry.takes_text & {"-m"}:
        return "names a real system"
    return next(filter(None, (_bar_of(each) for each in classified.walk())), None)


def names_real_system(text: str) -> bool:
    words = VOCABULARY.words("real_systems")
    return not words.isdisjoint(re.findall(r"[a-z]+", text.lower())) or bool(_REMOTE_ADDRESS.search(text))


def adds_risk(name: str, *, instead_of: str = "") -> bool:
    """Whether a flag or a variable consents to damage or shows secrets, and the one that it replaces did not."""
    risky = VOCABULARY.words("gives_consent") | VOCABULARY.words("shows_secrets")
    return not risky.isdisjoint({*words_in(name)} - {*words_in(instead_of)})


def drops_protection(flag: str, *, replaced_by: str = "") -> bool:
    """Whether a flag kept a step off real systems or hid secrets, and the one that replaces it does not."""
    return not VOCABULARY.words("protects").isdisjoint({*words_in(flag)} - {*words_in(replaced_by)})


def _bar_of(classified: Classified) -> str | None:
    step, usage = classified.step, classified.step.usage
    if usage.has("privileged") or usage.is_wrapped_by("privileged", "fetches-credentials"):
        return "raises privileges or fetches credentials"
    if gets_round_a_check(step):
        return "gets round a check"
    if step.reads_pipe and usage.known.scripts and not (usage.script or usage.inline):
        return "runs what it is fed"
    if classified.effect in HARMLESS and usage.effect in HARMLESS:
        return None
    names = (
        (step.program, usage.script, *step.subcommand, *usage.given.operands[:1]) if usage.effect == "unknown" else ()
    )
    if usage.has("remote") or any(VOCABULARY.names("shipping", name) for name in names):
        return "acts on another machine"
    is_named_so = not classified.inner and any(VOCABULARY.names("destroying", name) for name in names)
    return "deletes or resets something" if is_named_so else None


def gets_round_a_check(step: Step) -> bool:
    usage = step.usage
    # To `rm` or `cp`, `--force` is no guard, and what they do is judged by their effect.
    flags = usage.given.flags - ({"--force"} if usage.entry.long_names.get("-f") and not step.subcommand else set())
    if not flags.isdisjoint(usage.entry.bypasses | entry_for("*").bypasses):
        return True
    return any(map(VOCABULARY.pattern("bypass").search, (*step.assignments, *step.written)))
