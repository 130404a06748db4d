"""Finds the commands inside a sentence, a page or a line of output, and takes their secrets out of it."""

import shlex
from collections.abc import Iterator
from itertools import islice

from dejavu.core._catalogue import usage_of
from dejavu.core._regex import regex
from dejavu.core._scrub import scrub
from dejavu.core._secrets.hiding import HiddenValues

_MOST_COMMANDS = 500
_MOST_STARTS = 2
_LONGEST_LINE = 4_000
_SNIPPET = regex(r"`([^`\n]{3,400}+)`")
_STRING = regex(r"""'([^'\n]*+)'|"([^"\n]*+)\"""")
# As Python and Node print the arguments of a process. The line may have been cut short.
_LIST_OF_WORDS = regex(r"""[\[(] ?(?:(?:'[^'\n]*+'|"[^"\n]*+"),? ?){2,}+""")
_LIKE_A_COMMAND = regex(r"\S -{1,2}[A-Za-z]|[A-Z]=\S|\S \| \w")
_PROSE_PUNCTUATION = regex(r"(?<=[A-Za-z])'(?=[a-z]{1,2}\b)|^[\s>*#$+-]+|[.,;:]+(?=\s|$)|(?<!\S)\(|\)(?!\S)")


def conceal_prose(text: str, among: str = "") -> str:
    """`scrub`, and also what its place in a command gives away. The commands may stand in `among`."""
    return scrub(HiddenValues(*commands_within(among or text)).remove_secrets_from(text))


def commands_within(text: str) -> list[str]:
    return list(islice(dict.fromkeys(_commands(text)), _MOST_COMMANDS))


def _commands(text: str) -> Iterator[str]:
    is_code = False
    for line in text.replace("\\\n", " ").splitlines():
        line = line[:_LONGEST_LINE]
        if line.lstrip().startswith(("```", "~~~")):
            is_code = not is_code
            continue
        yield from _SNIPPET.findall(line)
        for words in _LIST_OF_WORDS.findall(line):
            yield shlex.join(single or double for single, double in _STRING.findall(words))
        if is_code:
            yield line.removeprefix("$ ")
        elif _LIKE_A_COMMAND.search(rest := _SNIPPET.sub(" ", line)):
            yield from filter(_LIKE_A_COMMAND.search, map("".join, _STRING.findall(rest)))
            words = _PROSE_PUNCTUATION.sub("", rest).split(" ")
            # The sentence may begin before the command does.
            known = (index for index, word in enumerate(words) if usage_of((word,)).general)
            yield from (" ".join(words[start:]) for start in (0, *islice(known, _MOST_STARTS)))
