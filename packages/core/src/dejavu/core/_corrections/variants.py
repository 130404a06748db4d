"""Each way in which a command that worked can be the mended form of one that failed."""

import re
import shlex
from collections.abc import Sequence
from itertools import pairwise

from dejavu.core._causes.blame import shows_file
from dejavu.core._causes.names import base_name, carries, is_absolute, owner, shown
from dejavu.core._corrections.difference import Difference, alike, is_flag, only_in
from dejavu.core._corrections.safety import is_evasive, may_offer
from dejavu.core._shell import Step

_TEST_RUNNER = re.compile(r"(?:^|[ /])(?:(?:run[_-]?)?tests?(?:\.\w+)?|pytest|unittest|jest|vitest|mocha)$")
_INTERPRETER = re.compile(r"python[\d.]*|node|(?:ba|z)?sh")
_FILE = re.compile(r"/|\.[A-Za-z]\w*$")
_DIGITS = re.compile(r"\d+")
_HAS_ITS_OWN_JOB = re.compile(rf"{_INTERPRETER.pattern}|git|p?npm|yarn|make|cargo|go|docker|n?vim?|nano|code|open")
_MOST_WORDS = 3


def other_launcher(change: Difference) -> str | None:
    """`python3` for `python`, `uv run pytest` for `pytest`, `docker compose` for `docker-compose`."""
    old, new = change.old.launcher, change.new.launcher
    if "-" in old[0] and change.new.written[:2] == tuple(old[0].split("-")):
        return _use(change.new.written[:2], old)
    if change.new.written == ("uv", "run", *change.old.words[1:]) and old[0].startswith("python"):
        return _use(("uv", "run"), old)
    if change.new.written == ("uv", *change.old.written) and old == ("pip",):
        return _use(("uv", "pip"), old)
    if old == new or not may_offer(only_in(new, old), change.new) or not _does_the_same_job(change):
        return None
    if old[0].endswith("timeout") and old[0] != new[0]:
        return _use(new[:1], old[:1]) if new[0].endswith("timeout") else f"Leave out `{old[0]}` and its duration."
    old, new = (words[2:] if words[0].endswith("timeout") else words for words in (old, new))
    if not old or not new or old == new:
        return None
    return _use(new[:1], old[:1]) if old[1:] == new[1:] and not is_absolute(old[0]) else _use(new, old)


def other_test_runner(change: Difference) -> str | None:
    """The project's own runner, whose arguments need not look like those of the one that is missing."""
    new = change.new
    if not all(_TEST_RUNNER.search(owner(step)) for step in (change.old, new)):
        return None
    words = (*new.launcher, *new.words[1 : len(owner(new).split())])
    if change.same_launcher or not may_offer(words, new):
        return None
    return _use(words, change.old.launcher)


def other_flag(change: Difference, flag: str) -> str | None:
    """The flag that the error blames, dropped or replaced."""
    old, new = change.old, change.new
    dropped = [word for word in change.dropped if is_flag(word)]
    blamed = [word for word in dropped if carries(word, flag)]
    if owner(old) != owner(new) or not change.same_launcher or not blamed or not may_offer(change.added, new):
        return None
    # Without its `--dry-run`, a command does for real what was meant as a trial.
    if "dry" in flag:
        return None
    added = [word for word in change.added if is_flag(word)]
    if not added:
        close = len(change.dropped) + len(change.added) <= _MOST_WORDS
        return f"Leave out `{flag}`: `{owner(old)}` works without it." if close else None
    if len(added) > 1 or len(dropped) > 1 or len(change.added) > 2 or added[0] == flag.replace("--no-", "--"):
        return None
    if len(flag) == 2 < len(blamed[0]):
        letters = only_in(added[0], blamed[0])
        return f"Use `-{''.join(letters)}` instead of `{flag}` with `{owner(old)}`." if letters else None
    # A value that both have is an argument of this call; one that only the new flag has is part of the fix.
    replacement = change.added if len(change.dropped) == 1 and "=" not in blamed[0] else (added[0].partition("=")[0],)
    if replacement == (flag.partition("=")[0],):
        replacement, flag = change.added, blamed[0]
    return f"Use `{shlex.join(replacement)}` instead of `{flag}` with `{owner(old)}`."


def moved_flag(change: Difference, flag: str) -> str | None:
    """The flag that the error blames, given to the program instead of to its subcommand."""
    old, new = change.old, change.new
    if change.dropped or change.added or not change.same_launcher or flag not in old.words or not old.subcommand:
        return None
    last = old.subcommand[-1]
    was_before, is_before = (step.words.index(flag) < step.words.index(last) for step in (old, new))
    return f"Put `{flag}` before `{last}`." if is_before and not was_before else None


