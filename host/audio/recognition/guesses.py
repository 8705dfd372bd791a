"""What a recognizer makes of an utterance, and the odds that follow. All figures are natural logarithms.

A reading gets its odds against "this was not for us", which is every text that means nothing, found or not.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from host.language.readings import Command, Nothing, Reading

UNFOUND = -12.0
FEWEST_IN_A_SENTENCE = 3  # Words.


@dataclass(frozen=True)
class Guess:
    reading: Reading
    text: str
    likelihood: float = 0.0  # Of the text, as the recognizer has it.
    prior: float = 0.0  # How much likelier the text is at this question than the recognizer thinks.
    usual: float = 0.0  # The same for its words alone, whatever they mean.

    @property
    def weight(self) -> float:
        return self.likelihood + self.prior


@dataclass(frozen=True)
class Opinion:
    """The best reading that means something, or else Nothing."""

    reading: Reading
    text: str
    transcript: str  # The likeliest text of all, whatever it means.
    odds: float
    margin: float  # Over the other readings that mean something.
    lead: float  # Over the likeliest text that means nothing. A sentence has too many near copies for good odds.
    fluency: float  # The transcript's likelihood.
    gist: float | None  # A request's odds among all the texts that were found, whichever player or value they give.


def opinion_of(looks: Sequence[Sequence[Guess]]) -> Opinion:
    """Several crops of one utterance are averaged, since a true answer holds up in all and a fluke seldom does."""
    each = [_odds(look) for look in looks]
    odds = {reading: fmean(own.get(reading, UNFOUND) for own in each) for found in each for reading in found}
    best = max(odds, key=odds.__getitem__, default=Nothing())
    guesses = sorted((guess for look in looks for guess in look), key=lambda guess: -guess.weight)
    gist = None
    if isinstance(best, Command) and len(_text_of(best, guesses).split()) >= FEWEST_IN_A_SENTENCE:
        best, gist = _gist(guesses)
    evidence = odds.pop(best, UNFOUND)
    return Opinion(
        best,
        _text_of(best, guesses),
        guesses[0].text if guesses else "",
        evidence,
        evidence - _sum(odds.values()),
        fmean(_weight(look, best) - _weight(look, Nothing()) for look in looks),
        fmean(look[0].likelihood if look else UNFOUND for look in looks),
        gist,
    )


def _text_of(reading: Reading, guesses: Sequence[Guess]) -> str:
    return next((guess.text for guess in guesses if guess.reading == reading), "")


def _gist(guesses: Sequence[Guess]) -> tuple[Command, float]:
    shares, names = defaultdict[Reading, float](float), defaultdict[str, float](float)
    for guess in guesses:
        share = math.exp(guess.likelihood + guess.usual)
        shares[guess.reading] += share
        names[guess.reading.name if isinstance(guess.reading, Command) else ""] += share
    commands = (reading for reading in shares if isinstance(reading, Command))
    best = max(commands, key=lambda command: (names[command.name], shares[command]))
    own = names.pop(best.name)
    return best, math.log(own / (sum(names.values()) + own * math.exp(UNFOUND)))


def _odds(guesses: Sequence[Guess]) -> dict[Reading, float]:
    meant = [guess for guess in guesses if guess.reading != Nothing()]
    meaningless = math.log(max(1 - sum(math.exp(guess.likelihood) for guess in meant), 1e-4))
    return {guess.reading: _weight(meant, guess.reading) - meaningless for guess in meant}


def _weight(guesses: Sequence[Guess], reading: Reading) -> float:
    floor = guesses[0].weight if guesses else 0.0
    return floor + _sum(guess.weight - floor for guess in guesses if guess.reading == reading)


def _sum(logarithms: Iterable[float]) -> float:
    return float(np.logaddexp.reduce([*logarithms, UNFOUND]))
