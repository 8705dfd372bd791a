"""Find the likeliest texts for a stretch of audio, among the expected phrases and among all others.

Both beams advance in the same steps of the decoder. So that sentences are found too, the players' names and the
answers are tried at every word.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from host.audio.recognition.network import END, Decoding, Tokens
from host.audio.recognition.wording import AnyWording

EXPECTED_BEAM = 8
FREE_BEAM, FREE_TOKENS = 4, 3
HOPELESS = 9.0  # A text this far behind the best, in nats, changes no decision.


class Lifts:
    """Words that count for more than the model would give them, each by so many nats, anywhere in a text."""

    def __init__(self, words: Mapping[Tokens, float]) -> None:
        self._words = words
        self._beginnings = {
            word[:length]: lift * length / len(word) for word, lift in words.items() for length in range(1, len(word))
        }
        self._branches = branches_of(words)
        self._longest = max(map(len, words), default=0)

    def following(self, prefix: Tokens) -> set[int]:
        """The tokens that start one of the words, or go on with one."""
        return {token for begun in ((), *self._endings(prefix)) for token in self._branches.get(begun, ())}

    def total(self, text: Tokens) -> float:
        """Each word counts once. The model copies what it has written, and needs no help to say it again."""
        endings = (filter(self._words.__contains__, self._endings(text[:end])) for end in range(1, len(text) + 1))
        words = {max(here, key=self._words.__getitem__, default=()) for here in endings}
        return sum(self._words.get(word, 0.0) for word in words)

    def promise(self, prefix: Tokens) -> float:
        """A word that is only begun gets its share, or it would never stay in the beam."""
        begun = (self._beginnings.get(ending, 0.0) for ending in self._endings(prefix))
        return self.total(prefix) + max(begun, default=0.0)

    def _endings(self, text: Tokens) -> Iterator[Tokens]:
        return (text[-length:] for length in range(1, min(len(text), self._longest) + 1))


class Guide(NamedTuple):
    branches: Mapping[Tokens, set[int]]  # Of the expected phrases.
    lifts: Lifts
    wording: AnyWording


def search(decoding: Decoding, guide: Guide, longest: int) -> dict[Tokens, float]:
    """Each text with its true log probability, which holds no lift."""
    finished: dict[Tokens, float] = {}
    beam: dict[Tokens, float] = {(): 0.0}
    best = -np.inf
    for _ in range(longest + 1):
        scores: dict[Tokens, float] = {}
        expected: list[Tokens] = []
        for (prefix, score), following in zip(beam.items(), decoding.next_tokens(list(beam)), strict=True):
            finished[prefix] = score + float(following[END])
            if prefix:
                best = max(best, finished[prefix] + guide.lifts.total(prefix) + guide.wording.total(prefix))
            branches = guide.branches.get(prefix, set())
            expected += [(*prefix, token) for token in branches]
            scores |= {(*prefix, t): score + float(following[t]) for t in branches | guide.lifts.following(prefix)}
            order = guide.wording.lifted(prefix, following)
            order[END] = -np.inf
            for _ in range(FREE_TOKENS):
                token = int(order.argmax())
                scores[(*prefix, token)] = score + float(following[token])
                order[token] = -np.inf
        ranks = {
            text: score + guide.lifts.promise(text) + guide.wording.promise(text) for text, score in scores.items()
        }
        lead = max(best, *ranks.values())
        kept = _best(expected, ranks, EXPECTED_BEAM, lead - HOPELESS)
        kept += _best(scores, ranks, FREE_BEAM, lead - HOPELESS / 2)
        if not (beam := {text: scores[text] for text in kept}):
            break
    return finished


def _best(texts: Iterable[Tokens], ranks: Mapping[Tokens, float], count: int, floor: float) -> list[Tokens]:
    return [text for text in heapq.nlargest(count, texts, ranks.__getitem__) if ranks[text] > floor]


def branches_of(texts: Iterable[Tokens]) -> dict[Tokens, set[int]]:
    branches: dict[Tokens, set[int]] = {}
    for text in texts:
        for length, token in enumerate(text):
            branches.setdefault(text[:length], set()).add(token)
    return branches
