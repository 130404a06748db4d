"""The right path of a file that is not where a read or a check looked. File tools learn and get it too."""

import posixpath
import re

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._causes.names import base_name, is_absolute, is_slip
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._project.bars import names_real_system
from dejavu.core._project.checkout import seen_from
from dejavu.core._project.premises import YES
from dejavu.core._regex import regex
from dejavu.core._shell import is_condition_of_a_change
from dejavu.core._shell.tables import names

# Every folder may have one of these, so the name alone does not make two files the same.
_COMMON_NAMES = regex(
    r"(?i)(?:index|main|mod|lib|__init__|readme|skill|agents|claude|package|types?|utils?|page|route|layout|conftest"
    r"|tsconfig|cargo|pyproject|makefile|dockerfile|changelog|test)\b.*"
)
_CONFIGURATION = regex(r"(?i)(?:config|settings|\.env)\b.*")
_HOLDS_SECRETS = regex(
    r"(?i)\.env(?:\.local)?|\.(?:netrc|npmrc|pypirc)|id_\w+|(?:secrets?|credentials)(?:\.(?:json|ya?ml|toml))?"
    r"|.*\.(?:pem|key|p12|pfx|tfvars)"
)
_SAME_FORMAT = (
    names(".yml .yaml .json .jsonc .toml .js .cjs .mjs .ts .mts .cts .jsx .tsx"),
    names(".md .mdx .rst .txt"),
    names(".gradle .kts"),
    names(".css .scss"),
    names(".java .kt .scala .groovy"),
    names(".c .cc .cpp"),
    names(".h .hh .hpp"),
    names(".ex .exs"),
)


def between(old: str, new: str) -> Fix | None:
    """The fix from one path of the project to another, if the second is plainly the file that was meant."""
    fix = Fix(KIND.name, (), (old,), (new,))
    return fix if _is_safe(fix) else None


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    if failed.lacks != "path" or not failed.in_line or not compare.do_same_harmless_job(failed, worked):
        return None
    old = failed.at.path_of(failed.word)
    files = [worked.step.written[index] for index in compare.file_indexes(worked.step)]
    others = compare.only_in(files, failed.step.arguments)
    return next(filter(None, (between(old, worked.at.path_of(word)) for word in others)), None)


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step, (old,), (new,) = at.step, fix.old, fix.new
    if at.exists(old) or at.exists(new) is False or not compare.is_harmless(at):
        return None
    if is_condition_of_a_change(at.script, step):
        return None
    changes = []
    for index, word in enumerate(step.written):
        if at.path_of(word) == old and index in compare.file_indexes(step):
            there = f"{at.root}/{new}" if is_absolute(word) else seen_from(at.folder, new)
            changes += edits.replace(step, index, 1, (there,))
    return changes or None


def _is_safe(fix: Fix) -> bool:
    if len(fix.old) != 1 or len(fix.new) != 1 or fix.old == fix.new:
        return False
    old, new = fix.old[0], fix.new[0]
    if not all(re.fullmatch(r"(?!\.\./)[\w.@][\w.@/()\[\] +-]*", path) and ".." not in path for path in (old, new)):
        return False
    if names_real_system(old) or names_real_system(new) or _HOLDS_SECRETS.fullmatch(base_name(new)):
        return False
    (old_stem, old_ending), (new_stem, new_ending) = map(posixpath.splitext, (old, new))
    if old_stem == new_stem:
        return any({old_ending, new_ending} <= endings for endings in _SAME_FORMAT)
    if new_stem in (f"{old_stem}/__init__", f"{old_stem}/index", f"{old_stem}/mod") or new_stem == old:
        return True
    if posixpath.dirname(old) == posixpath.dirname(new):
        return old_ending == new_ending and is_slip(base_name(old_stem), base_name(new_stem))
    if _belongs_to_its_folder(old, new) and not _is_deeper_or_shallower(old, new):
        return False
    depth = 2 if _COMMON_NAMES.fullmatch(base_name(old)) else 1
    return old.split("/")[-depth:] == new.split("/")[-depth:]


def _belongs_to_its_folder(old: str, new: str) -> bool:
    """Whether a file of that name in another folder is that of another service, app or environment."""
    common = posixpath.commonpath((old, new)).rpartition("/")[2]
    return common in VOCABULARY.words("parts") or bool(_CONFIGURATION.fullmatch(base_name(old)))


def _is_deeper_or_shallower(old: str, new: str) -> bool:
    shorter, longer = sorted((old.split("/"), new.split("/")), key=len)
    parts = iter(longer)
    return all(part in parts for part in shorter)


KIND = FixKind(
    "path",
    _propose,
    _apply,
    describe=lambda fix: f"Use `{fix.new[0]}`: there is no `{fix.old[0]}`.",
    is_safe=_is_safe,
    looked_up_by=lambda fix: base_name(fix.old[0]),
    holds_in_any_folder=True,
    is_choice=True,
    lasts=True,
    premises=lambda fix: [Premise("path", fix.old[0], "", "."), Premise("path", fix.new[0], YES, ".")],
)
