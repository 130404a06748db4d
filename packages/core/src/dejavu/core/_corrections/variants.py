"""Each way in which a command that worked can be the mended form of one that failed."""

import re
import shlex
from collections.abc import Sequence

from dejavu.core._causes.blame import base_name, is_absolute, owner, shown, shows_file
from dejavu.core._corrections.difference import Difference, alike, is_flag, launcher, only_in
from dejavu.core._corrections.safety import may_offer
from dejavu.core._shell import Command

_TEST_RUNNER = re.compile(r"(?:^|[ /])(?:(?:run[_-]?)?tests?(?:\.\w+)?|pytest|unittest|jest|vitest|mocha)$")
_INTERPRETER = re.compile(r"python[\d.]*|node|(?:ba|z)?sh")
_MOST_WORDS = 3


def other_launcher(change: Difference) -> str | None:
    """`python3` for `python`, `uv run pytest` for `pytest`, `gtimeout` for `timeout`."""
    old, new = launcher(change.old), launcher(change.new)
    if old == new or not may_offer(only_in(new, old), change.new) or not _does_the_same_job(change):
        return None
    if old[0].endswith("timeout"):
        return _use(new[:1], old[:1]) if new[0].endswith("timeout") else f"Leave out `{old[0]}` and its duration."
    if _INTERPRETER.fullmatch(old[-1]) and _INTERPRETER.fullmatch(new[-1]):
        return _use(new, old)
    return _use(new, old) if not new[0].endswith("timeout") else None


def other_test_runner(change: Difference) -> str | None:
    """The project's own runner, whose arguments need not look like those of the one that is missing."""
    new = change.new
    if not all(_TEST_RUNNER.search(owner(command)) for command in (change.old, new)):
        return None
    words = (*launcher(new), *new.words[1 : len(owner(new).split())])
    if change.same_launcher or not may_offer(words, new):
        return None
    return _use(words, launcher(change.old))


def other_flag(change: Difference, flag: str) -> str | None:
    """The flag that the error blames, dropped or replaced."""
    old, new = change.old, change.new
    dropped = [word for word in change.dropped if is_flag(word)]
    blamed = [word for word in dropped if word.partition("=")[0] == flag or re.fullmatch(rf"-\w*{flag[1]}\w*", word)]
    if owner(old) != owner(new) or not change.same_launcher or not blamed or not may_offer(change.added, new):
        return None
    added = [word for word in change.added if is_flag(word)]
    if not added:
        close = len(change.dropped) + len(change.added) <= _MOST_WORDS
        return f"Leave out `{flag}`: `{owner(old)}` works without it." if close else None
    if len(added) > 1 or len(dropped) > 1 or len(change.added) > 2 or added[0] == flag.replace("--no-", "--"):
        return None
    # A value that both have is an argument of this call; one that only the new flag has is part of the fix.
    replacement = change.added if len(change.dropped) == 1 and "=" not in blamed[0] else (added[0].partition("=")[0],)
    return f"Use `{shlex.join(replacement)}` instead of `{flag}` with `{owner(old)}`."


def other_word(change: Difference, blamed: str) -> str | None:
    """The task, subcommand, path or version that the error quotes, replaced by one like it."""
    if not change.same_launcher or len(change.dropped) != 1 or len(change.added) != 1:
        return None
    (old,), (new,) = change.dropped, change.added
    if "," in old:
        return _other_list_item(old.split(","), new.split(","), blamed)
    same_kind = not is_flag(new) and len(change.old.words) == len(change.new.words)
    if old not in blamed or not same_kind or not may_offer((new,), change.new):
        return None
    return _use((new,), (old,)) if (_same_file(old, new) if "/" in old + new else alike(old, new)) else None


def other_flags(change: Difference) -> str | None:
    """Flags added or dropped, with all else the same, when the error names no culprit."""
    if not change.same_launcher or change.old.subcommand != change.new.subcommand:
        return None
    added, dropped = change.added, change.dropped
    if not all(is_flag(words[0]) and len(words) <= _MOST_WORDS for words in (added, dropped) if words):
        return None
    if not may_offer(added, change.new):
        return None
    if added and dropped:
        return _use(added, dropped)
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
    # A temporary folder or a worktree is gone by the next session.
    if new.directory in (".", "?", old.directory) or re.search(r"(?i)\bte?mp\b|worktrees/[^/]+$|^\.\.", new.directory):
        return None
    folder = base_name(new.directory) if is_absolute(new.directory) else new.directory
    return None if re.match(r"~|/(?:home|Users)/[^/]+$", new.directory) else f"Run it from the folder `{folder}`."


def _does_the_same_job(change: Difference) -> bool:
    old, new = change.old, change.new
    if alike(old.program, new.program):
        return change.same_arguments or bool(
            _INTERPRETER.fullmatch(old.program) and _INTERPRETER.fullmatch(new.program)
        )
    # After `tool a.txt` fails, `cat a.txt` and `python a.txt` have the same arguments and are no fix.
    stranger = shows_file(new) or _INTERPRETER.fullmatch(new.program) or not _has_operands(new)
    return change.same_arguments and not stranger and (old.diagnostic, old.change) == (new.diagnostic, new.change)


def _has_operands(command: Command) -> bool:
    return any(not is_flag(word) for word in command.words[1:])


def _same_file(old: str, new: str) -> bool:
    """A neighbour with a like name is usually just the next file to look at."""
    return base_name(old) == base_name(new) or new.startswith(old.rpartition(".")[0] + "/")


def _other_list_item(old: Sequence[str], new: Sequence[str], blamed: str) -> str | None:
    pairs = [(a, b) for a in only_in(old, new) for b in only_in(new, old) if f'"{a}"' in blamed and b.startswith(a)]
    return _use(pairs[0][1:], pairs[0][:1]) if len(pairs) == 1 else None


def _use(new: Sequence[str], old: Sequence[str]) -> str:
    local = ", where the project has it" if "/" in new[0] and len(old) and "/" not in old[-1] else ""
    return f"Use `{shlex.join(new)}` instead of `{' '.join(map(shown, old))}`{local}."
