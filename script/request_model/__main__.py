"""python -m script.request_model"""

import random
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from host.language.requests import by_sound, network
from host.language.requests.examples import digest, everything
from host.language.requests.terms import example_terms
from script.english import by_frequency
from script.request_model.by_sound import train_by_sound
from script.request_model.model import LAYERS, Model
from script.request_model.training import train
from script.request_model.variations import Variations

LEVELS = 13  # Steps in three standard deviations. So few compress well, and cost no accuracy.
STEPS, RUNS = 4400, 2
STRANGE_WORDS = 8000


def build_by_sound() -> None:
    torch.manual_seed(0)
    names = sorted({example.key.split()[0] for example in everything()})
    model = train_by_sound(names, Variations(everything(), by_frequency()[:STRANGE_WORDS], random.Random(0)))
    _write(by_sound.WEIGHTS, [model], names=names)


def build_by_meaning() -> None:
    examples, models = everything(), []
    labels = sorted({(example.key, example.mine) for example in examples})
    for run in range(RUNS):
        torch.manual_seed(run)
        model = Model({term for each in examples for term in example_terms(each.text)}, len(labels))
        words = [piece for piece in model.rows if piece.isalpha()]
        train(model, labels, Variations(examples, words, random.Random(run)), STEPS)
        models.append(model)
    keys, mine = zip(*labels, strict=True)
    _write(network.WEIGHTS, models, keys=keys, mine=mine, layers=LAYERS, pieces=" ".join(models[0].rows))


def _write(path: Path, models: Sequence[torch.nn.Module], **stored: Any) -> None:
    for name in models[0].state_dict():  # The mean of several runs is right more often than any of them.
        stored[name] = weights = np.mean([model.state_dict()[name].numpy() for model in models], axis=0)
        if weights.size > 100_000:
            stored[f"{name}.scale"] = scale = weights.std(axis=1, keepdims=True) * 3 / LEVELS
            stored[name] = np.round(weights / scale).clip(-127, 127).astype(np.int8)
    np.savez_compressed(path, learned_from=digest(), **stored)
    print(f"Wrote {path}")


def main() -> None:
    builders = {"sound": build_by_sound, "meaning": build_by_meaning}
    parser = ArgumentParser(description="Train the networks that understand requests, on the examples in grammars/.")
    parser.add_argument("--only", choices=builders, help="train one of the two")
    only = parser.parse_args().only
    for name in [only] if only else builders:
        builders[name]()


if __name__ == "__main__":
    main()
