"""Play held-out voices to the real listener, and note the clues to every call beside the truth about it."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cache

import numpy as np

from host.audio.recognition import RATE, Samples
from host.audio.recognition.calls import Call, Recent
from host.audio.recognition.guesses import Opinion
from host.audio.recognition.judge import Bars, Clues, Judge, Weighing, clues_to
from host.audio.recognition.listener import Listener
from host.audio.recognition.moonshine import is_aside
from host.audio.recognition.recognizers import Recognizer
from host.audio.recognition.spotter import FRAME
from host.language.parser import parse
from host.language.readings import Answer, Command, Expectation, Name, Nothing, Reading, Unsure
from host.language.vocabulary import phrases
from script.hearing_model import disguises, texts
from script.hearing_model.clips import Clip
from script.hearing_model.stage import Stage, through_microphone
from simulation.scenes import Random, pick

# As often as a game asks them.
QUESTIONS = ["double_offer:color"] * 4 + ["give_sips:Tom:4"] * 2
QUESTIONS += ["color", "higher_lower", "between_outside", "suit", "keep_trade", "dealer_keep_draw"]
RARER_QUESTIONS = ["rank", "bet", "draw", "who_lost", "card"]
ANSWERS = {"said words": 30, "cut words": 40, "spliced": 30}
SENTENCE, NAME = 0.24, 0.08  # Of the answers.
EARLY_GUESS = 0.05  # How often "red" is given to an offer of a double, when it could be.
STRAYS = {"said words": 45, "cut words": 20, "spliced": 5, "read sentences": 25, "piper sentences": 20}
SETTINGS = {"quiet": (18, 40), "party": (8, 14), "loud": (3, 7), "talk": (14, 24)}  # Decibels over the noise.
IDLE_SECONDS = 10
EDGE = 12  # Frames by which a call may miss the end of what was said.


class Kind(Enum):
    ANSWER = "answer"
    STRAY = "stray"  # Something else is called out.
    IDLE = "idle"  # There is only talk.


@dataclass(frozen=True)
class Note:
    clues: Clues
    prior: float
    age: int
    reading: Reading
    gist: float | None
    meant: bool
    right: bool


@dataclass(frozen=True)
class Trial:
    kind: Kind
    setting: str
    text: str
    notes: list[Note]


class Bystander(Judge):
    """Takes notes, and never a decision."""

    def __init__(self, span: tuple[int, int], truth: Reading) -> None:
        self.bars = Bars(0, 0, 0)
        self.notes: list[Note] = []
        self._span, self._truth = span, truth

    def weigh(self, call: Call, opinion: Opinion, recent: Recent, prior: float) -> Weighing:
        start, end = self._span
        right = opinion.reading == self._truth != Nothing() and call.start < end and start < call.end
        meant = right or (abs(call.end - end) <= EDGE and call.start < start + max(EDGE, (end - start) // 3))
        clues = clues_to(call, opinion, recent)
        self.notes.append(Note(clues, prior, recent.now - call.end, opinion.reading, opinion.gist, meant, right))
        return Weighing(-np.inf, -np.inf)


def run_trial(kind: Kind, stage: Stage, recognizer: Recognizer, table: list[str], random: Random) -> Trial:
    if kind is Kind.IDLE:
        setting, text, expectation = "talk", "", _asking(pick(QUESTIONS, random), table)
        mix = stage.talk(IDLE_SECONDS * RATE, 0, random) + stage.noise(
            IDLE_SECONDS * RATE, random.uniform(8, 20), random
        )
        span = (-100, -100)
    else:
        text, sound, expectation = (_answer if kind is Kind.ANSWER else _stray)(stage, table, random)
        setting = pick([*SETTINGS, "talk"] if kind is Kind.ANSWER else [*SETTINGS], random)
        at = int(RATE * min(random.lognormal(0.5, 0.55), 6))
        length, span = (
            at + len(sound) + RATE * 3 // 5,
            (at // FRAME, (at + len(sound)) // FRAME) if text else (-100, -100),
        )
        mix = np.pad(stage.in_room(sound, random, color=2), (at, RATE))[:length]
        mix += stage.noise(length, random.uniform(*SETTINGS[setting]), random)
        if setting == "talk":
            mix += stage.talk(length, random.uniform(2, 10), random)
    bystander = Bystander(span, parse(text, expectation))
    listener = Listener(recognizer, judge=bystander)
    listener.expect(expectation)
    listener.feed(through_microphone(mix, random) * np.float32(0.05))
    return Trial(kind, setting, text, bystander.notes)


def _asking(question: str, table: list[str]) -> Expectation:
    return Expectation(question, tuple(map(Name, dict.fromkeys(["Tom", *table]))))


def _answer(stage: Stage, table: list[str], random: Random) -> tuple[str, Samples, Expectation]:
    kind = random.random()
    while True:
        questions = [*random.permutation(QUESTIONS).tolist(), *random.permutation(RARER_QUESTIONS).tolist()]
        if kind < NAME:  # Any real word will do for a name that the model was never taught.
            clip, questions = stage.clip({"cut words": 1}, random), ["give_sips:Tom:4"]
            clip = replace(clip, text=clip.text.title() if 4 < len(clip.text) < 9 else "")
        elif kind < NAME + SENTENCE:
            clip = stage.clip({"piper sentences": 3, "piper words": 1}, random)
        else:
            clip = pick(_answers_in(stage, texts.Weighted(dict(ANSWERS))(random)), random)
        named = [word.removesuffix("'s").strip(",") for word in clip.text.split() if word[0].isupper()]
        for question in questions:
            expectation = _asking(question, [*table[:2], *named] if named else table)
            reading = parse(clip.text, expectation)
            early = isinstance(reading, Answer) and is_aside(reading)
            if isinstance(reading, Answer | Command) and not (early and random.random() > EARLY_GUESS):
                return clip.text, disguises.at_speed(clip.sound, random.uniform(0.92, 1.1)), expectation


@cache
def _answers_in(stage: Stage, pool: str) -> list[Clip]:
    """Digits are most of what is recorded, but a game seldom asks for one."""
    usual = {text for question in QUESTIONS for text in phrases(_asking(question, ["Ann"]))}
    rarer = {text for question in RARER_QUESTIONS for text in phrases(_asking(question, ["Ann"]))}
    clips = stage.pools[pool]
    return [clip for clip in clips if clip.text in usual] + [clip for clip in clips[::5] if clip.text in rarer - usual]


def _stray(stage: Stage, table: list[str], random: Random) -> tuple[str, Samples, Expectation]:
    while True:
        (text, sound), expectation = stage.draw(STRAYS, random), _asking(pick(QUESTIONS, random), table)
        if random.random() < 0.1:
            return "", disguises.outburst(sound, random), expectation
        if not isinstance(parse(text, expectation), Answer | Unsure | Command):
            return text, sound, expectation


def run_trials(counts: dict[Kind, int], stage: Stage, recognizer: Recognizer, random: Random) -> list[Trial]:
    table = [texts.first_name(random) for _ in range(4)]
    return [run_trial(kind, stage, recognizer, table, random) for kind, count in counts.items() for _ in range(count)]
