"""How usual a run of tokens is among the examples in grammars/, by a model of three tokens in a row.

Moonshine learned its English from other talk, and would as soon write "what's my pound" as "what's my count".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from host.audio.recognition.network import END, START, Tokens
from host.audio.recognition.spectra import Floats

CONTEXT, DISCOUNT = 2, 0.8
WEIGHT, RAREST = 0.3, -9.0  # Of a token's log probability, and the least that it is taken to be.
ORDINARY = -3.5  # A token as likely as this is neither lifted nor lowered.
UNKNOWN = WEIGHT * (RAREST - ORDINARY)


class Runs:
    """What follows each few tokens in the texts, with Kneser-Ney smoothing. `name` stands for any name in them."""

    def __init__(self, texts: Iterable[Tokens], name: int) -> None:
        whole = [(*(START,) * CONTEXT, *text, END) for text in texts]
        self.name, self.tokens = name, np.unique(np.concatenate(whole))
        self.places = {token: at for at, token in enumerate(self.tokens.tolist())}
        self._followers: dict[Tokens, dict[int, int]] = defaultdict(dict)
        runs = Counter(text[at - CONTEXT : at + 1] for text in whole for at in range(CONTEXT, len(text)))
        for _ in range(CONTEXT + 1):
            for run, count in runs.items():
                self._followers[run[:-1]][self.places[run[-1]]] = count
            runs = Counter(run[1:] for run in runs)  # A shorter run counts by how many longer ones end in it.
        self._lifts = lru_cache(maxsize=512)(self._lifts_after)

    def lifts(self, prefix: Tokens) -> Floats:
        """For each of `tokens`, in nats."""
        return self._lifts(((START,) * CONTEXT + prefix)[-CONTEXT:])

    def _lifts_after(self, context: Tokens) -> Floats:
        chances = np.full(len(self.tokens), 1 / len(self.tokens), np.float32)
        for start in range(CONTEXT, -1, -1):
            if seen := self._followers.get(context[start:]):
                counts = np.array([*seen.values()])
                chances *= DISCOUNT * len(counts) / counts.sum()
                chances[[*seen]] += (counts - DISCOUNT) / counts.sum()
        return np.asarray(WEIGHT * (np.maximum(np.log(chances), RAREST) - ORDINARY), np.float32)


class AnyWording:
    """Expects nothing, as suits a lone word."""

    def total(self, text: Tokens) -> float:
        """Of a whole text, in nats."""
        return 0.0

    def promise(self, prefix: Tokens) -> float:
        """The same so far, where a name that is begun counts as said."""
        return 0.0

    def lifted(self, prefix: Tokens, following: Floats) -> Floats:
        """The log probabilities of what follows, in the order that the wording gives them."""
        return following


class Wording(AnyWording):
    """At one table. A player's name counts as one usual token, however it is spelled."""

    def __init__(self, runs: Runs, names: Iterable[Tokens]) -> None:
        self._runs, self._names = runs, set(names)
        self._begun = {name[:length] for name in self._names for length in range(1, len(name) + 1)}
        self._read = lru_cache(maxsize=512)(self._masked_and_total)

    def total(self, text: Tokens) -> float:
        return self._read((*text, END), False)[1]

    def promise(self, prefix: Tokens) -> float:
        return self._read(prefix, True)[1]

    def lifted(self, prefix: Tokens, following: Floats) -> Floats:
        lifted = following.copy()
        lifted[self._runs.tokens] += self._runs.lifts(self._read(prefix, False)[0]) - UNKNOWN
        return lifted

    def _masked_and_total(self, text: Tokens, unfinished: bool) -> tuple[Tokens, float]:
        if not text:
            return (), 0.0
        names = self._begun if unfinished else self._names
        start = next((at for at in range(len(text)) if text[at:] in names), None)
        (before, total), token = self._read(text[: -1 if start is None else start], False), text[-1]
        token = token if start is None else self._runs.name
        place = self._runs.places.get(token)
        return (*before, token), total + (UNKNOWN if place is None else float(self._runs.lifts(before)[place]))
