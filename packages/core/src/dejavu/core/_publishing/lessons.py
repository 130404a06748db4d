"""Why a gate, a recipe or an entry of a shared file may not leave this machine."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from dejavu.core._causes import Failure, cause_named, recognise
from dejavu.core._digest.checkout import failed_premise_of
from dejavu.core._fixes import describe, is_safe
from dejavu.core._fixes.edits import spelled
from dejavu.core._matching.imported import key_of_signature
from dejavu.core._matching.standing import why_stale
from dejavu.core._model.calls import FILE_TOOLS
from dejavu.core._model.fixes import ANY_FOLDER, LearnedFix
from dejavu.core._model.gates import COMMAND, FIX, Correction, Gate, fingerprint
from dejavu.core._model.recipes import LearnedRecipe
from dejavu.core._patterns.results import error_id_of
from dejavu.core._publishing.repository import Repository
from dejavu.core._publishing.texts import HOST, SECRET, Texts, first
from dejavu.core._recipes import command_of, from_command
from dejavu.core._recipes.arguments import PLACEHOLDERS
from dejavu.core._secrets.vocabulary import EVERYDAY_WORDS
from dejavu.core._shell import mask_error, parse
from dejavu.core._shell.tables import names
from dejavu.core._store.gate_file import Entry
from dejavu.core._store.shared_fields import Missing, SharedRecipe, fix_in, missing_in

STALE = "it is no longer true: {}"
QUIRK = "it is about this machine"
GUESSABLE = "its key would let somebody test a guess at a hidden value"
ERROR_TEXT = "it quotes an error"
UNKNOWN_KIND = "it is of a kind that is not known to be safe to pass on"

# A kind is added here once all that it stores is in `Fix`, as the words of a command.
_KINDS_OF_FIX = names("""
    added-flag added-wrapper dropped-wrapper flag flag-value folder install missing-operand no-wait own-test-runner
    package-manager path path-prefix renamed-argument renamed-flag run-first runner sign-off task test-runner toolchain
    trunk variable wrapper
