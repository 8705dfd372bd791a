"""Train the spotter on simulated tables. An echo's tail is no part of a call, so a word ends on time.

Calls and talk draw on the same voices, and calls come at any moment, so only level and timing tell them apart.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from host.audio.recognition import RATE, Samples
from host.audio.recognition.spectra import BANDS, WINDOW, band_powers
from host.audio.recognition.spotter import (
    AGES,
    CONTEXT,
    FEATURES,
    FRAME,
    LAYERS,
    LENGTHS,
    LEVELS,
    ONSET_LAG,
    VIEWS,
    WIDTH,
    Room,
)
from script.hearing_model import disguises
from script.hearing_model.fitting import export, fit
from script.hearing_model.stage import SENTENCES, WORDS, Stage, loudness, through_microphone
from simulation.scenes import Random

STEPS, BATCH = 7500, 24
EXCERPT, EXCERPTS = 200, 3  # Frames of a stream in one step, and steps to a stream.
FRAMES = EXCERPT * EXCERPTS


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.look = nn.Sequential(
            nn.Conv2d(VIEWS, 16, (3, 5), (1, 2), (0, 2)), nn.ReLU(), nn.Conv2d(16, 32, 3, (1, 2), (0, 1)), nn.ReLU()
        )
        self.gather = nn.Linear(32 * BANDS // 4, WIDTH)
        self.levels = nn.Linear(LEVELS, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.recall = nn.LSTM(WIDTH, WIDTH, LAYERS, batch_first=True)
        self.verdict = nn.Linear(WIDTH, 2 + len(AGES) + len(LENGTHS) + 1)

    def forward(self, seen: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Log probabilities for each frame that has its context, and the next state."""
        views = seen[..., :-LEVELS].unflatten(-1, (VIEWS, BANDS)).transpose(1, 2)
        looks = self.look(views.contiguous(memory_format=torch.channels_last) if self.training else views)
        x = self.gather(looks.permute(0, 2, 3, 1).flatten(2)) + self.levels(seen[:, CONTEXT - 1 :, -LEVELS:])
        x, after = self.recall(self.norm(x).relu(), (state[0], state[1]))
        stages, lengths, onset = (3 * self.verdict(x).float()).split([2 + len(AGES), len(LENGTHS), 1], -1)
        return stages.log_softmax(-1), lengths.log_softmax(-1), functional.logsigmoid(onset), torch.stack(after).float()


def call(stage: Stage, random: Random) -> Samples:
    if (kind := random.random()) < 0.93:
        return stage.draw(WORDS if kind < 0.7 else SENTENCES, random)[1]
    sentence = stage.draw(SENTENCES, random)[1]  # With a hesitation in it.
    cut = int(len(sentence) * random.uniform(0.15, 0.85))
    return np.insert(sentence, cut, np.zeros(int(RATE * random.uniform(0.08, 0.35)), np.float32))


def stream(stage: Stage, random: Random) -> tuple[Samples, list[tuple[int, int]]]:
    """A table, and the frames of each call in it."""
    length, talking = FRAMES * FRAME, random.random() < 0.55
    decibels = random.uniform(8, 32) if talking else loudness(random) + random.uniform(0, 35) * (random.random() < 0.1)
    mix = stage.noise(length, decibels, random)
    swell = 10 ** np.interp(np.linspace(0, 12, FRAMES), range(13), random.normal(0, random.uniform(0, 0.08), 13))
    mix *= np.repeat(swell.astype(np.float32), FRAME)
    talk = stage.talk(length, np.clip(random.normal(6.5, 3.5), 0, 16), random) if talking else np.zeros_like(mix)
    if random.random() < 0.15:  # Echo control turns the room down while the host speaks.
        at = int(random.integers(length))
        talk[at : at + int(RATE * random.uniform(0.5, 3))] *= random.uniform(0, 0.4)
    mix += talk
    calls, at = [], int(RATE * (random.uniform(0, 0.2) if random.random() < 0.08 else random.uniform(0.2, 6)))
    while at < length:
        sound = call(stage, random)[: int(LENGTHS[-1]) * FRAME]
        if random.random() < 0.07:
            sound = disguises.outburst(sound, random)
        else:
            calls.append((round(at / FRAME), round((at + len(sound)) / FRAME)))
        heard = stage.in_room(sound, random)[: length - at]
        mix[at : at + len(heard)] += heard * np.float32(10 ** random.normal(0, 0.08))
        at += len(sound) + int(RATE * (0.5 + random.exponential(3.5 if talking else 2.5)))
    if decibels > 18 and random.random() < 0.12:  # A noise gate.
        frames = mix.reshape(FRAMES, FRAME)
        loud = frames.std(axis=1) > 10 ** (-decibels / 20) * random.uniform(1.8, 3)
        frames *= np.convolve(loud, np.ones(random.integers(1, 12)))[:FRAMES, None] > 0
    return through_microphone(mix, random) * np.float32(10 ** random.uniform(-2.3, -0.7)), calls


