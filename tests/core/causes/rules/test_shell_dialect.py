import pytest

from tests.core.causes.reading import assert_recognised, finding


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("cd a && ship", "The token '&&' is not a valid statement separator in this version.", "&& in PowerShell 5"),
        ("ship < a.txt", "The '<' operator is reserved for future use.", "< in PowerShell"),
        (
            "A=1 node x",
            "A=1: The term 'A=1' is not recognized as a name of a cmdlet, function, script file",
            "NAME=value on Windows",
        ),
        (
            "ship 2>/dev/null",
            "out-file : Could not find a part of the path 'C:\\dev\\null'.",
            "/dev/null in PowerShell",
        ),
        (
            "if [ -f x ]; then ship; fi",
            "ParserError:\n | Missing '(' after 'if' in if statement.",
            "sh blocks in PowerShell",
        ),
        ("Get-ChildItem src", "/usr/bin/bash: line 1: Get-ChildItem: command not found", "PowerShell in bash"),
        ("source env.sh && ship", "/bin/sh: 1: source: not found", "bash syntax in sh"),
        ("a=(1 2); ship", 'dash: 1: Syntax error: "(" unexpected', "bash syntax in sh"),
        ("set -o pipefail; ship", "dash: 1: set: Illegal option -o pipefail", "bash syntax in sh"),
        ("echo ${x,,}", "zsh:1: bad substitution", "bash syntax in zsh"),
        ("status=1; ship", "zsh:1: read-only variable: status", "status= in zsh"),
        ("echo ===; ship", "zsh:1: == not found", "a word that starts with = in zsh"),
        ("declare -A m; ship", "bash: line 0: declare: -A: invalid option", "bash 4 syntax in bash 3"),
        ("sed -i 's/a/b/' ./a.txt", 'sed: 1: "./a.txt": invalid command code .', "GNU sed -i on BSD"),
        ("sed -i '' s/a/b/ a.txt", "sed: can't read s/a/b/: No such file or directory", "BSD sed -i on GNU"),
        ("printf '- a'", "bash: line 1: printf: - : invalid option", "a printf format that starts with -"),
        (
            "stat -f %z a.txt",
            "stat: cannot read file system information for '%z': No such file or directory",
            "BSD stat -f on GNU",
        ),
        ("A=1; ship", "fish: Unsupported use of '='. In fish, please use 'set A 1'.", "bash syntax in fish"),
        ("ship; echo $?", "fish: $? is not the exit status. In fish, please use $status.", "bash syntax in fish"),
        ("if a; then b; fi", "fish: Missing end to balance this if statement", "bash syntax in fish"),
        ("ship <<< a", "fish: Expected a string, but found a redirection", "bash syntax in fish"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "shell-dialect", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("./build.sh", "/bin/sh: 1: source: not found"),
        ("sed -i 's/a/b/' gone.txt", "sed: can't read gone.txt: No such file or directory"),
        ("sed -i '' 'k' a", 'sed: 1: "k": invalid command code k'),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "shell-dialect"
