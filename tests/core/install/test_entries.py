import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dejavu.core import DejavuError
from dejavu.core._install.entries import add_entries, load_hooks, our_entries, remove_entries
from dejavu.core._jsonc import Document
from dejavu.core.hosts import HookFile

PATH = Path("settings.json")
OURS = {"command": "/é/share/dejavu/hook.py"}
STALE = {"command": "/old/share/dejavu/hook.py"}
THEIRS = {"command": "lint"}
HOOKS = HookFile(PATH, {"Pre": OURS}, gate="Pre")
GROUPS = HookFile(PATH, {"Pre": {"hooks": [OURS]}, "Post": {"hooks": [OURS]}}, gate="Pre", required={"version": 1})


def add(text, hooks=HOOKS):
    return add_entries(load_hooks(PATH, text.encode()), hooks).data.decode()


def remove(text, before="", hooks=HOOKS):
    return remove_entries(load_hooks(PATH, text.encode()), hooks, load_hooks(PATH, before.encode())).data.decode()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{}", '{\n  "hooks": {\n    "Pre": [\n      {\n        "command": @\n      }\n    ]\n  }\n}'),
        ('{"a":1}', '{"a":1,"hooks":{"Pre":[{"command":@}]}}'),
        ('{ "a": 1e+5 }', '{ "a": 1e+5, "hooks": {"Pre": [{"command": @}]} }'),
        ('{"hooks": {"Pre": [1,]}}', '{"hooks": {"Pre": [1, {"command": @},]}}'),
        ('{\n "hooks": {"Pre": [1]}\n}\n', '{\n "hooks": {"Pre": [1, {"command": @}]}\n}\n'),
        (
            '{\r\n\t"hooks": {"Pre": [\r\n\t\t1 // one\r\n\t]}\r\n}',
            '{\r\n\t"hooks": {"Pre": [\r\n\t\t1, // one\r\n\t\t{\r\n\t\t\t"command": @\r\n\t\t}\r\n\t]}\r\n}',
        ),
        (
            '{\n    "hooks": {"Pre": [\n        1,\n    ]}\n}',
            '{\n    "hooks": {"Pre": [\n        1,\n        {\n            "command": @\n        },\n    ]}\n}',
        ),
        (
            '{\n  "hooks": {\n    "Pre": [\n      // none\n    ]\n  }\n}',
            '{\n  "hooks": {\n    "Pre": [\n      // none\n      {\n        "command": @\n      }\n    ]\n  }\n}',
        ),
        ('\ufeff{"u": "http://x/*,]"}', '\ufeff{"u": "http://x/*,]", "hooks": {"Pre": [{"command": @}]}}'),
        ('{"hooks": 1, "hooks": {}}', '{"hooks": 1, "hooks": {"Pre": [{"command": @}]}}'),
        ('{"ho\\u006fks": {"Pre": []}}', '{"ho\\u006fks": {"Pre": [{"command": @}]}}'),
    ],
)
def test_an_entry_goes_in_in_the_files_own_style_and_comes_out_again(before, after):
    assert add(before) == after.replace("@", '"/é/share/dejavu/hook.py"')
    assert remove(add(before), before) == before


def events(text):
    return json.loads(text)["hooks"]


def test_stale_repeated_and_unwanted_entries_are_put_right():
    before = {"hooks": {"Pre": [THEIRS, STALE, THEIRS, STALE], "Retired": [STALE, THEIRS]}}
    assert events(add(json.dumps(before))) == {"Pre": [THEIRS, OURS, THEIRS], "Retired": [THEIRS]}


def test_a_handler_that_the_user_put_in_our_group_is_kept():
    before = json.dumps({"hooks": {"Pre": [{"matcher": "*", "hooks": [STALE, THEIRS]}]}})
    assert events(add(before, GROUPS))["Pre"] == [{"matcher": "*", "hooks": [OURS, THEIRS]}]
    assert events(remove(before, hooks=GROUPS)) == {"Pre": [{"matcher": "*", "hooks": [THEIRS]}]}


def test_another_tool_with_dejavu_in_its_name_is_not_ours():
    text = json.dumps({"hooks": {"Pre": [{"name": "dejavu", "command": "~/src/dejavu/hook.py"}]}})
    assert remove(text) == text


def test_a_required_key_stays_while_other_hooks_need_it():
    text = json.dumps({"version": 1, "hooks": {"Pre": [{"hooks": [OURS]}, THEIRS]}})
    assert json.loads(remove(text, hooks=GROUPS)) == {"version": 1, "hooks": {"Pre": [THEIRS]}}