def targets(calls: list[tuple[int, int]]) -> np.ndarray:
    """For each frame, the chances that the network should give: stages, lengths and onset, side by side."""
    stages, lengths, onset = np.zeros((FRAMES, 2 + len(AGES))), np.zeros((FRAMES, len(LENGTHS))), np.zeros(FRAMES)
    stages[:, 0] = 1
    for start, end in calls:
        stages[start + 1 : end + AGES[0] - 1] = np.eye(2 + len(AGES))[1]
        ages = _bell(AGES[:, None] - AGES, 0.8)
        after = slice(end + AGES[0] - 1, end + AGES[-1])
        stages[after] = np.pad(ages, ((0, 0), (2, 0)))[: len(stages[after])]
        lengths[after] = _bell(np.log(LENGTHS / np.clip(end - start, *LENGTHS[[0, -1]])), 0.1)
        onset += np.exp(-np.square(np.arange(1, FRAMES + 1) - start - ONSET_LAG - 1) / 2)
    return np.column_stack([stages, lengths, onset.clip(0, 1)]).astype(np.float32)


def _bell(distances: np.ndarray, width: float) -> np.ndarray:
    heights = np.exp(-np.square(distances / width) / 2)
    return np.asarray(heights / heights.sum(axis=-1, keepdims=True))


def losses(network: Network, stage: Stage, random: Random) -> Iterator[Tensor]:
    state = torch.zeros(2, LAYERS, BATCH, WIDTH)
    while True:
        streams, room = [stream(stage, random) for _ in range(BATCH)], Room()
        powers = np.stack([band_powers(np.pad(sound, (WINDOW - FRAME, 0)), FRAME) for sound, _ in streams], axis=1)
        seen = torch.from_numpy(np.stack([room.contrast(frame) for frame in powers], axis=1))
        seen = functional.pad(seen, (0, 0, CONTEXT - 1, 0))
        wanted = torch.from_numpy(np.stack([targets(calls) for _, calls in streams]))
        state[:, :, BATCH // 4 :] = 0  # The others never start afresh, as in a long evening.
        for at in range(0, FRAMES, EXCERPT):
            with torch.autocast("cpu"):
                stages, lengths, onset, after = network(seen[:, at : at + EXCERPT + CONTEXT - 1], state)
            state = after.detach()
            stage_of, length_of, onset_of = wanted[:, at : at + EXCERPT].split([2 + len(AGES), len(LENGTHS), 1], -1)
            ended = stages[..., 2:].logsumexp(-1) * stage_of[..., 2:].sum(-1)  # Whether matters more than when.
            whether = (stages[..., :2] * stage_of[..., :2]).sum(-1) + 2 * ended
            when = (stages[..., 2:].log_softmax(-1) * stage_of[..., 2:]).sum(-1) + (lengths * length_of).sum(-1)
            begins = functional.binary_cross_entropy(onset.exp(), onset_of)
            yield 3 * begins - (whether + 0.4 * when).mean()


def train_spotter(stage: Stage, folder: Path, trained: Path) -> None:
    torch.manual_seed(0)
    network = Network()
    weights = dict(network.named_parameters())
    hidden = {name for name in weights if name.startswith(("recall.weight", "gather.weight"))}
    optimizers = [
        torch.optim.Muon([weights[name] for name in sorted(hidden)], 2e-3, 0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([weight for name, weight in weights.items() if name not in hidden], 2e-3),
    ]
    fit(folder / "spotter.checkpoint", weights, optimizers, partial(losses, network, stage), STEPS)
    inputs = {"seen": torch.zeros(1, CONTEXT, FEATURES), "state": torch.zeros(2, LAYERS, 1, WIDTH)}
    export(network, inputs, ["stages", "lengths", "onset", "next_state"], trained / "spotter.onnx")
