"""The rule for tools that no other cause knows: one program, failing with one error line."""

import re

from dejavu.core._causes.blame import only, running, speakers, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.output import error_line
from dejavu.core._causes.wording import compiled
from dejavu.core._shell import Step, mask_error

# What work in progress looks like. It recurs in every project, and no advice would prevent it.
_ORDINARY = r"""(?x)
    \.\w+(?::\d+:|\(\d+,\d+\)|:\[\d+,\d+\]) | \berror(?:\[\w+\]|\ [A-Z]+\d+) | could\ not\ compile | Compilation
  | \b(?:Assertion|Type|Value|Key|Index|Name|Attribute|Syntax|Indentation|Reference|Range|Recursion|ZeroDivision
        |UnboundLocal|NotImplemented|Import|JSONDecode)Error\b | NullPointerException | panic
  | \bFAIL(?:ED|URES?)?\b | ^(?:E\ |ERROR:\ test|not\ ok|[✗✘✖\u00d7●]) | \(fail\) | \tfail\t | \.\.Failed | ^"
  | (?i:\b\d+\ (?:\w+\ )?(?:fail|error|problem|issue|passed)|\b(?:failed|failures|errors):\ \d)
  | (?i:\bexpect(?:ed)?\b|\bassert)
  | (?i:\b(?:tests?|task|build|lint|checks?|command|script|hook)\ failed|exit(?:ed)?\ (?:with\ )?(?:code|status|\())
  | CONFLICT | could\ not\ apply | ^make.*\*\*\*
"""
_SUBJECT_CHARS = 160
STOPPED_BY_TIMEOUT = 124
"""The exit status of `timeout` when it ends its command."""


def _recognise(failure: Failure) -> Diagnosis | None:
    line = error_line(_last_words(failure) if failure.hidden else failure.lines)
    if not line or failure.exit_code == STOPPED_BY_TIMEOUT or is_ordinary(line):
        return None
    authors = _signers(failure, line) or _named_set_ups(failure, line) or _presumed_authors(failure)
    if len({step.program for step in authors}) != 1 or not authors[0].program:
        return None
    program = authors[0].program
    subject = f"{program}: {mask_error(line).removeprefix(f'{program}: ')}"[:_SUBJECT_CHARS]
    return Diagnosis(CAUSE.name, subject, line, blamed=only(authors))


def is_ordinary(error: str) -> bool:
    """Whether the error is what a check is there to find."""
    return bool(compiled(_ORDINARY).search(error))


def _named_set_ups(failure: Failure, line: str) -> list[Step]:
    """As `conda activate` is named by its own complaint."""
    return [
        step for step in steps(failure) if step.role == "setup" and step.arguments and " ".join(step.words[:2]) in line
    ]


def _last_words(failure: Failure) -> list[str]:
    """With no exit code to go by, only a closing line that is signed, or calls itself an error, is believed."""
    return [line for line in failure.lines[-3:] if re.match(r"(?i)(?:fatal|error): ", line) or _signers(failure, line)]


def _signers(failure: Failure, line: str) -> list[Step]:
    signature, separator, _ = line.partition(": ")
    signers = running(failure, "git" if signature == "fatal" else signature) if separator else []
    # `git log` and `git show` may be printing somebody's "fatal: ".
    return signers if signature != "fatal" or len(failure.lines) == 1 or speakers(failure) else []


def _presumed_authors(failure: Failure) -> list[Step]:
    authors = speakers(failure)
    believed = all(step.status_lost and not step.diagnostic for step in authors)
    return authors if believed or not failure.hidden else []


CAUSE = Cause("repeated-error", _recognise, quotes_error=True)