""")
_MOST_FILES_TRIED = 5_000


class HeldBack(NamedTuple):
    key: str
    title: str
    reason: str


class Review:
    """Each method gives the reason for holding something back, or "" if it may go."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._texts = Texts(repository)

    def gate(self, gate: Gate) -> str:
        """Whether its words may be read elsewhere."""
        pattern = gate.pattern
        if _is_quirk(gate):
            return QUIRK
        if gate.correction.author != "user" and (stale := why_stale(self._repository.checkout, gate)):
            return STALE.format(stale)
        return self._pattern(pattern.kind, pattern.tool, pattern.text, _folders(gate.fix)) or self.advice(gate)

    def new_entry(self, gate: Gate) -> str:
        """An entry has the gate's key as well as its words."""
        return self.gate(gate) or ("" if gate.key in _keys_from_words(gate) or _is_a_name(gate.key) else GUESSABLE)

    def advice(self, gate: Gate) -> str:
        """For a gate's correction, its fix and what its call lacked."""
        reason = self._fix(gate.fix) if gate.fix else ""
        if reason := reason or self._missing(Missing.of(gate), _folders(gate.fix)):
            return reason
        if gate.fix and gate.correction.text == describe(gate.fix.fix):
            return ""
        return self._correction(gate.correction, _folders(gate.fix))

    def recipe(self, learned: LearnedRecipe) -> str:
        recipe, command = learned.recipe, command_of(learned.recipe)
        if not learned.correction and (stale := failed_premise_of(self._repository.checkout, learned)):
            return STALE.format(stale)
        reason = self._recipe_command(command, recipe.folder) or self._first_steps(
            learned.first_steps, (recipe.folder,)
        )
        if not reason and from_command(command, recipe.shell) is None:
            return UNKNOWN_KIND
        return reason or (self._correction(learned.correction, (recipe.folder,)) if learned.correction else "")

    def entry(self, entry: Entry) -> str:
        """For what is in a file already, where nothing says who wrote it."""
        fix = shared.learned if (shared := fix_in(entry)) else None
        folders = _folders(fix)
        reasons = [
            self._pattern(entry.kind, entry.tool, entry.pattern, folders),
            self._missing(missing_in(entry), folders),
            self._fix_words(fix) if fix else "",
            self._texts.prose(entry.correction),
            QUIRK if fix and fix.about_machine else "",
        ]
        return SECRET if SECRET in reasons else first(reasons)

    def recipe_entry(self, entry: SharedRecipe) -> str:
        recipe = from_command(entry.command, entry.shell)
        return self._recipe_command(entry.command, recipe.folder if recipe else ".") or self._texts.prose(
            entry.correction
        )

    def exported_line(self, line: str) -> str:
        for placeholder in PLACEHOLDERS:
            line = line.replace(placeholder, "file")
        return self._texts.advice(line)

    def from_root(self, text: str) -> str:
        """With paths into this checkout written as they are in any other."""
        return text.replace(os.path.join(self._repository.worktree, ""), "./")

    def with_public_fingerprints(self, gate: Gate) -> Gate:
        """A fingerprint of unseen words would let a guess at them be tested. So each is made anew, or left out."""
        if (learned := gate.fix) is None:
            return gate
        errors = {gate.key}
        if gate.pattern.kind == FIX and learned.cause:
            errors.add(fingerprint(learned.cause, gate.pattern.tool, gate.pattern.text.partition(": ")[2]))
        error = gate.evidence.fault.error
        if not self._texts.words(mask_error(error), _folders(learned)):
            errors.add(error_id_of(error))
        works = set(learned.works)
        found = islice((each for each in self._work_ids(gate, learned) if each in works), len(works))
        mistakes = tuple(each for each in learned.mistakes if each in errors)
        return replace(gate, fix=replace(learned, mistakes=mistakes, works=tuple(found)))

    def _work_ids(self, gate: Gate, learned: LearnedFix) -> Iterator[str]:
        """Of the fix's own command, and of that with one subcommand, task or script of the repository."""
        fix, repository = learned.fix, self._repository
        starts = {fix.target, fix.old, (*fix.target, *fix.old), (*fix.old, *fix.target), (*fix.old, "run")}
        starts |= {(learned.failing_word,), tuple(gate.pattern.text.rpartition(": ")[2].split())}
        yield from (fingerprint(*start, "") for start in starts)
        for word in chain(EVERYDAY_WORDS | repository.manifest_words, repository.files[:_MOST_FILES_TRIED]):
            yield from (fingerprint(*start, word, "") for start in starts)

    def _pattern(self, kind: str, tool: str, text: str, folders: tuple[str, ...]) -> str:
        if cause_named(kind).quotes_error:
            return ERROR_TEXT
        if tool == "fetch":
            return HOST
        if kind == FIX and ": " in text:
            text = text.partition(": ")[2]
        if tool == "bash":
            return self._texts.command(text, folders)
        # Of any other tool, the pattern has its own name and those of its arguments.
        return self._texts.words(text, folders) if tool in FILE_TOOLS else self._texts.prose(text)

    def _missing(self, missing: Missing, folders: tuple[str, ...]) -> str:
        reason = self._texts.command(missing.program, folders) if missing.program else ""
        return reason or first(self._texts.words(word, folders) for word in (missing.path, missing.task) if word)

    def _fix(self, learned: LearnedFix) -> str:
        if learned.about_machine or (learned.fix.kind == "install" and cause_named(learned.cause).lacks == "program"):
            return QUIRK
        return self._fix_words(learned) if learned.fix.kind in _KINDS_OF_FIX and is_safe(learned.fix) else UNKNOWN_KIND

    def _fix_words(self, learned: LearnedFix) -> str:
        fix, folders = learned.fix, _folders(learned)
        if fix.kind == "renamed-argument":
            return self._texts.prose(" ".join((*fix.target, *fix.old, *fix.new)))
        if fix.kind == "run-first":
            reasons = [self._texts.command(spelled(fix.target), folders), self._first_steps(fix.new, folders)]
        elif fix.kind in ("path", "path-prefix", "folder"):
            reasons = [self._texts.command(spelled(fix.target)), self._texts.words(" ".join((*fix.old, *fix.new)))]
        else:
            reasons = [self._texts.command(spelled((*fix.target, *words)), folders) for words in (fix.old, fix.new)]
        lookups = (self._texts.command(word) for word in (learned.failing_word, learned.working_word))
        return first((*reasons, *lookups, *map(self._texts.words, folders)))

    def _first_steps(self, commands: tuple[str, ...], folders: tuple[str, ...]) -> str:
        """How a service is started differs between machines, unless one of the project's own tools does it."""
        lines = [re.sub(r"<\w+>", "file", command) for command in commands]
        steps = (step for line in lines for step in parse(line).main)
        is_of_project = all(not step.signature.portable or step.job for step in steps)
        return first(self._texts.command(line, folders) for line in lines) or ("" if is_of_project else QUIRK)

    def _correction(self, correction: Correction, folders: tuple[str, ...]) -> str:
        text = self.from_root(correction.text)
        return self._texts.prose(text) if correction.author == "user" else self._texts.advice(text, folders)

    def _recipe_command(self, command: str, folder: str) -> str:
        for placeholder in PLACEHOLDERS:
            command = command.replace(placeholder, "file")
        return self._texts.command(command, (folder,))


def _folders(learned: LearnedFix | None) -> tuple[str, ...]:
    return tuple(folder for folder in learned.folders if folder != ANY_FOLDER) if learned else ()


def _is_quirk(gate: Gate) -> bool:
    """Whether the failure came from what this machine has or lacks, and nothing says what the project does instead."""
    pattern, fault = gate.pattern, gate.evidence.fault
    if gate.correction.author == "user" or gate.fix:
        return False
    if pattern.kind != COMMAND:
        return pattern.portable or cause_named(pattern.kind).lacks == "program"
    script = parse(pattern.text) if pattern.tool == "bash" else None
    found = recognise(Failure(pattern.tool, script, (fault.error,), 1, timed_out=False, hidden=False))
    return fault.network or bool(fault.needs_program) or bool(found and found.portable)


def _keys_from_words(gate: Gate) -> set[str]:
    """The keys that anybody could work out from the entry, and which so give nothing away."""
    pattern = gate.pattern
    keys = {fingerprint(pattern.kind, tool, pattern.text) for tool in (pattern.tool, "edit")}
    keys.add(key_of_signature(pattern.text))
    if gate.fix:
        fix = gate.fix.fix
        keys.add(fingerprint(FIX, gate.fix.shell, fix.kind, *fix.target, "", *fix.old, "", *fix.new))
        keys.add(fingerprint(FIX, gate.fix.shell, fix.kind, *fix.target, *gate.fix.folders))
        keys.add(fingerprint(FIX, fix.kind, *fix.target, *fix.old, *fix.new))
    return keys


def _is_a_name(key: str) -> bool:
    """One that a person typed into the file, and no hash."""
    return not re.search(r"[\da-f]{8}", key)
