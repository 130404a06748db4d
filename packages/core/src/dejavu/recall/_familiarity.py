"""Finding the records that a prompt is about.

The protocol's score suits a query of a few chosen words. A person writes sentences, in which words are inflected and
most say nothing about the subject. So here a record earns points for its words that the prompt has, and loses none
for the rest of the prompt.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise

import Stemmer

from dejavu.recall._filler import EVERYDAY, FILLER
from dejavu.recall._matching import cues, weight_factor, words
from dejavu.recall._protocol import DEFAULT_WEIGHT
from dejavu.recall._rules import Fields

_KEYWORD_POINTS = 1.0
_OTHER_WORD_POINTS = 0.5
_COMMON_WORD_PENALTY = 0.5
_STRONG_POINTS = 1.5
_WEAK_POINTS = 1.25

# One keyword is as likely to be chance ("a round of review"), unless the prompt says next to nothing else.
_BONUS_BY_PROMPT_WORDS = {1: 0.5, 2: 0.25}

# Any long text has two of a record's words somewhere. So only words that stand close together add up, and it takes
# more of them in the middle of a prompt, which is where pasted logs and code are.
_PASSAGE_WORDS = 12
_END_WORDS = 40
_MIDDLE_PENALTY = 1.5

# A word that many records have, such as the product's name, does not tell them apart.
_COMMON_SHARE = 0.2
_COMMON_RECORDS = 5

_MOST_SCORED = 50


@dataclass(frozen=True, slots=True)
class Familiar:
    """A record that a prompt is about."""

    id: str
    title: str
    path: str
    points: float

    @property
    def is_strong(self) -> bool:
        return self.points >= _STRONG_POINTS


def familiar_records(text: str, records: Iterable[Fields]) -> list[Familiar]:
    """The records that the prompt `text` is about, best first."""
    prompt = _Prompt(text)
    overlaps = [(record, prompt.shared_with(record)) for record in records]
    common = _in_many_records([shared for _, shared in overlaps])
    common.update(prompt.stems(" ".join(EVERYDAY)))

    found = []
    for record, shared in nlargest(_MOST_SCORED, overlaps, key=lambda each: len(each[1])):
        points = prompt.points_for(record, shared, common) * _relative_weight(record)
        if points >= _WEAK_POINTS:
            found.append(Familiar(record["id"], record["title"], record["record_path"], points))
    return sorted(found, key=lambda each: each.points, reverse=True)


class _Prompt:
    """A prompt as the stems of its words, without filler."""

    def __init__(self, text: str) -> None:
        # A stemmer cannot be shared between threads.
        self._stemmer = Stemmer.Stemmer("english")
        self._bonus = _BONUS_BY_PROMPT_WORDS.get(len(words(text)), 0)
        self._said = self.stems(text)
        self._neighbours = set(pairwise(self._said))
        self._positions: dict[str, list[int]] = defaultdict(list)
        for position, stem in enumerate(self._said):
            self._positions[stem].append(position)

    def stems(self, text: str) -> list[str]:
        telling = [word for word in words(text) if len(word) > 1 and word not in FILLER]
        # The stemmer leaves the plural of a word with no vowel as it is: "JWTs", "429s".
        return [stem.removesuffix("s") for stem in self._stemmer.stemWords(telling)]

    def shared_with(self, record: Fields) -> set[str]:
        return self._positions.keys() & self.stems(cues(record))

    def points_for(self, record: Fields, shared: set[str], common: set[str]) -> float:
        """The points of the best passage. Words of the title alone earn none."""
        keywords = set(self._keywords_of(record))
        if keywords.isdisjoint(shared):
            return 0
        worth = {stem: _KEYWORD_POINTS if stem in keywords else _OTHER_WORD_POINTS for stem in shared}
        for stem in shared & common:
            worth[stem] -= _COMMON_WORD_PENALTY
        starts = (position for stem in shared for position in self._positions[stem])
        return max(self._passage_points(start, worth) for start in starts) + self._bonus

    def _keywords_of(self, record: Fields) -> Iterator[str]:
        """The stems of keywords and aliases, but not of a phrase whose words the prompt has apart."""
        for keyword in {*record["keywords"], *record.get("aliases", ())}:
            stems = self.stems(keyword)
            if self._neighbours.issuperset(pairwise(stems)):
                yield from stems

    def _passage_points(self, start: int, worth: dict[str, float]) -> float:
        passage = set(self._said[start : start + _PASSAGE_WORDS])
        points = sum(worth.get(stem, 0) for stem in passage)
        if _END_WORDS <= start < len(self._said) - _END_WORDS:
            return points - _MIDDLE_PENALTY
        return points


def _in_many_records(shared_by_record: list[set[str]]) -> set[str]:
    most = max(_COMMON_RECORDS, _COMMON_SHARE * len(shared_by_record))
    counts = Counter(stem for shared in shared_by_record for stem in shared)
    return {stem for stem, count in counts.items() if count > most}


def _relative_weight(record: Fields) -> float:
    weight = min(max(record.get("weight", DEFAULT_WEIGHT), 0), 1)
    return weight_factor(weight) / weight_factor(DEFAULT_WEIGHT)
