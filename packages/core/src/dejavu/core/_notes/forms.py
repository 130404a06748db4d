"""Tells whether two steps are the same command, however each was spelled."""

import hashlib
import posixpath
from collections.abc import Iterator

from dejavu.core._catalogue import HARMLESS, VOCABULARY
from dejavu.core._fixes import Located
from dejavu.core._model.notes import Form
from dejavu.core._project.bars import gets_round_a_check
from dejavu.core._regex import regex
from dejavu.core._shell import Step

ANYTHING = "$ANYTHING"
"""What a placeholder such as `<file>` is read as."""

_MOST_WORDS = 40
_VARIABLE = regex(r"([A-Za-z_]\w*+)=(.*)")
_CLUSTER = regex(r"-[A-Za-z]{2,}")


def form_of(at: Located) -> Form:
    step = at.step
    usage = step.usage
    script = (_path(at, usage.script),) if usage.script else ()
    subcommand = usage.given.proper
    if usage.entry.runs in ("package-script", "own-script") and len(subcommand) > 1:
        # `pnpm run check` is `pnpm check`.
        subcommand = subcommand[1:]
    program = usage.known.names[0] if usage.known.has_subcommands and len(usage.known.names) == 1 else step.tool
    return Form(
        " ".join((program, *script, *subcommand)),
        " ".join(_launcher(at)),
        tuple(sorted(_flags(step)))[:_MOST_WORDS],
        tuple(sorted(_variables(at).items()))[:_MOST_WORDS],
        (*(_path(at, value) for value in _values(step)), *step.writes)[:_MOST_WORDS],
        "gets round a check" if gets_round_a_check(step) else step.effect,
    )


def hidden(form: Form, session: str) -> Form:
    """Each word as a fingerprint that cannot be guessed at without the session's id, which is never stored."""
    salt = session.encode(errors="replace") + b"\0"

    def hide(word: str) -> str:
        if ANYTHING in word:
            return ANYTHING
        return hashlib.blake2b(salt + word.encode(errors="replace"), digest_size=6).hexdigest()

    variables = tuple((hide(name), hide(value)) for name, value in form.variables)
    flags, values = tuple(map(hide, form.flags)), tuple(map(hide, form.values))
    return Form(hide(form.work), hide(form.launcher), flags, variables, values, form.effect)


def is_within(named: Form, ran: Form) -> bool:
    """Whether `ran` is the `named` command, perhaps with more flags, variables and operands."""
    if (named.work, named.launcher, named.effect) != (ran.work, ran.launcher, ran.effect):
        return False
    variables, rest = dict(ran.variables), iter(ran.values)
    return (
        set(named.flags) <= set(ran.flags)
        and all(
            name in variables and (ANYTHING in value or value == variables[name]) for name, value in named.variables
        )
        and all(ANYTHING in value or value in rest for value in named.values)
    )


def is_same(named: Form, ran: Form) -> bool:
    sizes = [(len(form.flags), len(form.variables), len(form.values)) for form in (named, ran)]
    return sizes[0] == sizes[1] and is_within(named, ran)


def does_work(step: Step) -> bool:
    if step.role in ("filter", "inert"):
        return step.effect not in HARMLESS
    return not (_is_export(step) or step.usage.has("moves") or step.usage.has("sets-options"))


def _is_export(step: Step) -> bool:
    """What it sets counts as part of the steps after it."""
    return not step.program or (step.role == "setup" and bool(step.arguments) and _are_variables(step.arguments))


def _are_variables(words: tuple[str, ...]) -> bool:
    return all(map(_VARIABLE.match, words))


def _launcher(at: Located) -> Iterator[str]:
    step, limits = at.step, [each for each in at.step.usage.wrappers if "time-limit" in each.entry.traits]
    for index, word in enumerate(step.launcher):
        is_left_out = word == "env" or _VARIABLE.match(word) or _is_about_output(step, word)
        if not (is_left_out or any(limit.start <= index < limit.end for limit in limits)):
            # `./gradlew` is not the `gradlew` on PATH.
            yield f"./{_path(at, word)}" if "/" in word else word


def _flags(step: Step) -> set[str]:
    usage, given = step.usage, step.usage.given.flags
    flags = {usage.entry.long_names.get(flag, flag) for flag in given}
    flags -= {flag for flag in flags if _CLUSTER.fullmatch(flag) and flag[:2] in given}
    return {flag for flag in flags if not _is_about_output(step, flag)}


def _is_about_output(step: Step, flag: str) -> bool:
    # Only to a check or a build is `-v` sure to mean that.
    return flag in VOCABULARY.words("loudness") and (flag.startswith("--") or step.job is not None)


def _variables(at: Located) -> dict[str, str]:
    step = at.step
    exported = (
        word for each in at.script.steps[: step.index] if each.program and _is_export(each) for word in each.words
    )
    found = filter(None, map(_VARIABLE.match, (*exported, *step.assignments, *step.launcher)))
    return {each[1]: each[2] for each in found if not VOCABULARY.pattern("output_variable").fullmatch(each[1])}


def _values(step: Step) -> Iterator[str]:
    """A message is left out, since no two are alike."""
    skipped, names, is_message = [*step.usage.given.subcommand, step.usage.script], step.usage.entry.long_names, False
    for word in step.arguments[: 2 * _MOST_WORDS]:
        flag, _, value = word.partition("=")
        if is_message:
            is_message = False
        elif word in skipped:
            skipped.remove(word)
        elif not word.startswith("-"):
            yield word
        elif "--message" in (flag, names.get(flag if flag.startswith("--") else f"-{flag[-1]}")):
            is_message = not value
        elif value:
            yield value


def _path(at: Located, word: str) -> str:
    """One spelling for `./x`, `x/` and the whole path."""
    if "/" not in word or ":" in word:
        return word
    if at.root and word.startswith(f"{at.root}/") and not at.folder.startswith(("/", "?")):
        return posixpath.relpath(word, posixpath.join(at.root, at.folder))
    return posixpath.normpath(word)
