"""Takes control characters and secrets out of text before it is stored or shown."""

import re
from itertools import islice

_REDACTED = "<redacted>"

_CONTROLS = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*+[ -/]*+[@-~]"  # colours and cursor movement
    r"|\x1b[\]PX^_][^\x07\x1b\n]*+(?:\x07|\x1b\\)"  # window titles and links
    r"|\x1b[ -/]*+[0-~]"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)

_NAME = (
    r"(?:secret|token|passw(?:or)?d|passphrase|credentials?|_pwd|(?<![a-z])(?:pass|auth|pat)"
    r"|(?:(?<=\w)|(?<=\w-))key|(?-i:KEY))(?:_base)?"
)
_BARE = r"""(?:[^\s"'`&;|<>()\\]|\\(?!["'\n])|<\w++>)"""
# A variable, a switch or a placeholder gives nothing away.
_HARMLESS = rf"\\?\$[({{A-Za-z_]|(?i:true|false|null|none|undefined|<\w++>)(?!{_BARE})"
_VALUE = rf"""(?:\\?["'])?+(?!\s|{_HARMLESS})(?P<secret>(?<=")(?:[^"\\\n]|\\[^"\n])++|(?<=')[^'\n]++|{_BARE}++)"""
_GAP = r"[ \t]++"
_SAME_COMMAND = r"\b[^\n|;&]{0,200}?[ \t]"
_PEM = r"[A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-{0,5}+"
_TOKEN_BODY = r"(?:[\w-]{10,}+|[\w-]++(?=\\?\n[\w-]{16}))"
_WRAPPED_TAIL = r"(?:\\?\n(?=[\w+/-]{0,40}\d)[\w+/-]{8,}+(?![^\s\"'\\]))*+"
_TOKENS = "|".join((
    rf"sk-(?=[\w\\\n-]{{16}})(?=[\w-]{{0,60}}?(?:[A-Z\d]|[a-z]{{16}})){_TOKEN_BODY}",  # OpenAI, Anthropic
    r"(?:AKIA|ASIA)[A-Z\d]{16,}+",  # AWS
    rf"(?:gh[pousr]_|github_pat_|glpat-){_TOKEN_BODY}",  # GitHub, GitLab
    rf"(?:xox[a-z]|xapp)-{_TOKEN_BODY}",  # Slack
    rf"(?:[srp]k_live|[srp]k_test|whsec)_{_TOKEN_BODY}",  # Stripe
    rf"(?:AIza|ya29\.){_TOKEN_BODY}",  # Google
    rf"(?:npm|hf)_[A-Za-z\d]{{30,}}+|pypi-AgE{_TOKEN_BODY}",  # npm, Hugging Face, PyPI
    r"(?<![_-])eyJ[\w-]{8,}+\.[\w-]{4,}+(?:\.[\w-]++)?",  # JWT
))  # fmt: skip

