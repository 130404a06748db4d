import re

import pytest

from dejavu.core._shell import parse


def signature(line):
    return parse(line).signature


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("ship /tmp/build-8f2/out ~/a --to=/srv/x", "ship <path> <path> --to=<path>"),
        (r'ship C:\Users\ana\a "C:\Users\Ana Lee\b"', "ship <path> <path>"),
        ("ship -I/home/ana/inc db:/home/ana/b", "ship -I<path> db:<path>"),
        ("/home/ana/.venv/bin/ship up", "<path>/ship up"),
        ("/home/ana", "<path>"),
        ("ship 3f2a9c1 123e4567-e89b-12d3-a456-426614174000", "ship <hash> <uuid>"),
        ("ship https://a.example/x git@github.com:x/y 10.0.0.1:80", "ship <url> <url> <ip>:<n>"),
        ("ship 2026-03-01T10:00:00Z -j 4 pkg@1.2.3 30s", "ship <date> -j <n> pkg@<n> <n>"),
        ("ship 'two words' --note='a b' ''", "ship <str> --note=<str> <str>"),
        ("python3.12 src/step2.py --sha256 defaced", "python3.12 src/step2.py --sha256 defaced"),
        ("NODE_ENV=test sudo ship", "NODE_ENV=test sudo ship"),
        ("ship $a/$b.txt", "ship $a/$b.txt"),
        ('[ "$a" != b ]', "[ $a != b ]"),
        ("ship '_10:00:00= '", "ship <str>"),
        ("git commit -am wip", "git commit -am <str>"),
        ("cd a && gen && jest | tail", "gen && jest"),
        ("psql < schema.sql > out", "psql < schema.sql"),
    ],
)
def test_text(line, text):
    assert signature(line).text == text
    assert signature(text).text == text


@pytest.mark.parametrize(
    "line",
    [
        "ship up --now\r\n",
        "\n  ship   up\t--now",
        "\x1b[32mship\x1b[0m up --now",
        "\ufeffship up --now",
        "# second try\nship up --now # second try",
        "ship up --now # dejavu:proceed",
        "ship up --now 2>&1 | tail -20",
        "ship up --now > /tmp/log",
        "'ship' \"up\" --'now';",
        "ship up \\\r\n  --now",
    ],
)
def test_cosmetics_give_one_signature(line):
    assert signature(line) == signature("ship up --now")


@pytest.mark.parametrize(
    ("failed", "fixed"),
    [
        ("npm install", "npm install --legacy-peer-deps"),
        ("npm run x", "pnpm run x"),
        ("git branch -d x", "git branch -D x"),
        ("python a.py", "python3 a.py"),
        ("python a.py", "uv run python a.py"),
        ("ship", "CI=1 ship"),
        ("ship", "sudo ship"),
        ("ship", "./ship"),
        ("pip install a[b]", "pip install 'a[b]'"),
        ("ship --only=*.ts", "ship --only='*.ts'"),
        ("curl https://a.example/?q=1", 'curl "https://a.example/?q=1"'),
        ("echo x > a/f", "echo x > f"),
        ("git checkout 2>&1", "git checkout - 2>&1"),
    ],
)
def test_a_fix_changes_the_text(failed, fixed):
    assert signature(failed).text != signature(fixed).text


def test_values_tell_masked_calls_apart():
    assert signature("nvm use 16").text == signature("nvm use 22").text
    assert signature("nvm use 16").values == ("16",)
    assert signature("/opt/ship 7 /tmp/a && up 'b c'").values == ("/opt", "7", "/tmp/a", "b c")


@pytest.mark.parametrize(
    "template",
    [
        *('python -X dev -c "{}"', "py -3 -c '{}'", "python3.12 -uc '{}'", "uv run python -c '{}'", "php -r '{}'"),
        *("bash -c '{}'", "A=1 node -e '{}'", "node -r dotenv -p '{}'", "ruby -e '{}'", "deno eval '{}'"),
        *("python - <<EOF\n{}\nEOF", "python <<< '{}'", 'python -c @"\n{}\n"@', "pwsh -c {}", "cmd /c {}"),
    ],
)
def test_a_one_liner_is_its_programs_hash(template):
    first, second = (signature(template.format(code)) for code in ("run 1", "run 2"))
    assert re.search(r" <code:[0-9a-f]{8}>$", first.text)
    assert first.text != second.text
    assert first.concrete


def test_every_spelling_of_a_one_liner_has_one_signature():
    assert len({signature(f"node {code}") for code in ('-e"x"', "-e 'x'", '--eval "x"', "--eval=x", "-e ' x\n'")}) == 1


@pytest.mark.parametrize("line", ["node -r dotenv a.js", "python a.py -c conf", "git -c a=b log", "bash -e a.sh"])
def test_other_options_are_not_code(line):
    assert signature(line).text == line


def test_a_hash_of_only_digits_survives_masking():
    texts = (signature(f"node -e x{n}").text for n in range(500))
    text = next(text for text in texts if re.search(r"<code:\d{8}>", text))
    assert signature(text).text == text


@pytest.mark.parametrize(
    "line",
    [
        *('node "my app.js"', "node /tmp/a.js", 'git commit -m "x"', 'npx tsx "a t.ts"', 'eval "$x"', "$tool up"),
        *("git clone https://a.example/x", "git checkout 3f2a9c1", "kill 4711", "rm -rf /tmp/a", "A=1", ""),
    ],
)
def test_a_family_of_calls_is_not_concrete(line):
    assert not signature(line).concrete


@pytest.mark.parametrize(
    "line", ["ship", "npm install", "nvm use 16", "node a.js", "./ship.sh /tmp/a", "npm run ship -- /tmp/a"]
)
def test_concrete(line):
    assert signature(line).concrete


def test_quoted_scripts_do_not_form_a_family():
    assert signature('node "a.js"').text != signature('node "b.js"').text


@pytest.mark.parametrize("line", ["python -V", "ship --now", "/opt/ship /tmp/a", "brew install jq", "sh -c 'ship'"])
def test_portable(line):
    assert signature(line).portable


@pytest.mark.parametrize(
    "line",
    [
        *("make x", "npm run x", "npm ci", "./build.sh", r".\build.ps1", "python a.py", "ship src/a", "ship ."),
        *("ship --config=a.yml", "timeout 9 uv run ship", "sh -c 'make x'", "ship && git push"),
    ],
)
def test_not_portable(line):
    assert not signature(line).portable


@pytest.mark.parametrize(
    "template",
    [
        *("ship --token={}", "ship --token {}", "API_KEY={} ship", "export API_KEY='{}'", "ship xoxb-12345-{}"),
        *("aws configure set aws_secret_access_key {}", "psql postgres://ana:{}@db/app", "curl -u ana:{} x"),
    ],
)
def test_a_secret_is_only_in_the_values(template):
    first, second = (signature(template.format(secret)) for secret in ("hunter-22-" + "zebra", "hunter-22-" + "koala"))
    assert "hunter" not in first.text
    assert first.text == second.text
    assert first.values != second.values
