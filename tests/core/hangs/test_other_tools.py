import base64
import json
import random
import string
from dataclasses import replace
from urllib.parse import quote

import pytest

from dejavu.core import Call, Outcome
from dejavu.core._model.calls import Abilities
from dejavu.core._settings import Settings

TOOL = "wiki/find"
WRONG, RIGHT = {"space": "eng", "text": "roadmap"}, {"space": "eng", "query": "roadmap"}
LESSON = "With the tool `wiki/find`, name the argument `query`, not `text`."
ZOD_ISSUE = {"code": "invalid_type", "expected": "string", "received": "undefined", "path": ["query"]}
WORDINGS = {
    "pydantic": "2 validation errors for call[find]\nquery\n  Missing required argument [type=missing_argument, "
    "input_value={'text': 'roadmap'}, input_type=dict]\ntext\n  Unexpected keyword argument [type=unexpected]",
    "pydantic, extras ignored": "1 validation error for findArguments\nquery\n  Field required [type=missing]",
    "pydantic on one line": "Error executing tool find: 1 validation error for findArguments query Field required",
    "pydantic as a list": "[{'type': 'missing', 'loc': ('query',), 'msg': 'Field required'}]",
    "zod 3": "MCP error -32602: Invalid arguments: " + json.dumps([ZOD_ISSUE | {"message": "Required"}], indent=2),
    "zod inside JSON": json.dumps({"error": json.dumps([ZOD_ISSUE | {"message": "Required"}], indent=2)}),
    "zod 4": "✖ Invalid input: expected string, received undefined\n  → at query",
    "zod summary": "Input validation error: Invalid arguments for tool find: Required at query",
    "jsonschema": "Input validation error: 'query' is a required property",
    "ajv": "params must have required property 'query'",
    "effect": 'Invalid arguments for tool "docs_search":\n- query: Missing key',
    "python": "find() missing 1 required positional argument: 'query'",
    "serde": "unknown field `text`, expected one of `space`, `query`",
    "suggestion": "Unknown parameter 'text'. Did you mean 'query'?",
    "list": "Unrecognized argument: text. Valid arguments are: space, query, limit",
    "prose": "query is required",
    "plain": "Missing required parameter: query",
    "claude": "The required parameter `query` is missing\nAn unexpected parameter `text` was provided",
}
ERROR = WORDINGS["pydantic"]


def use(world, session, arguments, error=None, tool="mcp", subject=TOOL):
    world.now += 1
    call = replace(world.call(subject, session, tool=tool), arguments=arguments)
    assert world.keeper.before(call, Abilities(rewrites=True)).action == "none"
    return world.keeper.after(call, Outcome("success") if error is None else Outcome("failure", error))


def teach(world, error=ERROR, wrong=WRONG, right=RIGHT, **where):
    for session in ("one", "two"):
        use(world, session, wrong, error, **where)
        use(world, session, right, **where)


def fetch(world, session, url, error=None):
    return use(world, session, {"url": url}, error, "fetch", url)


@pytest.mark.parametrize("wording", WORDINGS)
def test_an_argument_renamed_as_the_error_says_becomes_a_lesson(world, wording):
    world.settings = Settings(autofix=True, invite_notes=False)
    teach(world, WORDINGS[wording])
    assert world.digest().splitlines()[1:] == [f"- {LESSON}"]
    assert f"CORRECTION: {LESSON}" in use(world, "three", WRONG | {"text": "other"}, WORDINGS[wording]).message


def test_one_session_gives_a_note_and_no_digest_line(world):
    use(world, "one", WRONG, ERROR)
    use(world, "one", RIGHT)
    assert world.digest() == ""
    assert LESSON in use(world, "two", WRONG, ERROR).message


@pytest.mark.parametrize(
    ("wrong", "error", "right"),
    [
        ({"id": "7", "verbose": "yes"}, "'query' is a required property", {"id": "7", "query": "x"}),
        ({"dry_run": True}, "Unknown argument 'dry_run'. 'force' is required", {"force": True}),
        ({"staging": "db"}, "Unknown argument 'staging'", {"target": "db"}),
        ({"title": "a"}, "The page was not found", {"slug": "a"}),
        ({"a": "x", "b": "x"}, "'source' is required. 'target' is required", {"source": "x", "target": "x"}),
    ],
)
def test_any_other_change_is_not_a_rename(world, wrong, error, right):
    teach(world, error, wrong, right)
    assert not any(gate.fix for gate in world.gates())


def test_two_arguments_are_paired_by_their_values(world):
    error = "'source' is required. 'target' is required"
    teach(world, error, {"src": "a", "dst": "b"}, {"target": "b", "source": "a"})
    assert "`source`, not `src`" in world.digest()
    assert "`target`, not `dst`" in world.digest()


def test_a_rename_is_for_its_own_tool_and_error(world):
    teach(world)
    assert use(world, "three", WRONG, ERROR, subject="wiki/count").action == "none"
    assert use(world, "three", WRONG, "The space was not found").action == "none"


def test_a_rename_is_withdrawn_when_the_tool_rejects_the_new_name(world):
    teach(world)
    use(world, "three", RIGHT, "'text' is a required property")
    assert world.digest() == ""
    assert len(world.events("withdrawn")) == 1


def test_a_rename_goes_when_the_old_name_works(world):
    teach(world)
    use(world, "three", WRONG)
    assert world.digest() == ""


