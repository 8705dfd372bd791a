"""A small network that says which command a line sounds like. `python -m script.request_model` trains it.

A misheard word mostly keeps its sounds, as in "pores the game", which the sentence model cannot see.
It is far faster than that model, so it also spares it most table talk.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host.language.english.phonetics import broad, word_sound
from host.language.requests.network import softmax, unpacked

WEIGHTS = Path(__file__).with_name("by_sound.npz")
ROWS = 1 << 15
EXACT_RUNS, BROAD_RUNS = (2, 3, 4), (3, 4, 5, 6)  # Their lengths. They cross the gaps between words.


def rows_of(terms: Sequence[str]) -> NDArray[np.int32]:
    """A hash of each word, and of each run of sounds."""
    sounds = "<" + "".join("@" if term.startswith("{") else word_sound(term) for term in terms) + ">"
    runs = [
        mark + key[at : at + length]
        for mark, key, lengths in (("=", sounds, EXACT_RUNS), ("~", broad(sounds), BROAD_RUNS))
        for length in lengths
        for at in range(len(key) - length + 1)
    ]
    return np.array([zlib.crc32(each.encode()) % ROWS for each in (*terms, *runs)], np.int32)


class SoundNetwork:
    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            stored = dict(file)
        self.learned_from = str(stored["learned_from"])
        self._names: list[str] = stored["names"].tolist()
        self._weights = unpacked(stored)

    def chances(self, terms: Sequence[str]) -> dict[str, float]:
        """Of each command's name, and of chatter."""
        rows, weights = rows_of(terms), self._weights
        line = weights["runs.weight"][rows].sum(axis=0) / len(rows) ** 0.5
        wide = np.maximum(weights["widen.weight"] @ line + weights["widen.bias"], 0)
        chances = softmax(weights["judge.weight"] @ wide + weights["judge.bias"])
        return dict(zip(self._names, chances.tolist(), strict=True))


@cache
def sound_network() -> SoundNetwork:
    return SoundNetwork(WEIGHTS)
