"""A second listen, for when any name may be said.

A free transcript shows where the names are. Each place is then searched again with the list of first names, and its
texts are weighed by sound.
"""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from host.audio.recognition import RATE, Samples
from host.audio.recognition.name_search import Lane, Search, tree_of
from host.audio.recognition.network import END, Decoding, Network, Tokens
from host.language.answers.new_names import ME, read_introduction
from host.language.english.phonetics import broad, sound
from host.language.english.tokens import texts
from host.language.grammar.tables import word_class
from host.language.names.first_names import first_names
from host.language.names.letters import chances_by_letters
from host.language.names.phrases import any_of, lead_in, name_spans, promises_a_name
from host.language.names.weighing import chances_by_sound, expected_names, joined_names
from host.language.parser import parse
from host.language.readings import Answer, Command, Expectation, Nothing, Reading, Unclear, Unsure
from host.rules.meanings import NewNames

STRENGTH = 0.5  # Of the training, which bends the model toward the games' short words.
ONE_NAME = 1.5  # Seconds of audio, with its margins. Anything shorter that means nothing else is taken for a name.
ONE_WORD = 1.0
FRAME = "i'm"
FEWEST_TOKENS, MOST_TOKENS = 2.2, 9  # A second. Left alone, Moonshine often stops after the first name of a list.
FOR_A_COMMA = 1.5
# Moonshine marks a name down for each token, and for being rare, but the list knows better how rare it is.
FOR_EACH_TOKEN, FOR_RARITY, RAREST = 1.0, 0.5, -22.0
MOST_TEXTS, MOST_WORDS, MOST_IN_A_LIST = 40, 3, 15
# How far the best listed name may be behind the best text of all, before the words are taken for talk.
NO_NAME, NO_NAME_UNASKED = 14.0, 6.0
SECONDS_A_LETTER = 0.7  # At most.
FOR_EACH_LETTER = 1.5
NO_LETTERS, NO_LETTERS_EXPECTED = 1.3, 1.5  # The same, for each letter, behind the transcript.


class _Place(NamedTuple):
    """What was said where one name goes."""

    chances: dict[str, float]  # The likeliest first.
    heard: str
    behind: float  # The best listed name, from the best text of all.

    @property
    def name(self) -> str:
        return next(iter(self.chances))


