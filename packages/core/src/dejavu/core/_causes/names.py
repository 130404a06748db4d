"""What to call a command, a flag or a path in a lesson."""

import re

from dejavu.core._scrub import anonymise
from dejavu.core._shell import Step


def tool(step: Step) -> str:
    """What was run, without its arguments: `gh pr view`."""
    return " ".join((step.program, *step.subcommand))


def owner(step: Step) -> str:
    """Whose arguments they are: `node cli.js --x` gives them to the script."""
    if not step.subcommand and (script := step.usage.script):
        return f"{step.program} {base_name(script)}"
    return tool(step)


def is_installed(step: Step) -> bool:
    """Whether it is a tool of this machine, and so takes the same arguments in every project."""
    known = step.usage.known
    runs_project_code = known.scripts or known.task_table or known.runs or known.job == "test"
    return not runs_project_code and step.written[:1] == (step.program,)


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


def is_slip(wrong: str, right: str) -> bool:
    """Whether one name is the other mistyped or, for a flag, cut short."""
    from rapidfuzz.distance import OSA  # Slow to import, and only a failure needs it.

    one, other = (re.sub(r"[-_:]", "", name).lower() for name in (wrong, right))
    if wrong == right or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    if any(one.startswith(no) != other.startswith(no) for no in ("no", "un")):
        return False
    letters = iter(other)
    is_cut_short = one[:3] == other[:3] and 2 * len(one) >= len(other) and all(letter in letters for letter in one)
    if wrong.startswith("--") and is_cut_short:
        return True
    return OSA.distance(one, other) <= (2 if len(one) > 7 else 1)
