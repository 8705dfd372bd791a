"""Weighs the clues to a call: was it meant for the host, and was it understood?

One bar on the words cannot keep out a "yeah" in passing and still let in a faint "red". So a small network, trained
by script/hearing_model, weighs the words together with the talk around them. Figures are natural logarithms of odds.
"""

import json
import math
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from host.audio.recognition.calls import Call, Recent
from host.audio.recognition.graph import TRAINED
from host.audio.recognition.guesses import FEWEST_IN_A_SENTENCE, Opinion
from host.audio.recognition.spotter import Frame
from host.language.readings import Answer, Command, Unsure, Verdict

# Words that listeners say while another talks, by roughly how often.
IN_PASSING = {"yeah": 1.0, "okay": 0.8, "right": 0.7, "no": 0.4, "yes": 0.4} | dict.fromkeys(
    ["yep", "yup", "nah", "sure", "alright", "oh", "so", "well", "um", "uh", "huh", "hmm", "what", "sorry", "good"], 0.7
)
# Most answers begin within two seconds of the question. Talk begins at any time.
DELAYS, FOR_THE_DELAY = (2.0, 8.0), (0.6, -1.0)
JUST_BEFORE = 15
# A request in a sentence is judged by its gist, as the trained odds of being right are too wary of new voices.
# A wrong fact costs no sips, and a request that changes the table is confirmed.
ENOUGH_GIST = 0.3
# The trials have few strays that sound like an answer, as "house" does, so the trained odds trust a near miss too much.
LEAST_LEAD = -2.0
LEAST_LEAD_IN_A_SENTENCE = -1.0  # Among the many near copies of a remark, some will read as an answer.
STANDING_OUT = 0.1  # In bels.
TALK = 0.9  # The share of frames that are quieter than the talk in them.


class Clues(NamedTuple):
    ended: float
    speaking: float
    age: float
    length: float
    over_peaks: float
    over_talk: float
    over_noise: float
    over_just_before: float
    over_after: float
    talking: float  # How much the spotter made of the sound before it.
    alone: float
    # From the words.
    odds: float
    margin: float
    lead: float
    fluency: float
    words: float
    wordless: float
    in_passing: float
    aside: float
    command: float
    guessed: float
    fluency_a_word: float
    drawl: float  # The time taken for each letter.


class Bars(NamedTuple):
    sure: float
    worth_asking: float
    plainly_spoken: float


class Weighing(NamedTuple):
    meant: float  # That someone called out a whole utterance.
    understood: float  # That they did, and that the reading is right.


def clues_to(call: Call, opinion: Opinion, recent: Recent) -> Clues:
    (newest,) = recent.frames(recent.now - 1, recent.now)
    before, after = recent.before(call), recent.frames(call.end + 1, recent.now)
    around = ((before, 0.98), (before, TALK), (before, 0.3), (before[-JUST_BEFORE:], 0.8), (after, 0.5))
    peaks, talk, noise, just_before, later = (_rise(call, recent, each or after, share) for each, share in around)
    words, reading = opinion.text.lower().split(), opinion.reading
    return Clues(
        _logit(newest.ended),
        _logit(newest.speaking),
        math.log(recent.now - call.end),
        math.log(call.length),
        peaks,
        talk,
        noise,
        just_before,
        later,
        _logit(fmean(frame.speaking for frame in before) if before else 0),
        call.alone,
        max(opinion.odds, -12),
        min(opinion.margin, 8),
        opinion.lead,
        max(opinion.fluency, -10),
        math.log(len(words) or 1),
        not opinion.transcript,
        min((IN_PASSING.get(word, 0) for word in words), default=0),
        not isinstance(reading, Answer | Unsure | Verdict),
        isinstance(reading, Command),
        isinstance(reading, Command) and reading.guessed,
        max(opinion.fluency / (1 + len(opinion.transcript.split())), -5),
        math.log(call.length / (4 + len(opinion.text))),
    )


def is_near_miss(clues: Clues) -> bool:
    return clues.lead < (LEAST_LEAD if clues.words < math.log(FEWEST_IN_A_SENTENCE) else LEAST_LEAD_IN_A_SENTENCE)


def stands_out(call: Call, recent: Recent) -> bool:
    """Whether it is louder than the talk before it, as 99 in 100 of the sentences that get understood are."""
    before = recent.before(call)
    return not before or _rise(call, recent, before, TALK) > STANDING_OUT


def for_the_delay(seconds: float) -> float:
    return float(np.interp(seconds, DELAYS, FOR_THE_DELAY))


class Judge:
    def __init__(self) -> None:
        trained = json.loads((TRAINED / "judge.json").read_bytes())
        self._layers = [np.array(layer) for layer in trained["layers"]]
        self.bars = Bars(**trained["bars"])

    def weigh(self, call: Call, opinion: Opinion, recent: Recent, prior: float) -> Weighing:
        inner, inner_bias, outer, outer_bias = self._layers
        clues = clues_to(call, opinion, recent)
        meant, right = outer @ np.tanh(inner @ np.array(clues) + inner_bias) + outer_bias
        near_miss, gist = np.array(is_near_miss(clues)), np.array(opinion.gist, float)
        return Weighing(float(meant + prior), float(understanding(meant + prior, right, near_miss, gist, self.bars)))


@cache
def trained_judge() -> Judge:
    return Judge()


def understanding(
    meant: np.ndarray, right: np.ndarray, near_miss: np.ndarray, gist: np.ndarray, bars: Bars
) -> np.ndarray:
    """The odds of both together, for one call or many. A call with no gist has NaN."""
    both = -np.logaddexp(np.logaddexp(-meant, -right), -meant - right)
    words = np.minimum(both, np.where(near_miss, bars.sure, np.inf))
    return np.asarray(np.where(np.isnan(gist), words, bars.sure + np.minimum(meant, gist - ENOUGH_GIST)))


def _rise(call: Call, recent: Recent, others: Sequence[Frame], share: float) -> float:
    """Of the call over so large a share of the other frames, in bels."""
    return min(_level(recent.frames(call.start, call.end), 0.8) - _level(others, share), 3.0)


def _level(frames: Sequence[Frame], share: float) -> float:
    return math.log10(sorted(frame.power for frame in frames)[int(share * len(frames))])


def _logit(chance: float) -> float:
    return math.log((chance + 1e-3) / (1 - chance + 1e-3))