def test_removing_never_pulls_code_into_a_comment():
    text = '{"hooks": {"Pre": [1, // one\n' + json.dumps(OURS) + ", 2]}}"
    assert load_hooks(PATH, remove(text).encode()).value == {"hooks": {"Pre": [1, 2]}}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"model": "x",', "line 1: not valid JSON"),
        (b'{\n/* a\nb */ "a": 1\n"b": 2}', "line 4: not valid JSON"),
        (b'{"a": 1} /* open', "line 1: not valid JSON"),
        (b'{"a": [,]}', "line 1: not valid JSON"),
        (b'{\n"a": NaN}', "line 2: not valid JSON (NaN)"),
        (b"// only a comment", "not valid JSON"),
        (b'{\n"a": "\xe9"}', "line 2: not UTF-8"),
        (b'{\n// \xe9\n"a": 1}', "line 2: not UTF-8"),
        ("{}".encode("utf-16"), "line 1: not UTF-8"),
        (b"[]", "the top level should be an object"),
        (b'{\n"hooks": null}', 'line 2: "hooks" should be an object'),
        (b'{"hooks": {\n\n"Pre": {}}}', 'line 3: "Pre" should be a list'),
        pytest.param(b"[" * 100_000, "settings.json, line 1", id="deep"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(data, message):
    with pytest.raises(DejavuError, match=re.escape(message)):
        add_entries(load_hooks(PATH, data), HOOKS)


GAPS = st.sampled_from(["", "", " ", "\n", "\n  ", "\r\n\t", "\n\n", ' // "c", ]\n', "/* , } \n */", " /**/ "])
TEXT = st.text('aé"\\/*,]} \n\u2028', max_size=4)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=4)


def settings_with(entries):
    hooks = st.dictionaries(st.sampled_from(["Pre", "Post", "Future"]), st.lists(entries, max_size=3))
    return st.fixed_dictionaries({}, optional={"a": VALUES, "hooks": hooks, "version": st.just(1), "z": VALUES})


def spell(draw, value):
    """One of the many ways to write a value."""
    if isinstance(value, dict):
        parts, brackets = [f"{spell(draw, key)}:{spell(draw, item)}" for key, item in value.items()], "{}"
    elif isinstance(value, list):
        parts, brackets = [spell(draw, item) for item in value], "[]"
    else:
        return draw(GAPS) + json.dumps(value, ensure_ascii=draw(st.booleans())) + draw(GAPS)
    trailing = "," if parts and draw(st.booleans()) else ""
    return draw(GAPS) + brackets[0] + ",".join(parts) + trailing + draw(GAPS) + brackets[1] + draw(GAPS)


def is_subsequence(short, long):
    letters = iter(long)
    return all(letter in letters for letter in short)


@given(settings_with(st.just(THEIRS) | VALUES), st.data())
def test_adding_only_inserts_is_idempotent_and_can_be_undone(value, data):
    before = spell(data.draw, value)
    after = add(before, GROUPS)
    had = value.get("hooks", {})
    wanted = had | {event: [*had.get(event, []), entry] for event, entry in GROUPS.entries.items()}
    assert Document(PATH, after.encode()).value == value | {"version": 1, "hooks": wanted}
    assert is_subsequence(before, after)
    assert add(after, GROUPS) == after
    undone = remove(after, before, GROUPS)
    assert Document(PATH, undone.encode()).value | {"version": 1} == value | {"version": 1}
    assert undone.count("/") == before.count("/")


@given(settings_with(st.sampled_from([THEIRS, STALE, {"hooks": [STALE]}, {"hooks": [STALE, THEIRS]}])), st.data())
def test_our_entries_are_found_however_the_file_was_rewritten(value, data):
    before = spell(data.draw, value)
    added = Document(PATH, add(before, GROUPS).encode())
    assert [len(list(our_entries(added, event))) for event in ("Pre", "Post", "Future")] == [1, 1, 0]
    removed = Document(PATH, remove(before, hooks=GROUPS).encode())
    assert "dejavu" not in json.dumps(removed.value)
    assert json.dumps(removed.value).count("lint") == json.dumps(added.value).count("lint") == before.count("lint")


@given(st.lists(st.sampled_from([*'{}[],:"\\/*\n1e+', '"hooks"', '"Pre"', "\ufeff", "\0"])).map("".join))
def test_any_text_is_either_edited_or_refused(text):
    try:
        after = add(text)
    except DejavuError:
        return
    assert Document(PATH, after.encode()).get(("hooks", "Pre", -1)) == OURS
