"""From the letters that a recognizer found for a spelled name, to the chance of each name that it may have been.

Scores are natural logarithms. The weights were fitted to other names than the benchmark's.
"""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from host.language.answers.new_names import as_name
from host.language.names.first_names import first_names
from host.language.names.weighing import TRUST, best_chances

RHYMING = str.maketrans("bcdgptvzjknsyr", "eeeeeeeeaamfii")  # Letters whose names a room makes alike.
WRONG_LETTER, NO_RHYME, DROPPED = -4.0, -2.0, 2.0  # A wrong one mostly rhymes, and more are lost than added.
UNLISTED, FOR_ITS_LOOKS = -9.0, 0.3  # The looks count for little, or a long name would always lose to a listed one.
CONTEXT, SMOOTHING = 2, 8  # Letters, and how often they must have been seen to count for half.
START, END = "^" * CONTEXT, "$"


def chances_by_letters(found: Mapping[str, float]) -> dict[str, float]:
    """For letters in lower case. One that is wrong or missing is mended only where the sound leaves room for it."""
    heard, listed = list(found), first_names()
    support = TRUST * np.array([found[letters] for letters in heard])
    dropped = np.subtract.outer([*map(len, listed)], [*map(len, heard)]).T
    mended = support[:, None] + DROPPED * dropped
    for cost, table in ((WRONG_LETTER, {}), (NO_RHYME, RHYMING)):
        ours, theirs = ([letters.translate(table) for letters in each] for each in (heard, listed))
        mended += cost * cdist(ours, theirs, scorer=Levenshtein.distance, dtype=np.float32)
    scores = {
        as_name(each): own + UNLISTED + FOR_ITS_LOOKS * _as_a_name(each)
        for each, own in zip(heard, support, strict=True)
    }
    totals = zip(listed.values(), mended.max(axis=0), strict=True)
    return best_chances(scores | {name.spelling: name.prior + total for name, total in totals})


def _as_a_name(letters: str) -> float:
    """How much they look like a name, which "dorvan" does and "kvft" does not."""
    counts, padded, total = _runs(), START + letters + END, 0.0
    for at in range(CONTEXT, len(padded)):
        chance = 1 / 27
        for before in (padded[at - length : at] for length in range(CONTEXT + 1)):
            chance = (counts[before + padded[at]] + SMOOTHING * chance) / (counts[before] + SMOOTHING)
        total += math.log(chance)
    return total


@cache
def _runs() -> Counter[str]:
    """How often each short run of letters comes in the listed names."""
    padded = [START + name + END for name in first_names()]
    return Counter(name[at : at + n] for name in padded for n in range(CONTEXT + 2) for at in range(len(name) - n + 1))
