"""The shell's or the system's own way to say the same thing."""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec import structs

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked, always
from dejavu.core._model.fixes import Fix
from dejavu.core._regex import regex


class _Translation(NamedTuple):
    errors: Words
    """The subjects of the diagnoses that call for it."""
    translate: Callable[[Located], list[Edit] | None]
    advice: str
    is_called_for: Callable[[Failed], bool] = lambda _failed: False
    """For an error that no cause knows as this one."""


def _after(at: Located) -> str:
    return edits.typed(at, at.step.span.end) if at.step.span else ""


def _and_in_powershell(at: Located) -> list[Edit] | None:
    """`a; b` would run `b` even if `a` failed."""
    steps = at.script.steps
    if not _after(at).lstrip().startswith("&&"):
        return None
    changes, depth = [], 0
    for step, following in pairwise(steps):
        if not (step.span and following.span):
            return []
        between = edits.typed(at, step.span.end, following.span.start).strip()
        if between == "&&":
            changes.append(Edit(step.span.end, following.span.start, "; if ($?) { "))
            depth += 1
        elif between == ";" and depth:
            changes.append(Edit(step.span.end, step.span.end, " }" * depth))
            depth = 0
        elif between not in (";", "|"):
            return []
    if depth and (last := steps[-1].span):
        changes.append(Edit(last.end, last.end, " }" * depth))
    return changes


def _variable_in_powershell(at: Located) -> list[Edit] | None:
    step = at.step
    assignments: Words
    if step.written[:1] == ("export",) and len(step.written) == 2:
        assignments, spans, ending = step.written[1:], [(step.spans[0].start, step.spans[1].end)], ""
    elif step.program and step.assignments:
        assignments, spans, ending = step.assignments, [(start, end) for start, end in step.assignment_spans], ";"
    else:
        return None
    if step.reads_pipe or step.requires is not None or not all(re.fullmatch(r"\w+=[\w./:@-]+", x) for x in assignments):
        return []
    # `$env:` would also hold for the rest of the line.
    if ending and any(each.role == "main" for each in at.script.steps[step.index + 1 :]):
        return []
    pairs = (assignment.split("=") for assignment in assignments)
    return [Edit(*span, f"$env:{name}='{value}'{ending}") for span, (name, value) in zip(spans, pairs, strict=True)]


def _null_in_powershell(at: Located) -> list[Edit] | None:
    if not at.step.span or not (found := re.search(rb"> ?(/dev/null)\b", at.step.source.encode())):
        return None
    start = at.step.span.start + found.start(1)
    is_data = any(span.start <= start < span.end for span in at.step.spans)
    return None if is_data else [Edit(start, start + len(found[1]), "$null")]


def _status_in_zsh(at: Located) -> list[Edit] | None:
    step = at.step
    is_assignment = not step.program or step.program in ("local", "export")
    if not is_assignment or not any(word.startswith("status=") for word in step.written):
        return None
    if re.search(r"\brc\b", at.script.source):
        return []
    changes = []
    for other in at.script.steps:
        for start, end in (*other.spans, *other.assignment_spans):
            word = edits.typed(at, start, end).encode()
            if word.startswith(b"status=") and other.program in ("", "local", "export"):
                changes.append(Edit(start, start + len("status"), "rc"))
            for use in re.finditer(rb"(?<!\\)\$\{?(status)\b", word) if word[:1] != b"'" else ():
                changes.append(Edit(start + use.start(1), start + use.end(1), "rc"))
    return changes


def _quoting(pattern: str) -> Callable[[Located], list[Edit] | None]:
    """Puts quotes around the bare words that match."""

    def translate(at: Located) -> list[Edit] | None:
        changes = []
        for index, span in enumerate(at.step.spans[1:], 1):
            word = edits.typed(at, *span)
            context = f"{at.step.written[index - 1]} {word}"
            if not re.search(r"""['"\\`$]""", word) and re.search(pattern, context):
                name = re.match(r"--[\w-]+=|", word)
                start = name.end() if name else 0
                changes.append(Edit(*span, f"{word[:start]}'{word[start:]}'"))
        return changes or None

    return translate


