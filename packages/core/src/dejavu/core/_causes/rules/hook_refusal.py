"""A commit or a push that one of the repository's hooks turned away. The line may still end with 0."""

import re
from collections.abc import Iterator, Sequence

from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.output import error_line
from dejavu.core._regex import regex
from dejavu.core._shell import Step, mask_error
from dejavu.core._shell.results import count_commits, tests_failed

_NAMES_HOOK = regex(
    r"(?i)^\W*(?:(?:husky|lefthook|remote)\W+)?(?:commit-msg|pre-commit|pre-push)\b(?!\s*(?:install|run)).*"
    r"\b(?:fail|error|reject|refus|abort|block|exit|must|missing|require|need|not )"
    r"|\bhook (?:declined|failed|rejected|exited)|^- hook id: |\b(?:commit|push) (?:was )?(?:rejected|refused|blocked)"
)
_GITS_OWN = regex(
    r"^(?:nothing (?:added )?to commit|fatal: |error: (?:pathspec|gpg|src refspec)|Author identity unknown)"
    r"|\[rejected\]"
)
_TOPIC = regex(
    r"(?i)\b(?:commit(?:s|ting)?|subject|header|sign(?:ed)?[ -]?off|DCO|trailer|scope|ticket|branch|change(?:log|set)"
    r"|change-id|first line|message)\b"
)
_DEMANDS = regex(
    r"(?i)\b(?:must|should|needs?|requires?|required|may not|cannot|not allowed|forbidden|expected|missing|has to"
    r"|have to|does not (?:match|follow)|too long|(?:do not|don't|never) commit)\b"
)
# A hook's own source, a diff, a linter's finding, a log, and the hints of `git status`.
_NO_DEMAND = regex(r"\b(?:echo|printf?)\b|^[+#(]|^-\S|\.\w+:\d+|^\d+:\d+ |^[0-9a-f]{7,} |^hint: |\binput: |Error: ")
_VOLATILE = regex(
    r"(?i)[,;]? *\(?\b(?:current(?:ly| length is)?|yours (?:is|has)|(?:it |this one |(?<=\())(?:is|has)|got|found)"
    r" \d+\b[\w ]*\)?|[,;]? *\(?\bgot:.*"
)
_MOST_LINES = 2
_LINE_CHARS = 180


def _recognise(failure: Failure) -> Diagnosis | None:
    main, lines = failure.script.main if failure.script else (), failure.lines
    steps = [step for step in main if step.usage.has("runs-hooks")]
    if not steps or any(map(_GITS_OWN.search, lines)):
        return None
    pending = [step for step in steps[count_commits(lines) :] if not _is_in_the_log(step, lines)]
    if not pending:
        return None
    step, named = pending[0], next(filter(_NAMES_HOOK.search, filter(_is_its_own, lines)), "")
    demand = tuple(dict.fromkeys(_demands(step, lines)))[:_MOST_LINES]
    is_alone = main[-1] is step and not failure.hidden and all(each.usage.has("only-adds") for each in main)
    if not (named or (not step.usage.has("remote") and (is_alone or (demand and not tests_failed(lines))))):
        return None
    line = demand[0] if demand else error_line(lines) or named
    subject = f"{' '.join(step.usage.proper_words)}: {mask_error(line)}"
    return Diagnosis(CAUSE.name, subject, line, blamed=step, in_line=bool(demand), demand=demand) if line else None


def _is_its_own(line: str) -> bool:
    return not _NO_DEMAND.search(line)


def _messages(step: Step) -> list[str]:
    return [word.strip().partition("\n")[0] for word in step.arguments if " " in word.strip()]


def _is_in_the_log(step: Step, lines: Sequence[str]) -> bool:
    """A quiet commit shows that it was made when a later step lists it."""
    return any(line.endswith(text) and re.match(r"[0-9a-f]{7,} ", line) for text in _messages(step) for line in lines)


def _demands(step: Step, lines: Sequence[str]) -> Iterator[str]:
    """Without the words of this one call, so that they hold for the next."""
    for line, following in zip(lines, (*lines[1:], ""), strict=True):
        if not (_DEMANDS.search(line) and _TOPIC.search(line) and _is_its_own(line)):
            continue
        text = f"{line} {following}" if line.endswith(":") else line
        for message in _messages(step):
            text = re.sub(rf":? *\W?{re.escape(message)}\W?", "", text)
        text = " ".join(_VOLATILE.sub("", re.sub(r"^\W+", "", text)).replace("`", "'").replace('"', "'").split())
        if _DEMANDS.search(text) and len(text) <= _LINE_CHARS:
            yield text


def _recognise_demand(failure: Failure) -> Diagnosis | None:
    found = _recognise(failure)
    return found if found and found.demand else None


CAUSE = Cause("hook-refusal", _recognise, lacks="consent", quotes_error=True)
WITH_DEMAND = Cause(CAUSE.name, _recognise_demand, lacks="consent", quotes_error=True)
"""It goes before other causes. Without a demand, the error may as well be git's own or the shell's."""
