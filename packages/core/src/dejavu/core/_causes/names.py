"""What to call a command, a flag or a path in a lesson."""

import re

from dejavu.core._scrub import anonymise
from dejavu.core._shell import Step

# What these accept depends on a script of the project.
_PROJECT_RUNNERS = re.compile(r"p?npm|yarn|bun|make|just|task|node|python[\d.]*|(?:ba)?sh|pytest")
_SCRIPT = re.compile(r"\.(?:py|[cm]?[jt]s|sh)$")


def tool(step: Step) -> str:
    """What was run, without its arguments: `gh pr view`."""
    return " ".join((step.program, *step.subcommand))


def owner(step: Step) -> str:
    """Whose arguments they are: `node cli.js --x` gives them to the script."""
    script = step.words[1] if len(step.words) > 1 else ""
    if not step.subcommand and _PROJECT_RUNNERS.fullmatch(step.program) and _SCRIPT.search(script):
        return step.program if step.program == "pytest" else f"{step.program} {base_name(script)}"
    return tool(step)


def is_installed(step: Step) -> bool:
    """Whether it is a tool of this machine, and so takes the same arguments in every project."""
    return not _PROJECT_RUNNERS.fullmatch(step.program) and step.written[:1] == (step.program,)


def carries(word: str, flag: str) -> bool:
    """Whether an argument is this flag, with or without a value, or a cluster such as `-rP` that holds it."""
    if len(flag) == 2 and (word.startswith(flag) or (flag[1] in word and re.fullmatch(r"-\w+", word))):
        return True
    return flag in (word, word.partition("=")[0])


def base_name(path: str) -> str:
    return re.split(r"[\\/]", path.rstrip("\\/"))[-1]


def is_absolute(path: str) -> bool:
    return bool(re.match(r"[\\/~$%]|[A-Za-z]:[\\/]", path))


def shown(path: str) -> str:
    """A path as it may stand in advice: an absolute one keeps only its last part, and prose is no path."""
    text = f"<path>/{base_name(anonymise(path))}" if is_absolute(path) else tidy(path)
    return "<path>" if re.search(r"[\s`]", text) else text


def tidy(path: str) -> str:
    return path.replace("\\", "/").removeprefix("./").rstrip("/")