class NameHearing:
    def __init__(self, network: Network, encode: Callable[[str], Tokens], decode: Callable[[Tokens], str]) -> None:
        self._network, self._encode, self._decode = network, encode, decode
        self._marks = {mark: encode(f"a{mark}")[-1] for mark in ".,!?"}

    def prepare(self) -> None:
        chances_by_sound({"": 0.0})
        _ = self._names, self._letters

    def reread(self, audio: Samples, expectation: Expectation, usual: Reading) -> Reading:
        """`usual` is what the fully trained model made of it, which is better at "yes" and "that's everyone"."""
        asked, seconds = expectation.question == "player_name", len(audio) / RATE
        settled = isinstance(usual, Answer | Command) and not _names_in(usual)
        if expectation.wake_word or (settled and not asked and seconds < ONE_NAME):
            return usual
        decoding = self._network.listen_to(audio, STRENGTH)
        text, score = self._transcript(decoding, seconds)
        own = parse(text, expectation)
        names, promised = _names_in(own), promises_a_name(text)
        if (
            settled
            and not promised
            and not (names and (len(names.names) > 1 or names.spelled or _is_listed(names.names[0])))
        ):
            return usual
        other = isinstance(own, Answer | Command) and not names
        if other and not promised and (seconds > ONE_NAME or not _names_in(usual)):
            return own
        # A short sound may also be the first letter of a spelling, and only after a name is more waited for.
        limit = np.inf if asked and seconds < ONE_WORD else NO_NAME if asked or promised else NO_NAME_UNASKED
        expected = expectation.may_be_spelled and seconds > ONE_NAME
        found = self._spelled(audio, text, score, names, expected=expected) or self._said(
            decoding, text, seconds, limit
        )
        if found:
            return Answer(found)
        if settled or other:
            return usual if settled else own
        return Unsure(names) if names and asked else Unclear("name") if asked and seconds < ONE_NAME else Nothing()

    def _transcript(self, decoding: Decoding, seconds: float) -> tuple[str, float]:
        shortest, longest = max(int(FEWEST_TOKENS * (seconds - 1)), 1), int(MOST_TOKENS * seconds) + 4
        lifts = {self._marks[","]: FOR_A_COMMA * (seconds > ONE_NAME)}
        found = Search((Lane(3, 1.0),), (END,), longest, shortest, lifts).texts(decoding)
        best = max(found, key=found.__getitem__)
        return self._decode(best).strip(), found[best] - sum(lifts.get(token, 0) for token in best)

    def _said(self, decoding: Decoding, text: str, seconds: float, limit: float) -> NewNames | None:
        spans = name_spans(text)
        framed = len(spans) == 1 and _names_in(read_introduction(text, typed=False)) is not None
        bare = lead_in("own").match(text) or not (framed or lead_in("certain", "objections", "speaker").match(text))
        run_together = [text[start:end] for start, end in spans if " " in text[start:end]]
        if not all(map(_is_listed, run_together)) and seconds > ONE_NAME and _may_be_a_list(text, spans):
            text, places = self._one_by_one(decoding, text[: spans[0][0]], text[spans[0][0] :])
        elif any(len(words.split()) > MOST_WORDS for words in run_together):
            return None
        elif seconds < ONE_NAME and bare:
            text, places = self._alone(decoding, limit)
        else:
            text, places = self._in_place(decoding, text, spans, limit)
        names = _names_in(read_introduction(text, typed=False))
        if not names or not (places or names.names == (ME,)):
            return None
        by_name = {place.name: place for place in places}
        known = [by_name.get(name, _Place({name: 0.0}, name, 0.0)) for name in names.names]
        chances, heard = tuple(place.chances for place in known), tuple(place.heard for place in known)
        return replace(names, doubtful=False, chances=chances, heard=heard)

    def _alone(self, decoding: Decoding, limit: float) -> tuple[str, list[_Place]]:
        """A transcript easily runs "I'm" into the name, so both ways of saying it are searched."""
        plain, framed = (self._texts_at(decoding, before, "", wide=True) for before in ("", FRAME))
        found = {text: score for text, score in plain.items() if not lead_in("own").match(text)}
        found |= {text: float(np.logaddexp(score, found.get(text, -np.inf))) for text, score in framed.items()}
        if not (place := self._weighed(found)) or place.behind >= limit:
            return "", []
        own = framed.get(place.heard, -np.inf) > plain.get(place.heard, -np.inf)
        return f"{FRAME} {place.name}" if own else place.name, [place]

    def _in_place(
        self, decoding: Decoding, text: str, spans: list[tuple[int, int]], limit: float
    ) -> tuple[str, list[_Place]]:
        """The text with the likeliest name in each span."""
        mended, places = text, list[_Place]()
        for start, end in reversed(spans):
            place = self._weighed(self._texts_at(decoding, text[:start], text[end:], wide=len(spans) == 1))
            if place and place.behind < limit:
                mended = mended[:start] + place.name + mended[end:]
                places.append(place)
        return mended, places

    def _one_by_one(self, decoding: Decoding, before: str, rest: str) -> tuple[str, list[_Place]]:
        """Where the transcript runs names together, it is written again with a comma after each."""
        written, places, left = before, list[_Place](), _length_of(rest)
        while left > 1 and len(places) < MOST_IN_A_LIST:
            if places and self._goes_on_with(decoding, written, "and"):
                written += "and "
            found = self._texts_at(decoding, written, "", wide=False)
            if not (place := self._weighed(found)):
                break
            if place.heard.lower() == ME:
                place = _Place({ME: 1.0}, ME, 0.0)
            said = place.name if place.name in found else place.heard
            written, left = f"{written}{said}, ", left - _length_of(said)
            places.append(place)
        plain = sum(place.chances[place.name] > 1 / 2 and place.behind < NO_NAME_UNASKED for place in places)
        return (before + ", ".join(place.name for place in places), places) if 2 * plain > len(places) else ("", [])

    def _weighed(self, found: dict[str, float]) -> _Place | None:
        if not found:
            return None
        best = {text: self._encode(text) for text in sorted(found, key=found.__getitem__)[-MOST_TEXTS:]}
        unheard = self._network.likelihoods_unheard(list(best.values()))
        lifted = {
            text: found[text] + FOR_EACH_TOKEN * len(tokens) - FOR_RARITY * max(likelihood, RAREST)
            for (text, tokens), likelihood in zip(best.items(), unheard, strict=True)
        }
        chances = {name: chance for name, chance in chances_by_sound(lifted).items() if _reads_as_itself(name)}
        heard = max(found, key=found.__getitem__)
        listed = max((score for text, score in found.items() if _is_listed(text)), default=-np.inf)
        return _Place(chances, heard, found[heard] - listed) if chances else None

    def _goes_on_with(self, decoding: Decoding, before: str, word: str) -> bool:
        tokens = self._encode(before.strip())
        following = decoding.afresh().next_tokens([tokens[:length] for length in range(len(tokens) + 1)])[-1]
        return bool(following[self._encode(word)[0]] > math.log(1 / 4))

    def _texts_at(self, decoding: Decoding, before: str, after: str, *, wide: bool) -> dict[str, float]:
        stops = tuple({END, *self._marks.values(), *self._encode("and"), *self._encode(f"a{after}")[1:2]})
        lanes = (Lane(6 if wide else 3, 4.0), Lane(20 if wide else 9, 12.0, self._names))
        found: dict[str, float] = {}
        for tokens, score in Search(lanes, stops, 7).texts(decoding, self._encode(before.strip())).items():
            text = self._decode(tokens).strip()
            if re.fullmatch(r"[A-Za-z][A-Za-z' -]{1,30}", text) and (wide or text.count(" ") < 2):
                found[text] = max(found.get(text, -np.inf), score)
        return found

    def _spelled(
        self, audio: Samples, text: str, score: float, names: NewNames | None, *, expected: bool
    ) -> NewNames | None:
        """Letters are often written as words, "am I an age" for M I N H, so they get a search of their own."""
        seconds = len(audio) / RATE
        written = names if names and names.spelled else None
        letters_from = len(text) - len(lead_in("objections", "spelling").sub("", text))
        if written and re.search(rf"\w{{4}}|\b(?:{any_of('examples')})\b", text[letters_from:]):
            # A search of bare letters cannot follow "double L", "S as in Sam" or the name said first.
            found = {written.names[0].lower(): 0.0}
        elif seconds < ONE_WORD or (
            not (written or expected) and any(len(word) > 3 and _is_listed(word) for word in texts(text))
        ):
            return None
        else:
            before = self._encode(text[:letters_from].strip())
            search = Search(self._letters, (END, self._marks["."]), 14, max(int(seconds / SECONDS_A_LETTER), 3))
            letters = search.texts(self._network.listen_to(audio, 1), before)  # The training suits letters.
            found = {self._decode(tokens).replace(" ", ""): each for tokens, each in letters.items()}
            if written:  # The transcript is a second opinion.
                own = written.names[0].lower()
                found[own] = max(found.get(own, -np.inf), score)
            best = max(found, key=found.__getitem__, default="")
            allowed = (NO_LETTERS_EXPECTED if expected else NO_LETTERS) * (len(best) + 3 * (seconds > ONE_NAME))
            if not best or (not written and found[best] < score - allowed):
                return written
        chances, words = chances_by_letters(_lifted(found)), re.findall(r"\w+", text)
        name = next(iter(chances))
        if not (
            written or expected or len("".join(words)) <= 3 * len(words) or (_is_listed(name) and chances[name] > 1 / 2)
        ):
            return None
        objects = lead_in("objections").match(text)
        return NewNames((name,), True, "fix" if objects else "", chances=(chances,))

    @cached_property
    def _names(self) -> dict[Tokens, np.ndarray]:
        words = {word: self._encode(word) for word in {word for name in expected_names() for word in name.split()}}
        spelled = (sum(map(words.__getitem__, name.split()), ()) for name in expected_names())
        said = (way.replace("-", "").title() for name in first_names().values() for way in name.respellings)
        return tree_of([*spelled, *map(self._encode, (*said, *joined_names()))])

    @cached_property
    def _letters(self) -> tuple[Lane, Lane]:
        tokens = {letter: self._encode(letter)[0] for letter in ascii_lowercase}
        listed = tree_of(tuple(map(tokens.__getitem__, name)) for name in first_names())
        return Lane(4, 3.0, anywhere=np.array([*tokens.values()])), Lane(10, 10.0, listed)


def _lifted(spellings: dict[str, float]) -> dict[str, float]:
    """Or the last letters would often be dropped."""
    return {letters: score + FOR_EACH_LETTER * len(letters) for letters, score in spellings.items()}


def _may_be_a_list(text: str, spans: list[tuple[int, int]]) -> bool:
    words = [word for start, end in spans for word in texts(text[start:end])]
    return len(words) > 2 and 2 * sum(word in word_class("not_names") for word in words) < len(words)


def _length_of(text: str) -> int:
    """In consonants, which a transcript has about right even where its words are wrong."""
    return len(broad(sound(tuple(word for word in texts(text) if word not in word_class("joining")))).replace(".", ""))


def _names_in(reading: Reading) -> NewNames | None:
    return reading.meaning if isinstance(reading, Answer | Unsure) and isinstance(reading.meaning, NewNames) else None


def _is_listed(text: str) -> bool:
    return text in expected_names() or text in joined_names() or text.lower() in first_names()


def _reads_as_itself(name: str) -> bool:
    """Not so "The Law" or "No One"."""
    return _is_listed(name) or _names_in(read_introduction(name, typed=False)) == NewNames((name,))
