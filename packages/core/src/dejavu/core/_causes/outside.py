"""Errors that lie outside the call: the network, a certificate or a login. No change to a command is a fix for them."""

from functools import lru_cache

from dejavu.core._causes.wording import compiled

_NETWORK = r"""(?ix)
    could\ ?n[o']t\ resolve\ (?:host|proxy) | name\ or\ service\ not\ known | nodename\ nor\ servname | no\ such\ host
  | \bE(?:NOTFOUND|TIMEDOUT|HOSTUNREACH|NETUNREACH|CONNREFUSED|CONNRESET|CONNABORTED)\b | \bgetaddrinfo\b
  | connection\ (?:timed\ out|refused|reset|closed|aborted|was\ reset) | (?:operation|read|connect|request)\ timed\ out
  | (?:failed\ to|could\ ?n[o']t|cannot|unable\ to|can't)\ (?:connect|establish|reach) | error\ connecting\ to
  | remote\ end\ hung\ up | \bRPC\ failed | early\ EOF | unexpected\ disconnect | socket\ hang\ up | broken\ pipe
  | no\ route\ to\ host | \bi/o\ timeout | \bdial\ tcp\b | deadline\ exceeded | max\ retries\ exceeded
  | network\ (?:error|failure|timeout|is\ (?:down|unreachable)|connectivity) | dns\ error | UnknownHostException
  | empty\ reply\ from\ server | \bfetch\ failed | error\ sending\ request | service\ unavailable | bad\ gateway
"""
_TRUST = r"""(?ix)
    certificate\ (?:verif|problem|has\ expired|signed|chain|is\ not|error)
  | (?:signed|issuer|first|invalid)\ certificate
  | \bx509\b | \bSSL(?:Error|_|\b) | \bTLS\b | \bCERT_ | host\ key\ verification
  | \b40[13]\b.{0,20}(?:unauthorized|forbidden) | \b(?:HTTP|status|error|code)\W{1,3}E?40[13]\b | \bunauthori[sz]ed\b
  | \bforbidden\b | \bauthentica | \bNOAUTH\b | \bENEEDAUTH\b | not\ logged\ in | must\ be\ logged\ in
  | \blogin\ (?:failed|required)
  | \bauth\ login\b | \bcredentials?\b | access\ ?denied | \(publickey | \bpassword\b
  | (?:expired|invalid|missing)\ ?(?:api\ ?key|access\ token|auth\ token)
  | expired\ ?token | token\ (?:has|is)\ (?:expired|invalid)
"""


# One failure is asked about several times, and may have eighty lines.
@lru_cache(maxsize=1)
def is_network_fault(lines: tuple[str, ...]) -> bool:
    return any(map(compiled(_NETWORK).search, lines))


def is_outside_fault(lines: tuple[str, ...]) -> bool:
    """Whether the network, a certificate or a login is at fault."""
    return is_network_fault(lines) or any(map(compiled(_TRUST).search, lines))
