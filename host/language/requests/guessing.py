"""Requests in any other words, which two networks weigh against table talk."""

from collections import defaultdict
from enum import Enum, auto
from functools import cache, lru_cache

from host.language.english.segments import Sentence
from host.language.requests.examples import CHATTER, Example, chatter, is_of_another_game, requests
from host.language.requests.known import Request, request_words
from host.language.requests.terms import NEWCOMER, OWNER, PLAYER, SPOKEN, example_terms, terms_of

# docs/requests.md tells how these were set. A keyboard gets no table talk, and a microphone gets little else.
SURE_TYPED, SURE_SPOKEN = 0.5, 0.7
SURE_OVER_AN_ANSWER = 0.92
WORTH_WEIGHING = 0.25
FEWEST_TYPED, FEWEST_SPOKEN = 2, 3  # Words. A recognizer makes a word or two of any noise.
MOST_STRANGE = 2  # Spoken words that no request has. More are a sign of talk, or of a transcript that is mostly wrong.
BY_SOUND_TYPED, BY_SOUND_SPOKEN = 0.2, 0.4  # The share that the sound of a line has, beside its meaning.
WORTH_READING_ON = 0.1  # For speech, by its sound. A recognizer asks about many lines for each sound.
OTHER_GAME = 0.1  # How much less likely a question is, if it is about a game that is not being played.
NO_VALUE = 2  # A command's plain form is the safer guess: leaving the table need not mean feeling sick.


class Use(Enum):
    """What a guess is for, which decides how sure it must be."""

    ALONE = auto()
    OVER_AN_ANSWER = auto()
    WEIGHED = auto()  # By a recognizer, which adds up the chances of all its texts.


def guess_request(sentence: Sentence, game: str | None, use: Use) -> Request | None:
    terms = terms_of(sentence.masked({"player": PLAYER, "owner": OWNER}))
    if len(terms) < (FEWEST_TYPED if sentence.typed else FEWEST_SPOKEN) or terms in _known_talk():
        return None
    if not sentence.typed and sum(map(_is_strange, terms)) > MOST_STRANGE:
        return None
    if sentence.typed and (example := _with_a_newcomer().get(tuple(NEWCOMER if _is_strange(t) else t for t in terms))):
        return Request(example.key, example.mine, guessed=True)
    request = _likeliest(terms, game, sentence.typed)
    alone = SURE_TYPED if sentence.typed else SURE_SPOKEN
    bar = {Use.ALONE: alone, Use.OVER_AN_ANSWER: SURE_OVER_AN_ANSWER, Use.WEIGHED: WORTH_WEIGHING}[use]
    return request if request and request.chance > bar else None


def get_ready() -> None:
    """Loading takes a second, which the first request should not wait for."""
    _known_talk()
    _likeliest((PLAYER,), None, typed=True)


@cache
def _known_talk() -> frozenset[tuple[str, ...]]:
    """The examples of talk, also without their last words. The network can get even those wrong."""
    lines = (example_terms(example.text) for example in chatter())
    return frozenset(line[: len(line) - cut] for line in lines for cut in range(3) if not cut or len(line) - cut > 3)


@cache
def _with_a_newcomer() -> dict[tuple[str, ...], Example]:
    """These stay guesses, since a strange word need not be a name."""
    return {terms: example for example in requests() if NEWCOMER in (terms := example_terms(example.text))}


def _is_strange(term: str) -> bool:
    return term.isalpha() and term not in request_words()


@lru_cache(maxsize=1024)
def _likeliest(terms: tuple[str, ...], game: str | None, typed: bool) -> Request | None:
    """The command comes first, by both networks, and then its value."""
    # With numpy, these would double the time to start.
    from host.language.requests.by_sound import sound_network
    from host.language.requests.network import network

    by_sound, share = sound_network().chances(terms), BY_SOUND_TYPED if typed else BY_SOUND_SPOKEN
    if not typed and 1 - by_sound[CHATTER] < WORTH_READING_ON:
        return None
    chances = dict(zip(network().labels, network().chances(terms if typed else (SPOKEN, *terms)), strict=True))
    by_meaning = defaultdict[str, float](float)
    for (key, _), chance in chances.items():
        by_meaning[key.partition(" ")[0]] += chance
    names = {name: chance ** (1 - share) * by_sound[name] ** share for name, chance in by_meaning.items()}
    name = max(names.keys() - {CHATTER}, key=names.__getitem__)

    def weight(label: tuple[str, bool]) -> float:
        key = label[0]
        return chances[label] * (NO_VALUE if key == name else OTHER_GAME if is_of_another_game(key, game) else 1)

    key, mine = max((label for label in chances if label[0].partition(" ")[0] == name), key=weight)
    return Request(key, mine, guessed=True, chance=names[name] / sum(names.values()))
