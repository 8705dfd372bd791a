"""Train the judge, and set its bars, on voices, rooms and noise that the other networks have never heard."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from host.audio.recognition.judge import Bars, is_near_miss, understanding
from host.audio.recognition.listener import AFTER_DOUBT, HASTE, SECOND_LOOK
from host.audio.recognition.recognizers import load_recognizer
from host.language.readings import Answer, Command, Nothing
from script.hearing_model.checkpoints import kept
from script.hearing_model.stage import Stage
from script.hearing_model.trials import IDLE_SECONDS, SETTINGS, Kind, Trial, run_trials

PARTS, PART = 24, {Kind.ANSWER: 140, Kind.STRAY: 100, Kind.IDLE: 28}
WIDTH, DECAY = 12, 2e-3  # A weaker decay learns the trials by heart, since the notes of one trial are all alike.
# What the bars may let through. The talk here is made to be hard, with many yeses and noes, and gives several times
# the answers that real talk does. The strays are easy, since few of them rhyme with an answer.
STRAY_PERCENT, ANSWERS_AN_HOUR, INTERRUPTIONS_AN_HOUR, NUDGES_AN_HOUR = 2.3, 15.0, 14.0, 24.0


def fit_layers(trials: Sequence[Trial]) -> list[np.ndarray]:
    notes = [note for trial in trials for note in trial.notes]
    clues = torch.tensor([note.clues for note in notes], dtype=torch.float32)
    priors = torch.tensor([(note.prior, 0.0) for note in notes])
    wanted = torch.tensor([(note.meant, note.right) for note in notes], dtype=torch.float32)
    counted = torch.tensor([(1.0, note.meant and note.reading != Nothing()) for note in notes])
    mean, spread = clues.mean(0), clues.std(0)
    torch.manual_seed(0)
    inner, outer = nn.Linear(len(mean), WIDTH), nn.Linear(WIDTH, 2)
    optimizer = torch.optim.LBFGS(
        [*inner.parameters(), *outer.parameters()], max_iter=400, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        odds = outer(inner((clues - mean) / spread).tanh()) + priors
        total = functional.binary_cross_entropy_with_logits(odds, wanted, counted)
        total += DECAY * (inner.weight.square().sum() + outer.weight.square().sum() / 10)
        torch.autograd.backward(total)
        return total

    optimizer.step(loss)
    layers = [inner.weight / spread, inner.bias - inner.weight @ (mean / spread), outer.weight, outer.bias]
    return [layer.detach().double().numpy() for layer in layers]


class Replay:
    """What the listener would have done in each trial, under any bars."""

    def __init__(self, trials: Sequence[Trial], layers: list[np.ndarray]) -> None:
        self.kinds = np.array([trial.kind for trial in trials])
        self.settings = np.array([trial.setting for trial in trials])
        self._owners = np.array([number for number, trial in enumerate(trials) for _ in trial.notes])
        notes = [note for trial in trials for note in trial.notes]
        inner, inner_bias, outer, outer_bias = layers
        meant, self._odds_right = (
            np.tanh(np.array([n.clues for n in notes]) @ inner.T + inner_bias) @ outer.T + outer_bias
        ).T
        self._odds_meant = meant + [note.prior for note in notes]
        self._near_miss = np.array([is_near_miss(note.clues) for note in notes])
        self._gist = np.array([note.gist for note in notes], float)
        ages = np.array([note.age for note in notes])
        self._haste, self._final = HASTE * (ages < SECOND_LOOK), ages >= AFTER_DOUBT
        self._answer, self._command = (
            np.array([isinstance(n.reading, each) for n in notes]) for each in (Answer, Command)
        )
        self._right = np.array([note.right for note in notes])
        self._hours = np.sum(self.kinds == Kind.IDLE) * IDLE_SECONDS / 3600

    def figures(self, wariness: float, bars: Bars) -> dict[str, float]:
        understood = understanding(self._odds_meant - wariness, self._odds_right, self._near_miss, self._gist, bars)
        taken = (understood > bars.sure + self._haste) & (self._answer | (self._command & self._final))
        asked = (understood > bars.worth_asking) & self._answer & self._final & ~taken
        plain = (self._odds_meant - wariness > bars.plainly_spoken) & self._final
        acts = np.flatnonzero(taken | asked)
        first = np.zeros_like(taken)
        first[acts[np.unique(self._owners[acts], return_index=True)[1]]] = True

        def where(notes: np.ndarray, kind: Kind) -> np.ndarray:
            return np.asarray(np.isin(np.arange(len(self.kinds)), self._owners[notes]) & (self.kinds == kind))

        right, answers = where(first & taken & self._right, Kind.ANSWER), self.kinds == Kind.ANSWER
        return {name: 100 * right[answers & (self.settings == name)].mean() for name in SETTINGS} | {
            "right": 100 * right[answers].mean(),
            "wrong": 100 * where(first & taken & ~self._right, Kind.ANSWER)[answers].mean(),
            "stray": 100 * where(first & taken, Kind.STRAY)[self.kinds == Kind.STRAY].mean(),
            "answers an hour": where(first & taken & self._answer, Kind.IDLE).sum() / self._hours,
            "interruptions an hour": where(first & (asked | self._command), Kind.IDLE).sum() / self._hours,
            "nudges an hour": where(plain, Kind.IDLE).sum() / self._hours,
        }


def choose_bars(replay: Replay) -> tuple[float, Bars]:
    """The wariness of talk and the bars that take the most answers within the limits."""
    allowed = []
    for wariness, sure in product(np.arange(-1, 6, 0.25).tolist(), np.arange(-3, 3, 0.1).tolist()):
        figures = replay.figures(wariness, Bars(sure, sure, 0))
        if figures["stray"] <= STRAY_PERCENT and figures["answers an hour"] <= ANSWERS_AN_HOUR:
            allowed.append((figures["right"], wariness, sure))
    _, wariness, sure = max(allowed)
    asking, plain = sure, 8.0
    while (
        asking > sure - 1.5
        and replay.figures(wariness, Bars(sure, asking - 0.1, 0))["interruptions an hour"] <= INTERRUPTIONS_AN_HOUR
    ):
        asking -= 0.1
    while replay.figures(wariness, Bars(sure, asking, plain - 0.1))["nudges an hour"] <= NUDGES_AN_HOUR:
        plain -= 0.1
    return wariness, Bars(*(round(bar, 2) for bar in (sure, asking, plain)))


def train_judge(held_out: Stage, folder: Path, trained: Path) -> None:
    recognizer, trials = load_recognizer("moonshine"), []
    for number in range(PARTS):
        make = partial(run_trials, PART, held_out, recognizer, np.random.default_rng(number))
        trials += kept(folder / f"trials-{number}.pickle", make)
    layers = fit_layers(trials)
    replay = Replay(trials, layers)
    wariness, bars = choose_bars(replay)
    print("Held-out tables:", ", ".join(f"{name} {x:.1f}" for name, x in replay.figures(wariness, bars).items()))
    layers[-1][0] -= wariness
    judge = {"bars": bars._asdict(), "layers": [layer.round(5).tolist() for layer in layers]}
    (trained / "judge.json").write_text(json.dumps(judge) + "\n")