def test_a_missing_argument_is_advised_with_no_success_seen(world):
    notes = [use(world, session, {"space": session}, ERROR).message for session in ("one", "two", "three")]
    assert "It needs `query`." in notes[-1]
    assert "mcp wiki/find (space): It needs `query`." in world.digest()


@pytest.mark.parametrize("error", ["A bearer token is required", "Missing required field: please see the docs"])
def test_prose_is_not_taken_for_the_name_of_an_argument(world, error):
    assert {use(world, session, RIGHT, error).action for session in ("one", "two", "three")} == {"none"}


def test_a_failure_with_nothing_to_do_is_silent_until_the_agent_is_stuck(world):
    assert {use(world, f"s{n}", RIGHT, "The space was not found").action for n in range(6)} == {"none"}
    assert world.digest() == ""
    notes = [use(world, "stuck", RIGHT, "The space was not found").message for _ in range(3)]
    assert ["three times" in note for note in notes] == [False, False, True]


def test_a_tool_that_is_not_known_is_no_file_tool(world):
    for session in ("one", "two", "three", "four", "five"):
        use(world, session, {"path": "a"}, "File has not been read yet. Read it first.", "upload", "notes.txt")
    assert [gate.pattern.title for gate in world.gates()] == ["upload (path)"]
    teach(world, tool="search_docs", subject="roadmap")
    assert "With the tool `search_docs`, name the argument `query`" in world.digest()


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("Request failed with status code 403", "keep being refused"),
        ("Claude Code is unable to fetch from docs.example.com", "keep being refused"),
        ("Client error '404 Not Found' for url 'https://docs.example.com/guide/500'", "not to exist"),
        ("Request failed with status code: 404", "not to exist"),
        ("Request failed with status code 503", None),
        ("HTTP 429 Too Many Requests", None),
        ("getaddrinfo ENOTFOUND docs.example.com", None),
        ("timeout of 404ms exceeded at https://docs.example.com/error/404", None),
    ],
)
def test_a_site_that_keeps_turning_fetches_away_is_a_lesson(world, error, advice):
    for session in ("one", "two", "three"):
        note = fetch(world, session, f"https://Docs.example.com/guide/{session}?page=2", error).message
    if advice is None:
        assert (note, world.gates()) == ("", [])
    else:
        assert advice in note
        assert advice in world.digest().partition("- fetch docs.example.com/guide: ")[2]


def test_a_site_that_also_answers_is_no_lesson(world):
    for session in ("one", "two", "three", "four"):
        fetch(world, session, "https://example.com/docs/gone", "HTTP 404")
        fetch(world, session, "https://example.com/docs/there")
    assert fetch(world, "five", "https://example.com/docs/gone", "HTTP 404").action == "none"
    assert world.digest() == ""


def _echoes(value):
    forms = [value, repr(value), json.dumps(value), quote(value), base64.b64encode(value.encode()).decode()]
    return [*forms, value.encode().hex(), value.upper(), value[:12] + "...", "..." + value[-12:]]


def test_no_value_and_no_private_part_of_a_url_is_kept_or_said(world):
    draw, secrets, said = random.Random(13), [], []
    slots = ["{}", "{}\n  Field required", "'{}' is a required property", "Unknown argument '{}'", "Did you mean {}?"]

    def secret():
        secrets.append("".join(draw.choices(draw.choice([string.ascii_lowercase, string.ascii_letters]), k=16)))
        return secrets[-1]

    world.settings = Settings(debug=True)
    for number in range(60):
        session, value = f"s{number % 4}", draw.choice(["{}", 'a "{}"\n', "é/{} b"]).format(secret())
        echo = draw.choice(slots).format(draw.choice(_echoes(value)))
        wrong = {"text": value, "filter": {secret(): [secret()]}, f"{secret()}@example.com": 1}
        where = draw.choice([{}, {"tool": "search", "subject": value}])
        error = f"{echo}\n{draw.choice(['', *WORDINGS.values()])}\nwith {wrong}"
        said.append(use(world, session, wrong, error, **where).message)
        said.append(use(world, session, {"query": value, "filter": {}}, **where).message)
        user = draw.choice(["", f"{secret()}:{secret()}@", f"{secret()}:12/{secret()}@", f"{secret()}@"])
        url = f"https://{user}example.com{draw.choice(['', '/docs', '/docs/a'])}?q={secret()}#{secret()}"
        said.append(fetch(world, session, url, f"HTTP 403 for {draw.choice(_echoes(url))}").message)
    said.append(world.digest())
    assert "`query`" in said[-1]
    assert "example.com" in said[-1]
    files = [path for path in world.sandbox.root.rglob("*") if path.is_file() and ".git" not in path.parts]
    kept = (b"".join(path.read_bytes() for path in files) + "".join(said).encode()).lower()
    pieces = [form[:8] for each in secrets for form in (each, each[8:], base64.b64encode(each.encode()).decode())]
    assert [piece for piece in pieces if piece.lower().encode() in kept] == []


def test_arguments_of_any_shape_are_taken(world):
    call = Call("odd tool\n", "", "one", str(world.project), arguments={1: object(), "token": b"\xff", "": None})
    world.keeper.after(call, Outcome("failure", "Unknown argument 'token'. Did you mean 'auth_token'?"))
    world.keeper.after(replace(call, arguments={"auth_token": b"\xff"}), Outcome("success"))
    assert [gate.fix.fix.new for gate in world.gates() if gate.fix] == [("auth_token",)]