def other_word(change: Difference, error: str) -> str | None:
    """The task, subcommand, path or version that the error quotes, replaced by one like it."""
    if not change.same_launcher or len(change.dropped) != 1 or len(change.added) != 1:
        return None
    (old,), (new,) = change.dropped, change.added
    if "," in old:
        return _other_list_item(old.split(","), new.split(","), error)
    is_quoted = re.search(rf"(?<![\w.-])v?{re.escape(old)}(?![\w-])", error)
    # After a `cd`, the new path would be wrong from anywhere else.
    stays_put = change.old.directory == change.new.directory == "."
    if not is_quoted or not stays_put or is_flag(new) or not may_offer((new,), change.new):
        return None
    # Another number is another pull request or process, unless it is a version.
    if _DIGITS.sub("", old) == _DIGITS.sub("", new) and not ("." in old or re.search(r"(?i)version|\bv\d", error)):
        return None
    return _use((new,), (old,)) if (_same_file(old, new) if _FILE.search(old) else alike(old, new)) else None


def other_flags(change: Difference, error: str) -> str | None:
    """Flags added or dropped, with all else the same, when the error names no culprit."""
    if not change.same_launcher or change.old.subcommand != change.new.subcommand:
        return None
    added, dropped = change.added, change.dropped
    if not (_only_flags(added) and _only_flags(dropped) and may_offer(added, change.new)) or any(
        map(is_evasive, dropped)
    ):
        return None
    if added and dropped:
        # Unless the error names it or the two are alike, the new flag asks for something else: `--dev` for `--prod`.
        is_stand_in = dropped[0].partition("=")[0] in error or alike(dropped[0].lower(), added[0].lower())
        return _use(added, dropped) if is_stand_in else None
    if added:
        return f"Add `{shlex.join(added)}` to `{owner(change.new)}`."
    return f"Leave out `{shlex.join(dropped)}`." if dropped else None


def other_setting(change: Difference) -> str | None:
    """The same command, with a variable set or from another folder."""
    old, new = change.old, change.new
    if old.written != new.written:
        return None
    if assignments := only_in(new.assignments, old.assignments):
        return f"Set `{' '.join(assignments)}` for it." if may_offer(assignments, new) else None
    # Of an absolute path it cannot be told which part would be the same in the next checkout.
    if new.directory in (".", "?", old.directory) or is_absolute(new.directory) or "worktrees/" in new.directory:
        return None
    return f"Run it from the folder `{new.directory}`: `cd {shlex.quote(new.directory)} && ...`."


def _does_the_same_job(change: Difference) -> bool:
    old, new = change.old, change.new
    if alike(old.program, new.program):
        return change.same_arguments or all(map(_INTERPRETER.fullmatch, (old.program, new.program)))
    # After `tool a.txt` fails, `cat a.txt` and `python a.txt` have the same arguments and are no fix.
    stranger = shows_file(new) or _HAS_ITS_OWN_JOB.fullmatch(new.program) or not _has_operands(new)
    return change.same_arguments and not stranger and (old.diagnostic, old.change) == (new.diagnostic, new.change)


def _only_flags(words: Sequence[str]) -> bool:
    """A few flags, of which each may have a value."""
    follows_flag = all(is_flag(word) or is_flag(before) for before, word in pairwise(("", *words)))
    return follows_flag and len(words) <= _MOST_WORDS and not any(" " in word for word in words)


def _has_operands(step: Step) -> bool:
    return any(not is_flag(word) for word in step.words[1:])


def _same_file(old: str, new: str) -> bool:
    """A neighbour with a like name is usually just the next file to look at."""
    return base_name(old) == base_name(new) or new.startswith(old.rpartition(".")[0] + "/")


def _other_list_item(old: Sequence[str], new: Sequence[str], error: str) -> str | None:
    dropped, added = only_in(old, new), only_in(new, old)
    is_replaced = len(dropped) == len(added) == 1 and f'"{dropped[0]}"' in error and alike(*dropped, *added)
    return _use(added, dropped) if is_replaced else None


def _use(new: Sequence[str], old: Sequence[str]) -> str:
    local = ", where the project has it" if "/" in new[0] and "/" not in old[-1] else ""
    return f"Use `{shlex.join(new)}` instead of `{' '.join(map(shown, old))}`{local}."
