import pytest
from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._secrets import HiddenValues, conceal, conceal_error, conceal_pattern, holds_secret
from dejavu.core._shell import parse
from tests.core.shell.passwords import OTHER_PLACES, SURE_PLACES

EVERYDAY = [
    "npm install dayjs",
    "git commit -m 'chore: bump the linter'",
    "git commit -m 'fix: reset the password with -p'",
    "sed -i '' 's/1.4.0/1.5.0/' package.json",
    "npm test -- checkout",
    "python3 c.py",
    "git show 4be1c07",
    "cd backend && DJANGO_SETTINGS_MODULE=shop.settings.test ../.venv/bin/python manage.py test",
    "pnpm add @types/node@22",
    "docker compose -p shop up -d db",
    "grep -rn password src",
    "go test -run TestOAuth2Flow ./...",
    "cargo test -p tokenizer",
    "mkdir -p invoices",
    "kubectl get secret shopdb -n shop",
    "acme deploy --env staging --region eu-west-1 -p 8080 --config deploy/shop.yml",
    'mongosh -u bob -p "$MONGO_PASSWORD"',
    'curl -H "Authorization: Bearer $TOKEN" https://api.example.test/a',
    "cat token.txt | docker login --password-stdin",
    'make check; status=$?; echo "exit $status"',
    "bash -c 'cd shop && pytest -k refunds'",
]


@pytest.mark.parametrize("command", EVERYDAY)
def test_an_everyday_command_is_left_as_it_is(command):
    assert not holds_secret(command)
    assert conceal(command) == command
    assert conceal_pattern(parse(command).signature.text) == parse(command).signature.text


@pytest.mark.parametrize("place", SURE_PLACES)
def test_a_word_in_the_place_of_a_password_is_a_secret(place):
    command = place.replace("{}", "marigold")
    assert holds_secret(command)
    assert "marigold" not in conceal(command) + conceal_pattern(parse(command).signature.text)
    assert HiddenValues(command).remove_from("refused marigold.") == "refused <redacted>."


@pytest.mark.parametrize("place", OTHER_PLACES)
def test_a_word_anywhere_else_is_hidden_without_being_called_a_secret(place):
    command = place.replace("{}", "marigold")
    assert not holds_secret(command)
    assert "marigold" not in conceal(command) + conceal_pattern(parse(command).signature.text)
    assert HiddenValues(command).remove_from("refused marigold.") == "refused <str>."


@pytest.mark.parametrize("place", [*OTHER_PLACES, "grep -r {} .", "acme {}", "acme sync # with {}"])
@pytest.mark.parametrize("password", ["Zq3pw9xx", "Summer2024!"])
def test_a_generated_value_is_a_secret_anywhere(place, password):
    command = place.replace("{}", password)
    assert holds_secret(command)
    assert password not in conceal(command)


@pytest.mark.parametrize(
    ("command", "concealed"),
    [
        ("é=1  mongosh  -p 'two words' a.js # é", "é=1  mongosh  -p '<redacted>' a.js # é"),
        (r"mongosh --password=pa\$\$\ word", "mongosh --password=<redacted>"),
        ("mongosh -p '$ecret' && ls", "mongosh -p '<redacted>' && ls"),
        ("mongosh -u root -p root", "mongosh -u root -p <redacted>"),
        ("mariadb -pabc=d== a.sql", "mariadb -p<redacted> a.sql"),
        ("mariadb -p'two words'", "mariadb -p'<redacted>'"),
        ("curl -sSu bob:abcd=e a.com", "curl -sSu bob:<redacted> a.com"),
        ("mongosh --password /bdU+zO==", "mongosh --password <redacted>"),
        ("mariadb -pp a.sql", "mariadb -p<redacted> a.sql"),
        ("bash -c 'cd db && mongosh -p marigold'", "bash -c 'cd db && mongosh -p <redacted>'"),
        ("sudo -S ls <<EOF\nmarigold\nEOF\nls", "sudo -S ls <<EOF\n<redacted>\nEOF\nls"),
    ],
)
def test_only_the_value_is_replaced(command, concealed):
    assert conceal(command) == concealed
    assert holds_secret(concealed)


@pytest.mark.parametrize(
    "command",
    [
        "python -c 'enrol(\"marigold\")'",
        "python - <<EOF\nenrol('marigold')\nEOF",
        'python -c "\nenrol(\\"marigold\\")\n"',
    ],
)
def test_code_gives_way_to_its_hash(command):
    assert "marigold" not in conceal(command)
    assert parse(conceal(command)).signature == parse(command).signature


@pytest.mark.parametrize(
    ("line", "concealed"),
    [
        ("bad url: p%40ss%20w0rd", "bad url: <redacted>"),
        ("the line was cut at p@ss w0", "the line was cut at <redacted>"),
        ("user bob was refused", "user bob was refused"),
    ],
)
def test_a_secret_is_known_in_output_however_it_is_spelled(line, concealed):
    assert HiddenValues("mongosh -u bob -p 'p@ss w0rd'").remove_from(line) == concealed


def test_an_unknown_value_is_not_cut_out_of_a_longer_word():
    assert HiddenValues("acme sync gold").remove_from("no gold in marigold") == "no <str> in marigold"


def test_a_value_goes_whole_when_only_a_part_of_it_looks_generated():
    assert HiddenValues("acme sync 'f5bxQyK(Q(WgU'").remove_from("no f5bxQyK(Q(WgU") == "no <str>"


def test_an_error_loses_what_looks_generated():
    assert conceal_error("error TS2322: Zq3pw9xx is not in sha256sum") == "error TS2322: <redacted> is not in sha256sum"


fragments = [part for place in SURE_PLACES + OTHER_PLACES for part in place.split("{}")]


@given(st.lists(st.sampled_from([*fragments, *" \n'\"\\$(`é", "marigold"]), max_size=6).map("".join) | st.text())
def test_any_text_can_be_concealed(text):
    holds_secret(text)
    assert len(conceal(text)) <= 20 * len(text)