def _swap(tool: str, old: Words, new: Words, unless: str = "$^") -> Callable[[Located], list[Edit] | None]:
    """Puts `new` in the place of `old` among the words of `tool`, unless the words that follow match."""

    def translate(at: Located) -> list[Edit] | None:
        written = at.step.written
        if tool not in written[: compare.program_index(at.step) + 1]:
            return None
        for index in range(written.index(tool), len(written)):
            if written[index : index + len(old)] == old:
                following = "".join(f"{word}\0" for word in written[index + len(old) :])
                return None if re.match(unless, following) else edits.replace(at.step, index, len(old), new)
        return None

    return translate


def _for_bsd_sed(old: Words, new: Words, unless: str = "$^") -> Callable[[Located], list[Edit] | None]:
    """BSD sed takes GNU's `\\b` or `\\+` for plain characters, and would edit the wrong text without a word."""
    swap = _swap("sed", old, new, unless)

    def translate(at: Located) -> list[Edit] | None:
        changes = swap(at)
        return [] if changes and any(map(_ONLY_IN_GNU.search, at.step.arguments)) else changes

    return translate


def _perl_pattern_in_grep(at: Located) -> list[Edit] | None:
    words = at.step.written
    index = next((index for index, word in enumerate(words) if re.fullmatch(r"-[A-Za-z]*P[A-Za-z]*", word)), None)
    if at.step.tool != "grep" or index is None or words[index - 1] in ("-e", "--"):
        return None
    if any(re.search(r"\\[A-Za-z]|\(\?|[*+?}][?+]", word) for word in at.step.arguments):
        return []
    return edits.replace(at.step, index, 1, (words[index].replace("P", "E"),))


def _windows_path_in_bash(at: Located) -> list[Edit] | None:
    files = compare.file_indexes(at.step) if at.step.reads or at.step.tool == "cd" else []
    changes = []
    for index, span in enumerate(at.step.spans):
        word = edits.typed(at, *span)
        if re.fullmatch(r"[A-Za-z]:(?:\\[\w.-]+)+", word) or (index in files and _RELATIVE_PATH.fullmatch(word)):
            changes.append(Edit(*span, word.replace("\\", "/")))
    return changes or None


def _lost_its_backslashes(failed: Failed) -> bool:
    return any("\\" in word and word.replace("\\", "") in failed.error for word in failed.step.written)


def _terminal_in_container(at: Located) -> list[Edit] | None:
    step = at.step
    if step.tool not in ("docker", "podman", "kubectl") or step.subcommand not in (("run",), ("exec",)):
        return None
    # Further on, the flag may belong to the command that runs inside.
    own = list(takewhile(lambda word: word.startswith("-"), compare.given(step)))
    found = [index for index, word in enumerate(own, compare.work_index(step) + 1) if word in ("-it", "-ti")]
    return edits.replace(step, found[0], 1, ("-i",)) if found and not {"-d", "--detach"} & {*own} else None


