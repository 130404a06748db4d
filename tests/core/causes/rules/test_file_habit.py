import pytest

from dejavu.core._causes import Failure, output_lines, recognise


def habit(error):
    found = recognise(Failure("edit", None, output_lines(error), None, timed_out=False, hidden=False))
    return found and found.subject


@pytest.mark.parametrize(
    ("error", "subject"),
    [
        ("File has not been read yet. Read it first before writing to it.", "editing before reading"),
        ("You must read file /a/b.ts before overwriting it. Use the Read tool first", "editing before reading"),
        ("File has been modified since read, either by the user or by a linter.", "editing from a stale read"),
        ("Found 2 matches of the string to replace, but replace_all is false.", "replacing text that is not unique"),
        ("Failed to edit, expected 1 occurrence but found 3.", "replacing text that is not unique"),
        ("String to replace not found in file.\nString: x", "replacing text that is not there"),
        ("apply_patch verification failed: Failed to find expected lines in a.rs", "replacing text that is not there"),
        ("Could not find oldString in the file.", "replacing text that is not there"),
        ("No changes to make: old_string and new_string are exactly the same.", "an edit that changes nothing"),
        ("File content (30000 tokens) exceeds maximum allowed tokens (25000).", "reading a large file whole"),
        ("EISDIR: illegal operation on a directory, read", "reading a folder as a file"),
        ("File does not exist. Did you mean .env?", "guessing a path"),
    ],
)
def test_wording(error, subject):
    assert habit(error) == subject


def test_text_quoted_from_the_file_is_not_read():
    assert habit("The edit was refused.\nprint('File does not exist')") is None
