"""The network that says which request a line resembles. `python -m script.request_model` trains it.

It is a sentence model, trained further on the examples. It runs on numpy alone, and comes with
the package, so that typed play needs no download.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from host.language.requests.terms import pieces_of

WEIGHTS = Path(__file__).with_name("network.npz")
HEADS = 12

Floats: TypeAlias = NDArray[np.float32]


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            stored = dict(file)
        self.labels: list[tuple[str, bool]] = list(zip(stored["keys"].tolist(), stored["mine"].tolist(), strict=True))
        self.learned_from = str(stored["learned_from"])
        self._layers = int(stored["layers"])
        self._rows = {piece: row for row, piece in enumerate(str(stored["pieces"]).split())}
        self._weights = unpacked(stored)

    def chances(self, terms: Sequence[str]) -> list[float]:
        """One for each of `labels`."""
        rows = [self._rows[piece] for piece in pieces_of(terms, self._rows)]
        line = self._normal("start", self._weights["words.weight"][rows] + self._weights["places.weight"][: len(rows)])
        for number in range(self._layers):
            layer = f"layers.{number}"
            query, key, value = (
                self._linear(f"{layer}.look", line).reshape(len(rows), 3, HEADS, -1).transpose(1, 2, 0, 3)
            )
            seen = softmax(query @ key.transpose(0, 2, 1) / query.shape[-1] ** 0.5) @ value
            merged = self._linear(f"{layer}.merge", seen.transpose(1, 0, 2).reshape(line.shape))
            line = self._normal(f"{layer}.after_merge", line + merged)
            wide = self._linear(f"{layer}.widen", line)
            wide = wide * (1 + np.tanh(0.7978846 * wide * (1 + 0.044715 * wide * wide))) / 2  # GELU.
            line = self._normal(f"{layer}.after_narrow", line + self._linear(f"{layer}.narrow", wide))
        chances: list[float] = softmax(self._linear("judge", line.mean(axis=0))).tolist()
        return chances

    def _linear(self, name: str, values: Floats) -> Floats:
        return (self._weights[f"{name}.weight"] @ values.T).T + self._weights[f"{name}.bias"]

    def _normal(self, name: str, values: Floats) -> Floats:
        scaled = (values - values.mean(axis=-1, keepdims=True)) / np.sqrt(values.var(axis=-1, keepdims=True) + 1e-5)
        normal: Floats = scaled * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
        return normal


def unpacked(stored: Mapping[str, np.ndarray]) -> dict[str, Floats]:
    """The large matrices are stored as bytes, with a scale for each row."""
    return {
        name: np.multiply(value, stored.get(f"{name}.scale", 1), dtype=np.float32)
        for name, value in stored.items()
        if name.endswith(("weight", "bias"))
    }


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


@cache
def network() -> Network:
    return Network(WEIGHTS)
