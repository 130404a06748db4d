"""Looks through the programs whose job is to start another."""

from dejavu.core._shell.programs import family, program_name
from dejavu.core._shell.tables import names, options, phrases
from dejavu.core._shell.words import Quoted

# Each wrapper, with those of its options that take a value.
_WRAPPERS = options({
    "sudo|doas": "-u -g -h -p -C -D --user --group",
    "env|cross-env": "-u -C --unset --chdir",
    "timeout|gtimeout": "-k -s --kill-after --signal",
    "time": "-f -o",
    "nice|ionice": "-n -c",
    "stdbuf": "-i -o -e",
    "xargs": "-n -I -P -L -d -a -s -E",
    "command|builtin|exec|nohup|setsid|noglob|caffeinate|unbuffer|xvfb-run|winpty|call": "",
    "wsl": "-d -u --distribution --user --cd",
    "dotenv|dotenvx|doppler|infisical|op": "-e -f -p -c --env --env-file --project --config",
    "npx|pnpx|bunx": "-p --package -w --workspace --prefix",
    "uvx|uv": "--with --with-requirements --with-editable --from -p --python --project --directory --package --extra "
    "--group --only-group --env-file --index",
    "npm": "-p --package -w --workspace --prefix",
    "pnpm|yarn|bun": "-F --filter -C --dir --cwd --package",
    "poetry|pipenv|pdm|pipx|rye|bundle": "-C --directory --spec",
    "conda|mamba|micromamba": "-n --name -p --prefix",
    "mise": "-C --cd",
    "coverage": "--source --rcfile --include --omit",
    "python|py|pypy": "-X -W",
})  # fmt: skip
# Programs that wrap another only after one of these words.
_TRIGGERS = phrases("""
    uv|poetry|pipenv|pdm|pipx|rye|conda|mamba|micromamba|coverage|dotenvx|doppler|infisical|op: run
    npm|pnpm|yarn|bun|bundle|mise: exec dlx x
    python|py|pypy: -m
""")
_NEEDS_TRIGGER = frozenset(phrase[0] for phrase in _TRIGGERS)
_WRAPS_NOTHING = phrases("""
    command: -v -V
    python|py|pypy|npx: -c
""")
_TAKES_DURATION = names("timeout gtimeout")
_MAX_WRAPPERS = 8


def unwrap(written: tuple[str, ...]) -> tuple[str, ...]:
    words = written[2:] if _captures_output(written) else written
    for _ in range(_MAX_WRAPPERS):
        tool = family(program_name(words[0]))
        if tool not in _WRAPPERS or not (inner := _wrapped(tool, words)):
            break
        words = inner
    return words


def _captures_output(words: tuple[str, ...]) -> bool:
    """PowerShell's `$result = command`."""
    if len(words) < 3 or words[1] != "=" or isinstance(words[2], Quoted):
        return False
    return words[0].startswith("$") and words[2][:1].isalpha()


def _wrapped(tool: str, words: tuple[str, ...]) -> tuple[str, ...]:
    waiting = tool in _NEEDS_TRIGGER
    index = 1
    while index < len(words):
        word = words[index]
        if waiting and (tool, word) in _TRIGGERS:
            waiting = False
        elif (tool, word) in _WRAPS_NOTHING:
            break
        elif word in _WRAPPERS[tool]:
            index += 1
        elif not (word.startswith("-") or _configures(tool, word)):
            return () if waiting else words[index:]
        index += 1
    return ()


def _configures(tool: str, word: str) -> bool:
    if tool in _TAKES_DURATION:
        return word[:1].isdigit() or word.startswith(("$", "<n>", "/"))
    return "=" in word or (tool, word) == ("uv", "tool") or (tool == "mise" and "@" in word)
