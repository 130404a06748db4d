"""Failures that say nothing about the call: it would have worked a minute later."""

import re

from dejavu.core._causes.blame import steps
from dejavu.core._causes.model import Failure
from dejavu.core._causes.names import tool
from dejavu.core._causes.output import error_line
from dejavu.core._causes.wording import compiled

_INTERRUPTED = frozenset({130, -2, 0xC000013A})  # Ctrl-C, as shells, Python and Windows report it.
_PIPE_CLOSED = 141  # `| head` had seen enough.
_CHECKS_PENDING = 8
_FEW_LINES = 8
_NOISE = r"""(?ix)
    \b(?:cancell?ed|interrupted|aborted|rejected|denied)\ by\ (?:the\ )?user | ^KeyboardInterrupt$
  | \buser\ (?:cancell?ed|aborted|rejected|denied|doesn't\ want) | \b(?:operation|request)\ was\ (?:cancell?ed|aborted)
  | \b(?:language|lsp)\ server\b.{0,40}\b(?:down|not\ running|crashed|exited|unavailable|not\ ready)
  | \bMCP\ error\ -3200[01]\b | \btransport\ (?:error|(?:is\ )?closed)
  | \bbrowser\ (?:has\ been\ |was\ |is\ )?(?:closed|disconnected) | \btarget\ closed
  | \b(?:HTTP(?:/[\d.]+)?(?:\ error)?|status(?:\ code)?|returned\ error):?\ 5\d\d\b | \bcode\ E5\d\d\b
  | \b5\d\d:?\ \(?(?:internal\ )?(?:server\ error|bad\ gateway|service\ unavailable|gateway\ time-?out)
  | temporary\ failure\ in\ name\ resolution | \bEAI_AGAIN\b | \bECONNRESET\b | connection\ reset\ by\ peer
  | TLS\ handshake\ timeout | network\ is\ unreachable | no\ space\ left\ on\ device
"""
_RATE_LIMIT = r"""(?ix)
    \b(?:exceeded|hit|reached)\b.{0,30}\brate[\ -]?limit | \brate[\ -]?limit(?:ed\b|\ ?(?:exceeded|reached|hit|error)|:)
  | too\ ?many\ ?requests | \b(?:HTTP(?:/[\d.]+)?|status|error|code)\W{1,3}E?429\b
  | \bthrottl(?:ed|ing) | \bslow\ ?down\b | (?:quota|request\ ?limit)\ ?(?:has\ been\ )?(?:exceeded|reached)
  | \bRESOURCE_EXHAUSTED\b
"""
_FILE_TOOL_NOISE = r"(?i)^no (?:files|matches|results) found|\b(?:posix_)?spawn\b"


def is_noise(failure: Failure) -> bool:
    """Whether the environment is at fault, or the "failure" is dejavu's own refusal."""
    if failure.exit_code in _INTERRUPTED or any(re.search(r"\[dejavu] (?:REMINDER|BLOCK)", x) for x in failure.lines):
        return True
    if failure.exit_code == _PIPE_CLOSED:
        return True
    if failure.exit_code == _CHECKS_PENDING and any(tool(step) == "gh pr checks" for step in steps(failure)):
        return True
    if not failure.lines:
        return False
    if failure.script is None:
        # Later lines of a file tool's error can quote the file.
        return any(re.search(pattern, failure.lines[0]) for pattern in (_FILE_TOOL_NOISE, _NOISE))
    if len(failure.lines) <= _FEW_LINES and any(map(is_rate_limit, failure.lines)):
        return True
    return any(
        re.search(_NOISE, line) or is_rate_limit(line) for line in (error_line(failure.lines), failure.lines[-1])
    )


def is_rate_limit(line: str) -> bool:
    return bool(line and compiled(_RATE_LIMIT).search(line))
