import pytest

from tests.adapters import gist, read_history, sample_history, write_history

KEPT_AS_LINES = ("claude", "codex", "copilot", "gemini")


@pytest.mark.parametrize("host", KEPT_AS_LINES)
def test_a_bom_crlf_and_blank_lines_change_nothing(tmp_path, host):
    write_history(host, tmp_path)
    clean = read_history(host, tmp_path)
    write_history(host, tmp_path, "\ufeff" + sample_history(host).replace("\n", "\r\n\r\n"))
    assert read_history(host, tmp_path) == clean


@pytest.mark.parametrize("host", KEPT_AS_LINES)
def test_damage_is_reported_by_line_and_the_rest_is_read(tmp_path, host):
    path = write_history(host, tmp_path)
    clean = gist(read_history(host, tmp_path))
    first, *rest = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([first, b"\0\xff\n", b'{"type": "new"}\n', *rest, rest[-1][:30]]))
    last = f"line {len(rest) + 4} cut off or damaged"
    assert gist(read_history(host, tmp_path)) == ["line 2 cut off or damaged", *clean, last]


def test_a_line_past_the_limit_is_skipped_whole(tmp_path):
    write_history("claude", tmp_path, f'{{"tool_use": "{"x" * (33 << 20)}"}}\n' + sample_history("claude"))
    assert gist(read_history("claude", tmp_path))[:2] == ["line 1 cut off or damaged", "bash success 0"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"cwd":"/home/dev/project"', '"cwd":7'),
        ("/dev/project", "\\u0000"),
        ("/home/dev/project", "web"),
        ("2026-12-25T", "noon "),
    ],
)
def test_a_call_without_a_usable_folder_or_time_is_skipped(tmp_path, old, new):
    write_history("claude", tmp_path, sample_history("claude").replace(old, new))
    assert {entry.reason for entry in read_history("claude", tmp_path)} == {"in an unknown form"}
