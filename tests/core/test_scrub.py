import pytest
from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._scrub import anonymise, scrub, scrub_values, strip_controls

BODY = "Ab1" * 12
TOKENS = [
    *(prefix + BODY for prefix in ("sk-", "sk-proj-", "sk-ant-api03-", "ghp_", "github_pat_", "glpat-", "npm_")),
    *(prefix + BODY for prefix in ("xoxb-123-456-", "sk_live_", "whsec_", "AIza", "hf_")),
    *(prefix + "0123456789abcdef" * count for prefix, count in (("shpat_", 2), ("dapi", 2), ("dop_v1_", 4))),
    "AKIA" + "A1" * 8,
    "eyJ" + f"{BODY}.eyJ{BODY}.{BODY}",
]
PLACES = [
    *("ship --token={} up", "ship --api-key {} up", "ship --password '{}'", "aws_secret_access_key={}"),
    *("aws_secret_access_key = {}", "aws configure set aws_secret_access_key {}", "npm config set _authToken {}"),
    *("export OPENAI_API_KEY={}; ship", 'PGPASSWORD="{}" psql', "KEY={}", "$env:GH_TOKEN = '{}'", "DB_PASS={}"),
    *('{{"client_secret": "{}", "a": 1}}', r"{{\"token\":\"{}\"}}", "password: {}", "token: {}", "X-Api-Key: {}"),
    *("curl -H 'Authorization: Bearer {}' x", "Authorization: Basic {}", "Bearer {}", "curl -u ana:{} x"),
    *("postgres://ana:{}@db:5432/app", "redis://:{}@db", "https://{}@github.com/x", "Server=db;Pwd={};A=1"),
    *("https://a.example/?access_token={}&b=1", "mysql -u root -p{} app", "sshpass -p {} ssh x"),
    *("ssh {}@prod", "ssh -i id {}@10.0.0.1 ls", "{}@host.example.com: Permission denied"),
    *("<password>{}</password>", '<add key="DbPassword" value="{}"/>', '{{"pwd": "{}"}}', "password '{}' is wrong"),
    *("IDENTIFIED BY '{}'", "ana:{}@tcp(db:3306)/app", "machine db login ana password {}", "user=ana&pw={}"),
    "bad token {}, try again",
]
BEGIN, END = (f"-----{edge} RSA PRIVATE " + "KEY-----" for edge in ("BEGIN", "END"))


@pytest.mark.parametrize("token", TOKENS)
def test_a_known_token_is_masked_anywhere(token):
    assert scrub(f"bad '{token}' given") == "bad '<redacted>' given"


@pytest.mark.parametrize("place", PLACES)
def test_only_the_value_is_masked(place):
    assert scrub(place.format("hunter" + "2222")) == place.format("<redacted>")


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("PASSWORD='two words' ship", "PASSWORD='<redacted>' ship"),
        (f"VENDOR_LIVE={BODY} ship", "VENDOR_LIVE=<redacted> ship"),
        ("mysql -pab -pcd", "mysql -p<redacted> -p<redacted>"),
        (f"GET /maps?key={BODY}&z=1", "GET /maps?key=<redacted>&z=1"),
        ("mysql://ana:p@ss@db/app", "mysql://ana:<redacted>@db/app"),
        (f"a\n{BEGIN}\n{BODY}\n{BODY}==\n{END}\nb", f"a\n{BEGIN}\n<redacted>\n{END}\nb"),
        (f"{BEGIN}\n{BODY}", f"{BEGIN}\n<redacted>"),
        (f"a: {BODY}\n{BODY}\n{END}", f"a: <redacted>\n{END}"),
        (f"key sk-{BODY}\n{BODY}\nwas refused", "key <redacted>\nwas refused"),
        (f"key sk-{BODY[:8]}\\\n{BODY} up", "key <redacted> up"),
        (f"key ghp_{BODY[:8]}\r\n{BODY}", "key <redacted>"),
        (f"ghp_\x1b[1m{BODY}", "<redacted>"),
    ],
)
def test_secrets_in_awkward_shapes(text, scrubbed):
    assert scrub(text) == scrubbed


@pytest.mark.parametrize(
    "text",
    [
        *("git clone git@github.com:x/y", "ssh://git@github.com/x/y", "npm i pkg@1.2.3 @scope/a@latest b@1.x"),
        *("NODE_ENV=test PWD=/srv ship", "uses: actions/checkout@v4.1.x", "git show stash@{0}", "a == b", "key == b"),
        *("ship --token $TOKEN", "TOKEN=$(gh auth token)", "Authorization: Bearer ${TOKEN}", "USE_AUTH=true"),
        *("grep 'token=' a", "sorted(a, key=len)", "primary_key=True", "ssh a use rust@1.93", "db://a:${PASS}@db"),
        *("SHA=" + "3f2a9c1d" * 5, "TEST=TestResumeAfterCheckpointRewind"),
        *("docker login --password-stdin", "ship --no-password up", "max_tokens=100", "mkdir -p a", "risk-" + BODY),
        *("Unexpected token: }", "KeyError: 'name'", "the bearer of news", "sk-learn-is-not-a-secret-at-all"),
        *("git checkout 3f2a9c1d3f2a9c1d3f2a9c1d3f2a9c1d3f2a9c1d", "naïve\ttext\n日本語", "http://localhost:3000/@a"),
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert scrub(text) == text


def test_control_characters_go():
    text = "\x1b[1;31ma\x1b[0m\x1b]0;title\x07b\x00\x08\x9b2J\u202ec\ud800\r\n\td"
    assert strip_controls(text) == "abc\n\td"


@pytest.mark.parametrize(
    ("text", "anonymous"),
    [
        ("open /home/ana/app/a and '/Users/ana'", "open ~/app/a and '~'"),
        (r"C:\Users\Ana Lee\app c:/users/ana/app /mnt/c/Users/ana/app", r"~\app ~/app ~/app"),
        ("/root/app src/home/page /rooted", "~/app src/home/page /rooted"),
        ("arn:aws:iam::123456789012:role/a TOKEN=abc", "arn:aws:iam::<id>:role/a TOKEN=<redacted>"),
    ],
)
def test_anonymise(text, anonymous):
    assert anonymise(text) == anonymous


pieces = [*TOKENS, BEGIN, END, BODY, *" \n'\"\\=:@-/.;$", "\x1b", "[0m", "<redacted>", "/home/", "ana", "a.example"]
pieces += [part for place in PLACES for part in place.split("{}")]
texts = st.lists(st.sampled_from(pieces), max_size=8).map("".join) | st.text(st.characters())


@given(texts)
def test_scrubbing_twice_changes_nothing(text):
    assert scrub(scrub(text)) == scrub(text)


@given(texts, st.sampled_from([token for token in TOKENS if BODY in token]), texts)
def test_no_context_saves_a_token(before, token, after):
    assert "Zq9" not in scrub(f"{before}\n{token.replace(BODY, 'Zq9' * 12)} {after}")


def test_each_string_of_a_document_is_scrubbed_and_the_rest_is_kept():
    document = {"gates": [{"note": "TOKEN=hunter2", "count": 3}, None]}
    assert scrub_values(document) == {"gates": [{"note": "TOKEN=<redacted>", "count": 3}, None]}
