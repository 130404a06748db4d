import pytest

from tests.core.causes.reading import assert_recognised, behind_pipe, finding, foreseen


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("python3 -m pytest -q", "/usr/bin/python3: No module named pytest", "python3 -m pytest"),
        ("/usr/bin/python3 -m pytest", "/usr/bin/python3: No module named pytest", "<path>/python3 -m pytest"),
        ("python -m pip list", "C:\\Python312\\python.exe: No module named pip", "python -m pip"),
        (
            "python3 -m json",
            "/usr/bin/python3: No module named json.__main__; 'json' is a package and cannot be directly executed",
            "python3 -m json",
        ),
        (
            "python3 a.py",
            "Traceback (most recent call last):\n    import yaml\nModuleNotFoundError: No module named 'yaml'",
            "yaml",
        ),
        ("pytest", "E   ModuleNotFoundError: No module named 'jsonschema'\n1 error in 0.1s", "jsonschema"),
        ("node a.js", "Error: Cannot find module 'left-pad'\nRequire stack:", "left-pad"),
        (
            "node a.mjs",
            "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'left-pad' imported from /app/a.mjs",
            "left-pad",
        ),
        ("bun test", "error: Cannot find module '@shop/core' from '/app/a.ts'", "@shop/core"),
        ("go build", "m.go:2:8: no required module provides package example.com/x/y; to add it:", "example.com/x/y"),
        ("java Nope", "Error: Could not find or load main class Nope", "Nope"),
        ("ruby a.rb", "a.rb:1:in `require': cannot load such file -- rack (LoadError)", "rack"),
        ("perl a.pl", "Can't locate Foo/Bar.pm in @INC (you may need to install the Foo::Bar module)", "Foo/Bar.pm"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "missing-module", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("tsc", "a.ts(1,15): error TS2307: Cannot find module './b' or its corresponding type declarations."),
        ("node gone.js", "Error: Cannot find module '/app/gone.js'"),
        (
            "python a.py",
            "ModuleNotFoundError: No module named '_distutils_hack'\nRemainder of file ignored\nKeyError: 'a'",
        ),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "missing-module"


def test_only_the_same_interpreter_is_foreseen_to_fail():
    lacking = ("missing-module", "python3 -m build")
    assert lacking in foreseen("python3 -m build --wheel")
    for other in ("python", ".venv/bin/python3", "uv run python3", "PYTHONPATH=src python3"):
        assert lacking not in foreseen(f"{other} -m build")


def test_a_lesson_about_the_projects_environment_stays_there():
    output = "ModuleNotFoundError: No module named 'yaml'"
    assert finding("python3 a.py", output).portable
    assert not finding("uv run a.py", output).portable


def test_writing_the_script_in_the_same_line_is_not_printing_a_log():
    command = "cat > a.py <<EOF\nimport yaml\nEOF\npython3 a.py"
    assert behind_pipe(command, "ModuleNotFoundError: No module named 'yaml'") == ("missing-module", "yaml")