# Hints and pattern. A match holds one of its hints in lower case, so most patterns are never compiled or run.
_RULES = (
    # A PEM block, or the end of one that was cut.
    ("private key", rf"-----BEGIN {_PEM}\s*+(?P<secret>(?:(?!\s?-----|<redacted>)[\s\S])++)"),
    ("private key", rf"(?<![\w+/=])(?P<secret>(?:[\w+/=]{{16,}}+\s){{0,60}}[\w+/=]++)\s-----END {_PEM}"),
    # AWS's secret has no mark of its own, but follows its id.
    ("akia|asia", r"(?:AKIA|ASIA)[A-Z\d]{16}[ \t:,]++(?P<secret>[A-Za-z\d/+]{40})(?![\w/+])"),
    # Secrets known by their own shape.
    (
        "sk-|akia|asia|gh[pousr]_|github_pat_|glpat-|xox|xapp-|k_live|k_test|whsec_|aiza|ya29|npm_|hf_|pypi-|eyj",
        rf"(?<![A-Za-z\d])(?P<secret>(?:{_TOKENS}){_WRAPPED_TAIL})",
    ),
    ("hooks.slack", r"hooks\.slack\.com/services/(?P<secret>[\w/]++)"),
    # Headers and connection strings.
    ("bearer", rf"(?i)\bbearer{_GAP}(?P<secret>(?=[\w.~+/-]{{0,19}}\d|[\w.~+/-]{{20}})[\w.~+/=-]{{6,}}+)"),
    ("authorization", rf"(?i)authorization[\"']?[:=][ \t]*+[\"']?+(?:[a-z]{{3,10}}{_GAP})?+{_VALUE}"),
    ("cookie:", rf"(?i)cookie:{_GAP}(?P<secret>[\w.-]++=[^\n\"']++)"),
    ("@", r"://(?!git@)(?:[^\s:/@]*+:)?+(?!\$)(?P<secret>[^\s/@<>]++(?:@[^\s/@<>]++(?=@))*+)@"),
    # `NAME=value`.
    (
        "secret|token|pass|credential|key|auth|pat[ =]|pwd|sig|dsn",
        rf"(?i)(?:{_NAME}|[?&]sig(?:nature)?|-signature|;pwd|_dsn)(?:=|{_GAP}={_GAP}(?=[\"']))(?!=){_VALUE}",
    ),
    # Under any other name, the value has to look random: long, with digits and both cases.
    (
        r"=[\"']?[a-z\d]{24}",
        r"""[A-Z\d]=["']?(?=\w{0,40}\d)(?=\w{0,40}[a-z])(?=\w{0,40}[A-Z])(?P<secret>[A-Za-z\d]{24}[\w+/=-]*+)""",
    ),
    # `name: value` and `name = value` are also prose and code, so fewer names count.
    (
        "secret|token|pass|key",
        r"(?i)(?:secret|passw(?:or)?d|(?:api|access|secret|private)[_-]?key|(?:[_-]|access|auth)token"
        rf"|token(?=\\?\"))(?:\\?[\"'])?+[ \t]*+(?::(?!:)[ \t]*+|={_GAP}){_VALUE}",
    ),
    # After the commonest words of all, the value has to look generated.
    ("token:|key=", rf"(?i)(?:token:[ \t]*+|key=)(?=[\"']?[\w.-]{{0,40}}\d)(?=[\w.\"'-]{{8}}){_VALUE}"),
    # `--name value` and `config set name value`.
    (
        "secret|token|pass|key",
        r"(?i)(?:(?<![\w-])--?(?!no-)(?:[a-z]++-){0,3}(?:secret|token|pass(?:word|wd|phrase)?"
        rf"|(?:api|access|secret)-?key)|aws_secret_access_key|aws_session_token|_authtoken){_GAP}(?![-=]){_VALUE}",
    ),
    (" set ", rf"(?i)\b(?:config(?:ure)?|secrets?) set [\w./:-]{{0,80}}{_NAME}{_GAP}(?![-=]){_VALUE}"),
    # Short options that take a password.
    ("curl", rf"\bcurl{_SAME_COMMAND}(?:-u|--user)[ =]?[\"']?[^\s:]{{0,80}}+:{_VALUE}"),
    ("mysql", rf"\bmysql(?:dump|admin)?{_SAME_COMMAND}-p{_VALUE}"),
    ("sshpass|login", rf"\b(?:sshpass[ \t]|(?:docker|podman|az) login{_SAME_COMMAND})-p[ \t]*+{_VALUE}"),
    ("redis-cli", rf"\bredis-cli{_SAME_COMMAND}-a{_GAP}{_VALUE}"),
    ("pass:", rf"-pass(?:in|out)?{_GAP}pass:{_VALUE}"),
    ("-stdin|with-token", rf"\becho{_GAP}(?:-n{_GAP})?+{_VALUE}(?=[^\n;&]{{0,200}}--(?:password-stdin|with-token))"),
    # A login has a host with dots, or follows a program that logs in; `pkg@1.2.3` and `pkg@latest` have neither.
    (
        "@",
        r"(?<![\w.+/@-])(?!git@)(?P<secret>\w[\w.+-]*+)@"
        r"(?:\d{1,3}(?:\.\d{1,3}){3}|(?!v?\d)(?:[\w-]++\.)++[A-Za-z]{2,}+|localhost)\b",
    ),
    ("@", rf"\b(?:ssh|scp|sftp|rsync|mosh){_SAME_COMMAND}(?!git@)(?P<secret>\w[\w.+<>-]*+)@[A-Za-z]"),
)
_ANY_HINT = re.compile("|".join(dict.fromkeys(hint for hints, _ in _RULES for hint in hints.split("|"))))
_MAX_PASSES = 20
_MOST_ECHOES = 8
_SHORTEST_ECHO = 7

_HOME = re.compile(
    r"""(?<![\w.~-])(?:(?:/mnt/[a-z]|/[a-z]|/var)?/(?:home|Users)/[^\s/\\:;,"'`)]++|/root(?![\w.-])"""
    r"""|(?i:[a-z]:[\\/]++users[\\/]++)(?:[^\s/\\:"']++ [^\s/\\:"']++(?=\\)|[^\s/\\:;,"'`)]++))"""
)
_ACCOUNT = re.compile(
    r"(?<![\w.])\d{12}\b|\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b"
    r"|\b(?:acct_|org-|ses_)(?=[a-z]{0,20}[A-Z\d])[A-Za-z\d]{14,}+"
)


def strip_controls(text: str) -> str:
    """Remove terminal escapes and invisible characters. Tabs and line feeds stay."""
    return text if text.isprintable() else _CONTROLS.sub("", text)


def scrub(text: str) -> str:
    """Remove control characters, and mask the value of each secret."""
    text = strip_controls(text)
    # Masking one secret can uncover the next.
    for _ in range(_MAX_PASSES):
        before, text = text, _mask_secrets(text)
        if text == before:
            break
    return text


def scrub_values(document: object) -> object:
    """Scrub each string of a JSON document."""
    if isinstance(document, dict):
        return {name: scrub_values(value) for name, value in document.items()}
    if isinstance(document, list):
        return [scrub_values(value) for value in document]
    return scrub(document) if isinstance(document, str) else document


def without_secrets_of(command: str, lines: tuple[str, ...]) -> tuple[str, ...]:
    """Mask the secrets of a command in its output, which may repeat them with nothing to tell them by."""
    for pattern in _patterns_for(command) if lines else ():
        for match in islice(re.finditer(pattern, command), _MOST_ECHOES):
            # A short value is also an ordinary word, except as a login.
            echo = match["secret"] + "@" * (len(match["secret"]) < _SHORTEST_ECHO)
            masked = _REDACTED + echo.removeprefix(match["secret"])
            lines = tuple(line.replace(echo, masked) for line in lines)
    return lines


def anonymise(text: str) -> str:
    """Scrub, and also mask home folders and account ids, for text that other people will read."""
    return _ACCOUNT.sub("<id>", _HOME.sub("~", scrub(text)))


def _mask_secrets(text: str) -> str:
    for pattern in _patterns_for(text):
        text = re.sub(pattern, _redact, text)
    return text


def _patterns_for(text: str) -> list[str]:
    lowered = text.lower()
    return [pattern for hints, pattern in _RULES if re.search(hints, lowered)] if _ANY_HINT.search(lowered) else []


def _redact(match: re.Match[str]) -> str:
    start, end = match.span("secret")
    return match.string[match.start() : start] + _REDACTED + match.string[end : match.end()]