_RELATIVE_PATH = regex(r"[\w.-]+(?:\\\w[\w.-]+)+")
# Escapes, addresses, `a`, `i` and `c` with their text on one line, flags of `s`, and options.
_ONLY_IN_GNU = regex(
    r"\\[A-Za-z+?|<>]|(?:^|[;{]\s*)(?:0,|\d+~\d)|,[+~]\d|^(?!s\W)(?:\d*|.*[/$]\s*)[aic](?: |\\.)"
    r"|^s(.).*\1[gp\d]*[IMe][gp]*$|^-[a-zE]*[zsu]|^--\w"
)
_GLOB = ("glob with no match",)
_TRANSLATIONS = {
    "powershell-and": _Translation(
        ("&& in PowerShell 5",), _and_in_powershell, "This PowerShell has no `&&`. Write `a; if ($?) { b }`."
    ),
    "powershell-variable": _Translation(
        ("NAME=value on Windows",), _variable_in_powershell, "In PowerShell, set a variable with `$env:NAME='value';`."
    ),
    "powershell-null": _Translation(
        ("/dev/null in PowerShell",), _null_in_powershell, "In PowerShell, redirect to `$null`, not to `/dev/null`."
    ),
    "zsh-status": _Translation(
        ("status= in zsh",), _status_in_zsh, "`status` is read-only in zsh. Name the variable `rc`."
    ),
    "zsh-equals": _Translation(
        ("a word that starts with = in zsh",),
        _quoting(r"^(?:echo|print) ==+\w*$"),
        "zsh expands a word that starts with `=`. Quote it: `echo '==='`.",
    ),
    "zsh-pattern": _Translation(
        _GLOB,
        _quoting(r" --[\w-]+=\S*\*|^(?:-i?name|-i?path|--include|--exclude|--glob|-g) \S*\*"),
        "Quote a pattern that is meant for the program, as in `--include='*.py'`: zsh refuses it otherwise.",
    ),
    "zsh-query": _Translation(
        _GLOB, _quoting(r" \S*/\S*\?\w+=\S*$"), "Quote a URL that has a `?` in it: zsh takes it for a glob."
    ),
    "zsh-brackets": _Translation(
        _GLOB,
        _quoting(r" [\w./@-]*\[(?:\.\.\.)?[A-Za-z][\w,]+\][\w./\[\]=-]*$"),
        "Quote a word that has `[ ]` in it, as in `'.[dev]'`: zsh takes it for a glob.",
    ),
    "sh-source": _Translation(
        ("bash syntax in sh",), _swap("source", ("source",), (".",)), "This shell is plain sh. Write `.` for `source`."
    ),
    "bsd-sed": _Translation(
        ("GNU sed -i on BSD",),
        _for_bsd_sed(("-i",), ("-i", ""), unless=r"(?:\.\w+)?\0"),
        "This is BSD sed: write `sed -i ''` to edit in place.",
    ),
    "gnu-sed": _Translation(
        ("BSD sed -i on GNU",), _swap("sed", ("-i", ""), ("-i",)), "This is GNU sed: write `sed -i` with no `''`."
    ),
    "bsd-sed-regex": _Translation(("sed -r",), _for_bsd_sed(("-r",), ("-E",)), "This is BSD sed: write `-E` for `-r`."),
    "bsd-grep": _Translation(
        ("grep -P",), _perl_pattern_in_grep, "This `grep` has no `-P`. Use `grep -E`, with `[0-9]` for `\\d`."
    ),
    "bsd-cat": _Translation(("cat -A",), _swap("cat", ("-A",), ("-vet",)), "This is BSD cat: write `-vet` for `-A`."),
    "windows-path": _Translation(
        ("backslashes in bash",),
        _windows_path_in_bash,
        "This shell is bash, which drops backslashes. Write paths with `/`.",
        _lost_its_backslashes,
    ),
    "no-terminal": _Translation(
        (),
        _terminal_in_container,
        "There is no terminal here: give a container `-i`, not `-it`.",
        lambda failed: "the input device is not a TTY" in failed.error,
    ),
    "printf-dash": _Translation(
        ("a printf format that starts with -",),
        _swap("printf", ("printf",), ("printf", "--"), unless=r"--\0|-v\0|[^-]"),
        "Put `--` after `printf` when its format starts with `-`.",
    ),
}


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    for name, translation in _TRANSLATIONS.items():
        is_its_error = failed.subject in translation.errors or translation.is_called_for(failed)
        if not is_its_error or translation.translate(failed.at) is None:
            continue
        steps = [structs.replace(worked.at, step=step) for step in worked.at.script.steps if step.spans]
        is_rid_of_it = all(translation.translate(at) is None for at in steps)
        # An assignment or a `cd` says nothing about what the line was for.
        tools = {step.tool for step in failed.at.script.steps if step.role != "setup"}
        if is_rid_of_it and worked.step.tool in ({failed.step.tool} if failed.step.role == "main" else tools):
            return Fix(KIND.name, (name,))
    return None


KIND = FixKind(
    "dialect",
    _propose,
    apply=lambda fix, at: _TRANSLATIONS[fix.target[0]].translate(at),
    describe=lambda fix: _TRANSLATIONS[fix.target[0]].advice,
    is_safe=lambda fix: len(fix.target) == 1 and fix.target[0] in _TRANSLATIONS,
    is_certain=True,
    is_about_machine=lambda _fix: True,
    looked_up_by=lambda _fix: "",
    lasts=True,
    changes_only_form=always,
)
