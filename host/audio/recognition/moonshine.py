"""Moonshine's likeliest texts for an utterance, each with its reading. Priors and lifts are natural logarithms."""

import math
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii
from tokenizers import Tokenizer

from host.audio.recognition import RATE, Samples
from host.audio.recognition.guesses import Guess
from host.audio.recognition.model_files import TOKENIZER
from host.audio.recognition.network import Network, Tokens
from host.audio.recognition.new_names import NameHearing
from host.audio.recognition.search import HOPELESS, Guide, Lifts, branches_of, search
from host.audio.recognition.tone import evened
from host.audio.recognition.wording import AnyWording, Runs, Wording
from host.language.parser import parse
from host.language.readings import Answer, Command, Expectation, Nothing, Reading, Verdict
from host.language.requests.examples import ANY_NAME, as_transcribed, everything
from host.language.requests.guessing import get_ready
from host.language.vocabulary import phrases, spoken_names, takes_free_text
from host.rules.meanings import Choice

TOKENS_A_SECOND = 7
ONE_WORD = 1.25 * RATE  # With its margins.
FOR_A_SENTENCE = 0.65  # Of the training, which bends the model toward lone words and its few synthetic voices.
ASIDE = -2.0  # For what was not asked: a command, a reason to ask again, or the guess that follows a double.
UNLISTED, FOR_EACH_TOKEN, SENTENCE = -2.2, 0.5, 1.0  # A long text spreads its probability over many near copies.
HINT = 1.5  # Keeps an answer's words in the search. It is no part of the odds.
ORDINARY_WORD, RARE_SHARE = -6.0, 0.8  # A rare text is lifted this much of the way to an ordinary word's probability.
MOST_FOR_A_PHRASE = 5.0
MOST_PARSED = 12


class Listed(NamedTuple):
    reading: Reading
    prior: float


class Moonshine:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        self._network = Network(folder)
        self._vocabulary = lru_cache(maxsize=16)(self._spell_out)
        self._unheard = lru_cache(maxsize=1024)(lambda text: self._network.likelihoods_unheard([text])[0])
        examples = (self._tokens(as_transcribed(example.text)) for example in everything())
        self._runs = Runs(examples, *self._tokens(ANY_NAME))
        self._new_names = NameHearing(self._network, self._tokens, self._tokenizer.decode)

    def prepare(self, expectation: Expectation) -> None:
        self._vocabulary(expectation)
        get_ready()
        if takes_free_text(expectation):
            self._new_names.prepare()

    def read(self, audio: Samples, expectation: Expectation) -> list[Guess]:
        guide, listed, names = self._vocabulary(expectation)
        if len(audio) < ONE_WORD:
            decoding, guide = self._network.listen_to(audio, 1), guide._replace(wording=AnyWording())
        else:
            decoding = self._network.listen_to(evened(audio), FOR_A_SENTENCE)
        texts = search(decoding, guide, 4 + TOKENS_A_SECOND * len(audio) // RATE)
        usual = {tokens: names.total(tokens) + guide.wording.total(tokens) for tokens in texts}
        lifted = {tokens: likelihood + usual[tokens] for tokens, likelihood in texts.items()}
        floor = max(score for tokens, score in lifted.items() if tokens) - HOPELESS
        guesses = []
        for rank, tokens in enumerate(sorted(lifted, key=lifted.__getitem__, reverse=True)):
            if lifted[tokens] < floor or (rank >= MOST_PARSED and tokens not in listed):
                continue
            text = self._tokenizer.decode(tokens) if tokens else ""
            unlisted = min(UNLISTED + FOR_EACH_TOKEN * len(tokens), SENTENCE)
            reading, prior = listed.get(tokens) or (parse(text, expectation, weighed=True), unlisted)
            prior = 0 if reading == Nothing() else prior + ASIDE * is_aside(reading)
            chance = reading.chance if isinstance(reading, Command) else 1
            for meant, share, own in ((reading, chance, prior), (Nothing(), 1 - chance, 0)):
                if share > 0:
                    likelihood = texts[tokens] + math.log(share)
                    guesses.append(Guess(meant, text, likelihood, own + names.total(tokens), usual[tokens]))
        return sorted(guesses, key=lambda guess: -guess.weight)

    def read_names(self, audio: Samples, expectation: Expectation, usual: Reading) -> Reading:
        return self._new_names.reread(audio, expectation, usual)

    def _spell_out(self, expectation: Expectation) -> tuple[Guide, dict[Tokens, Listed], Lifts]:
        """As the model was taught to write: in lower case, but for names, which any sentence may hold."""
        players = (*expectation.players, *expectation.absent)
        forms = (*spoken_names(expectation), *(form for name in players for form in (name.spelling, *name.heard)))
        names = {form.lower(): anyascii(form).title() for form in forms}
        ranks: Counter[Reading] = Counter()
        listed: dict[Tokens, Listed] = {}
        for phrase, reading in phrases(expectation).items():
            ranks[reading] += 1
            tokens = self._tokens(names.get(phrase, phrase))
            prior = -math.log(ranks[reading])  # The nth phrase for a reading is said an nth as often as the first.
            # The model leans to the words that it was taught, and to one word: "nuclear" for "new player".
            usual = " " in phrase if isinstance(reading, Command) else ranks[reading] == 1
            if usual and phrase not in names and not expectation.quiet:
                prior += min(self._lift(tokens), MOST_FOR_A_PHRASE)
            listed.setdefault(tokens, Listed(reading, prior))
        lifts = {name: self._lift(name) for name in map(self._tokens, names.values())}
        hints = {
            self._tokens(word): HINT
            for phrase, reading in phrases(expectation).items()
            for word in phrase.split()
            if isinstance(reading, Answer) and phrase not in names
        }
        return Guide(branches_of(listed), Lifts(hints | lifts), Wording(self._runs, lifts)), listed, Lifts(lifts)

    def _lift(self, text: Tokens) -> float:
        return RARE_SHARE * max(ORDINARY_WORD - self._unheard(text), 0)

    def _tokens(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)


def is_aside(reading: Reading) -> bool:
    if isinstance(reading, Answer) and isinstance(reading.meaning, Choice):
        return bool(reading.meaning.detail)
    return not isinstance(reading, Answer | Verdict)
