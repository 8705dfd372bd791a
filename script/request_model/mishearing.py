"""What a recognizer makes of words in a room: others that sound alike, often divided in other places."""

import random
from collections.abc import Sequence
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from host.language.english.tokens import texts
from script.english import by_frequency, sounds

WORDS, RIVALS = 6000, 12
SHARPNESS, FREQUENCY = 1.7, 0.55  # How much a rival's distance counts against it, and its rank in English.
# Sounds that an echo confuses.
ALIKE = "P T K|B D G|M N NG|F TH HH|V DH|S Z SH ZH CH JH|L R W Y ER|IY IH EY|EH AE AH AY|AA AO OW AW OY|UH UW"
_CLASSES = {phone: group for group, phones in enumerate(ALIKE.split("|")) for phone in phones.split()}
_CODES = {phone: code for code, phone in enumerate(_CLASSES)}


def misheard(terms: Sequence[str], rate: float, chance: random.Random) -> tuple[str, ...]:
    """About so large a share of the words goes wrong."""
    heard, rest = list[str](), list(terms)
    while rest:
        if rest[0] not in sounds() or chance.random() > rate:
            heard.append(rest.pop(0))
            continue
        phones = tuple(sounds()[rest.pop(0)])
        if rest and rest[0] in sounds() and chance.random() < 0.3:
            phones += tuple(sounds()[rest.pop(0)])
        if len(phones) < 4 and chance.random() < 0.25:
            continue
        cut = chance.randint(2, len(phones) - 2) if len(phones) > chance.uniform(4, 9) else 0
        for part in filter(None, (phones[:cut], phones[cut:])):
            heard += texts(chance.choices(*_rivals(part))[0])
    return tuple(heard)


@cache
def _rivals(phones: tuple[str, ...]) -> tuple[list[str], list[float]]:
    """The words that these sounds may be taken for, and how likely each is."""
    distances = sum(
        cdist([own], others, scorer=Levenshtein.distance)[0].astype(float)
        for own, others in zip(_keys(phones), _vocabulary(), strict=True)
    )
    weights = np.exp(-SHARPNESS * np.maximum(distances, 1)) * (np.arange(WORDS) + 30.0) ** -FREQUENCY
    nearest = np.argsort(-weights)[:RIVALS]
    return [by_frequency()[rank] for rank in nearest], weights[nearest].tolist()


@cache
def _vocabulary() -> list[tuple[list[int], ...]]:
    return list(zip(*(_keys(sounds()[word]) for word in by_frequency()[:WORDS]), strict=True))


def _keys(phones: Sequence[str]) -> tuple[list[int], list[int]]:
    """An exact one, and one in which like sounds are the same."""
    return [_CODES[phone] for phone in phones], [_CLASSES[phone] for phone in phones]
