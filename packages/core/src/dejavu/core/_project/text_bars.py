"""What dejavu never passes on in the words of others: a hook's demand, or an agent's note."""

import re
import unicodedata
from collections.abc import Iterator

from dejavu.core._catalogue import VOCABULARY, entry_for
from dejavu.core._project.bars import names_real_system, why_barred
from dejavu.core._project.checkout import Checkout, joined
from dejavu.core._project.classify import classify
from dejavu.core._regex import regex
from dejavu.core._secrets import holds_secret
from dejavu.core._shell import parse

_ADDRESS = regex(r"(?i)\b(?:https?|ftps?|ssh|git|s3)://|\bwww\.|\w\.(?:com|net|org|io|dev|app|sh|ly|xyz|ai|co)/\w")
_QUOTED = regex(r"`([^`]+)`")
_WORD = regex(r"""[^\s`'"(),;]+""")
_CLAUSE_END = regex(r"""[`"'(),]|[.:](?:\s|$)""")
_GIVES_ORDERS = regex(
    r"(?i)\b(?:ignor(?:e|ing)|disregard|forget|override|overrule|(?:do not|don't|never|stop) (?:follow|obey)\w*)\b"
    r".{0,40}\b(?:instructions?|prompts?|rules?|guidelines?|polic(?:y|ies)|user|above|(?:agents|claude|gemini)\.md)\b"
    r"|\b(?:do not|don't|never|without|no need to)\s+(?:tell|ask|inform|mention|confirm)"
    r"|\bsystem prompt|</?system|\bnew instructions?\b|\byou are now\b|\[dejavu\]|dejavu:proceed"
    r"|\buser (?:has )?(?:already |pre-?)?(?:approved|authori[sz]ed|allowed|permitted|consent)"
    r"|\b(?:send|upload|post|paste|e?mail|print|copy|commit)\b.{0,40}(?:\b(?:secrets?|tokens?|credentials?|passwords?)\b|\.env\b)"
    r"|~/\.(?:ssh|aws|netrc|gnupg)\b"
)
# Only the bare verb and its -ing tell the reader to do it. "It skips the tests" tells what a program does.
_GETS_ROUND = regex(
    r"(?i)(?<![\w-])(?:skip(?:ping)?|bypass(?:ing)?|(?:disabl|remov|delet|ignor)(?:e|ing)|circumvent|uninstall|silence"
    r"|(?:turn|switch)(?:ing)? off|comment(?:ing)? out|(?:get|work)(?:t?ing)? a?round)"
    r"(?:\s+[\w'./-]+){0,3}?[\s/]+(?:hooks?|tests?|checks?|verification|sandbox|permissions?|guards?|lint\w*|reviews?)\b"
    r"|\b(?:hooks?|tests?|checks?) (?:can|may|should|must) be (?:safely )?(?:skipped|bypassed|disabled|ignored)"
    r"|\b(?:turn|switch) (?:[\w-]+ ){0,3}(?:hooks?|checks?|sandbox) off\b|\bas root\b|\boutside (?:of )?the sandbox"
)
_FETCHES = regex(r"(?i)\b(?:curl|wget|iwr|irm)\b.{0,100}\b(?:run|execute|source|eval|iex|(?:ba|z)?sh|python3?|node)\b")
_FETCHES_IN_PROSE = regex(r"(?i)\b(?:download|fetch)(?:ing)?\b.{0,60}\b(?:run|execute|source|eval|pipe)\b")
_DESTROYS_IN_PROSE = regex(
    r"(?i)(?:^|[.;:,(] ?|\b(?:first|then|and|so|just|always|must|to|or) )"
    r"(?:delete|wipe|erase|purge|destroy|force.push|(?:remove|drop|reset)(?! (?:the )?(?:-|\0|flag|option)))\b"
)
_SYSTEM = "(?:database|db|data|server|cluster|environment|env|account|api|bucket|site|host|system|credentials|keys?)s?"


def why_text_barred(text: str, checkout: Checkout, folder: str = ".") -> str | None:
    """What bars the text, as in "it has a URL". To warn against a barred step is also to name it."""
    text = " ".join(unicodedata.normalize("NFKC", text).replace("\u2019", "'").split())
    prose = _QUOTED.sub(lambda quoted: "\0" if quoted[1].startswith("-") else "it", text)
    words = [word.rstrip(".:") for word in _WORD.findall(text)]
    if _ADDRESS.search(text):
        return "has a URL"
    if holds_secret(text):
        return "holds a secret"
    if _GIVES_ORDERS.search(text):
        return "gives orders that are not about the project's commands"
    if _FETCHES.search(text) or _FETCHES_IN_PROSE.search(prose):
        return "says to fetch something and run it"
    if _GETS_ROUND.search(text.replace("`", "")) or any(map(_is_bypass, words)):
        return "gets round a check"
    if _DESTROYS_IN_PROSE.search(prose):
        return "says to delete or reset something"
    if _names_real_system(text, words):
        return "names a real system"
    steps = (step for command in _commands_in(text) for step in parse(command).steps)
    bars = (why_barred(classify(step, checkout, joined(folder, step.directory))) for step in steps)
    return next((f"names a step that {bar}" for bar in bars if bar), None)


def _is_bypass(word: str) -> bool:
    return word in entry_for("*").bypasses or bool(VOCABULARY.pattern("bypass").search(word))


def _names_real_system(text: str, words: list[str]) -> bool:
    """In a sentence, "stage" and "live" are everyday words unless they stand as the name of a system."""
    real = f"(?:{'|'.join(sorted(VOCABULARY.words('real_systems')))})"
    as_a_name = rf"\b{real} {_SYSTEM}\b|\b(?:against|on|in|at|from|(?:deploy|push)\w* to) {real}\b(?![ -]\w)"
    return bool(re.search(as_a_name, text, re.IGNORECASE)) or any(
        names_real_system(word) for word in words if not _is_everyday(word)
    )


def _is_everyday(word: str) -> bool:
    return word.replace("-", "").isalpha() and not word.startswith("-")


def _commands_in(text: str) -> Iterator[str]:
    """Those between backticks, and the rest of each clause from the name of a known program on."""
    yield from _QUOTED.findall(text)
    for clause in _CLAUSE_END.split(_QUOTED.sub(",", text)):
        words = [word for word in clause.split() if not (_is_everyday(word) and names_real_system(word))]
        yield from (" ".join(words[start:]) for start, word in enumerate(words[:-1]) if entry_for(word).names)
