"""The tries at hearing one person's name. They are weighed together, and what was turned down is left out."""

import math
from collections.abc import Mapping

from host.language.english.tokens import texts
from host.language.grammar.tables import word_class
from host.language.names.checking import clash, read_name, sound_of
from host.language.readings import Name
from host.rules.meanings import NewNames

# Added to a name's chance in each try, since any one try may miss it. The earlier ones may be of another name.
UNHEARD_EARLIER, UNHEARD_NOW = 0.02, 0.002
WRONGLY_REFUSED = 0.001  # Only plain letters can bring back a name that was turned down.
MOST_HEARD = 3


class Tries:
    def __init__(self) -> None:
        self.name: Name | None = None  # The likeliest, unless it has been turned down.
        self.chance = 0.0
        self.failures = 0
        self._earlier: list[Mapping[str, float]] = []
        self._wrong: set[str] = set()
        self._heard: list[str] = []

    def add(self, names: NewNames, place: int = 0) -> "Tries":
        """Raises HostError for what cannot be a name."""
        given = read_name(names.names[place])
        self.name, self.chance = given, float(not names.doubtful)
        if names.chances:
            weigh = self._by_letters if names.spelled else self._by_sound
            self._choose(weigh(names.chances[place]), names.chances[place])
            self.chance *= not names.doubtful
            self._heard += names.heard[place : place + 1]
        elif not names.spelled:  # Typed, or from a recognizer that gives one text.
            self._heard.clear()
        return self

    def chance_of(self, spelling: str) -> float:
        return max((chances.get(spelling, 0) for chances in self._earlier), default=0)

    def confirm(self) -> None:
        self.chance = 1.0

    def turn_down(self) -> None:
        if self.name:
            self._wrong.add(sound_of(self.name))
            self._heard += [] if self._earlier else [self.name.spelling]
        self.name, self.failures = None, self.failures + 1

    def start_afresh(self) -> None:
        self.name, self._earlier, self._heard = None, [], []

    def among(self, others: list[Name]) -> Name:
        """With what the recognizer wrote for it, which it will write again, unless that could mean something else."""
        assert self.name is not None
        written = (text.lower() for text in reversed(self._heard) if _means_nothing_else(text, others))
        heard = (text for text in written if text != self.name.spelling.lower())
        return Name(self.name.spelling, self.name.spoken, tuple(dict.fromkeys(heard))[:MOST_HEARD])

    def _choose(self, weights: Mapping[str, float], chances: Mapping[str, float]) -> None:
        best = max(weights, key=weights.__getitem__, default=None)
        # A name that is best only because a likelier one was turned down is still in doubt.
        self.name, self.chance = (Name(best), chances.get(best, 0)) if best else (self.name, 0)
        self._earlier.append(chances)

    def _by_sound(self, chances: Mapping[str, float]) -> dict[str, float]:
        names = dict.fromkeys(name for each in (chances, *self._earlier) for name in each if not self._is_refused(name))
        return {name: (chances.get(name, 0) + UNHEARD_NOW) * self._by_earlier_tries(name) for name in names}

    def _by_letters(self, chances: Mapping[str, float]) -> dict[str, float]:
        return {
            name: chance * self._by_earlier_tries(name) * (WRONGLY_REFUSED if self._is_refused(name) else 1)
            for name, chance in chances.items()
        }

    def _by_earlier_tries(self, spelling: str) -> float:
        return math.prod(1 + chances.get(spelling, 0) / UNHEARD_EARLIER for chances in self._earlier)

    def _is_refused(self, spelling: str) -> bool:
        return sound_of(Name(spelling)) in self._wrong


def _means_nothing_else(text: str, others: list[Name]) -> bool:
    ordinary = any(word.isdecimal() or word in word_class("not_names") for word in texts(text))
    return not (ordinary or clash(Name(text), others))
