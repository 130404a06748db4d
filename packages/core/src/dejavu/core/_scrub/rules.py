"""The patterns by which a secret is known in any text: its own shape, or the name beside it."""

Rule = tuple[str, str]
"""Hints and a pattern with a group `secret`.

A match holds one of its hints in lower case, so most patterns are never compiled or run.
"""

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

# Keys are hashes of text that `KEYED` and `LOGINS` have masked. Any change to those two would part
# stored and shared gates from their calls, so a new rule goes in `FURTHER`.
KEYED: tuple[Rule, ...] = (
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
)
LOGINS: tuple[Rule, ...] = (
    # A login has a host with dots, or follows a program that logs in; `pkg@1.2.3` and `pkg@latest` have neither.
    (
        "@",
        r"(?<![\w.+/@-])(?!git@)(?P<secret>\w[\w.+-]*+)@"
        r"(?:\d{1,3}(?:\.\d{1,3}){3}|(?!v?\d)(?:[\w-]++\.)++[A-Za-z]{2,}+|localhost)\b",
    ),
    ("@", rf"\b(?:ssh|scp|sftp|rsync|mosh){_SAME_COMMAND}(?!git@)(?P<secret>\w[\w.+<>-]*+)@[A-Za-z]"),
)

_PASSWORD = r"(?:pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd|pw|pass))"
_FIELD = rf"(?:{_PASSWORD}|secret|token|credentials?|(?:api|access|private)[_-]?key)"
_QUOTE = r"""\\?["']"""
_IN_QUOTES = rf"(?={_QUOTE}){_VALUE}(?={_QUOTE})"
_FIELD_HINTS = "pass|pw|secret|token|credential|key"

FURTHER: tuple[Rule, ...] = (
    # `<password>value</password>`, and `name="password" value="value"`.
    (_FIELD_HINTS, rf"(?i){_FIELD}(?: [^<>\n]{{0,80}}+)?>(?P<secret>[^<>\n]{{1,200}}+)</"),
    (_FIELD_HINTS, rf"(?i){_FIELD}{_QUOTE},? ?{_QUOTE}?value(?:{_QUOTE})?[=:] ?{_IN_QUOTES}"),
    # Any credential's name is believed before a quoted value: `"pwd": "value"`, `token => 'value'`.
    (_FIELD_HINTS, rf"(?i){_FIELD}(?:{_QUOTE})?+ ?(?:=>|:=|:|=) ?{_IN_QUOTES}"),
    ("pw|pass", rf"(?:(?<![A-Za-z])(?:pwd?|[A-Z]++_PW)|[Pp]asscode|PASSCODE)=(?![/~=]){_VALUE}"),
    ("passphrase|passcode", rf"(?i)pass(?:phrase|code):{_GAP}{_VALUE}"),
    # SQL, and an error that quotes what it was given.
    ("identified", rf"(?i)\bidentified (?:with \w++ )?(?:by|as) (?!password\b){_VALUE}"),
    ("pass", rf"(?i)(?<![\w\"'-])pass(?:word|wd|phrase)(?: is| was)?(?:{_GAP}|\(){_IN_QUOTES}"),
    ("password", rf"(?i)\blogin \S++ password {_VALUE}"),
    # Unquoted, it has to have a digit to be told from the next word of the sentence.
    (
        "pass|secret|token|credential",
        r"(?i)(?<![\w-])(?:pass(?:word|phrase)|secret|token|credential)(?: is| was)? "
        r"(?=[a-z]{0,40}\d)(?=\d{0,40}[a-z])(?P<secret>[a-z\d]{7,}+[^\s\"'`,;.)]*+)",
    ),
    # A URL's password with a character in it that should have been escaped. A port and a path are no such thing.
    (
        "@",
        r"://(?!(?:localhost|[\w-]++\.[\w.-]++):\d{1,5}/)[^\s:/@]*+:(?![$<]|\d{1,5}/@)"
        r"(?P<secret>[^\s@]{1,200}+(?:@[^\s@]{1,200}+(?=@))*+)@(?=[\w\[<])",
    ),
    # A connection string without a scheme: Go's `user:value@tcp(host)`.
    ("@tcp|@unix", r"(?<![\w.-])[\w.-]++:(?!\$)(?P<secret>[^\s:@<]{1,200}+)@(?:tcp|unix)\("),
)
