"""English words, their sounds and how common they are, from PocketSphinx's dictionary and language model."""

from functools import cache
from pathlib import Path

import numpy as np
import pocketsphinx
from tokenizers import CompiledTokenizer, Tokenizer

from host.audio.recognition.model_files import TOKENIZER, find_model

BABBLED = 1500  # The commonest words.


@cache
def language_model() -> pocketsphinx.NGramModel:
    return pocketsphinx.NGramModel.readfile(pocketsphinx.Config()["lm"])


@cache
def sounds() -> dict[str, list[str]]:
    entries = [line.split() for line in Path(pocketsphinx.Config()["dict"]).read_text().splitlines()]
    return {word: phones for word, *phones in entries if word.replace("'", "").isalpha()}


@cache
def by_frequency() -> list[str]:
    return sorted(filter(str.isalpha, sounds()), key=lambda word: -language_model().prob([word]))


def syllables(word: str) -> int:
    return max(sum(sound[0] in "AEIOU" for sound in sounds()[word]), 1)


def babble(words: int, random: np.random.Generator) -> list[str]:
    """A snatch of talk, drawn word by word from the language model."""
    choices, said = by_frequency()[:BABBLED], ["<s>"]
    for _ in range(words):
        weights = np.array([1.0001 ** language_model().prob([word, *said[:-3:-1]]) for word in choices])
        said.append(choices[random.choice(BABBLED, p=weights / weights.sum())])
    return said[1:]


@cache
def tokenizer() -> CompiledTokenizer:
    return Tokenizer.from_file(str(find_model() / TOKENIZER)).compile()


@cache
def proper_names() -> frozenset[str]:
    """Words that Moonshine knows only with a capital. Most are names of people or places."""
    known = tokenizer().get_vocab()
    return frozenset(
        word for word in by_frequency()[:30_000] if f"▁{word.title()}" in known and f"▁{word}" not in known and word[2:]
    )


def with_capitals(text: str) -> str:
    return " ".join(word.title() if word in proper_names() else word for word in text.split())
