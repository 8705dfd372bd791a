"""The questions in grammars/, compiled. No game is named here: a question's `kind` says how its answers are put
together, and the rest is data. A game sees its own questions, then the common ones, then the evening's.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import StrEnum, auto
from functools import cache, cached_property, lru_cache

from host.errors import HostError
from host.language.english.tokens import texts
from host.language.grammar.patterns import Patterns
from host.language.grammar.roles import Role, Tag
from host.language.grammar.tables import Toml, game_tables, table_in
from host.language.readings import Expectation
from host.rules.cards import JOKER, PACK, SUITS
from host.rules.meanings import Bet, Choice, Group, Meaning, Shares


class AnswerKind(StrEnum):
    CHOICE = auto()
    OFFER = auto()
    GAME = auto()
    CARD = auto()
    OFFERED_CARD = auto()
    PLAYER = auto()
    PLAYERS = auto()
    GIVE = auto()
    BET = auto()
    REPORT = auto()
    CHANNELS = auto()
    NAMES = auto()


_OF_CARDS = (AnswerKind.CARD, AnswerKind.OFFERED_CARD)
_OF_PLAYERS = (AnswerKind.OFFERED_CARD, AnswerKind.PLAYER, AnswerKind.PLAYERS, AnswerKind.GIVE, AnswerKind.CHANNELS)
_NOBODY: dict[AnswerKind, Meaning] = {
    AnswerKind.GIVE: Shares(),
    AnswerKind.PLAYERS: Group(),
}  # Their one listed answer.


@dataclass(frozen=True, eq=False)
class QuestionGrammar:
    kind: AnswerKind
    patterns: Patterns[Tag]
    meanings: frozenset[Meaning]
    optional: frozenset[Meaning]  # Those that are not always offered. "Not red" never means one of them.
    spoken: tuple[str, ...]  # The phrases worth scoring against sound.
    about_a_player: tuple[str, ...]  # More of them, with {} for each player's name.
    keys: Mapping[str, frozenset[Meaning]]  # Typed shortcuts.
    accept: Choice | None  # For an offer: the meaning that takes it up with no guess.
    usual_sips: int  # For a bet that names no amount.
    absent: bool  # Whether those who are not playing can be the answer.
    giver: str = ""
    sips: int = 0

    @property
    def picks_players(self) -> bool:
        return self.kind in _OF_PLAYERS

    @property
    def has_facets(self) -> bool:
        """Whether an answer takes several words, each of which narrows it."""
        return self.kind in (*_OF_CARDS, AnswerKind.BET)

    @cached_property
    def answer_words(self) -> frozenset[str]:
        return frozenset(word for phrase in self.spoken for word in texts(phrase))


def grammar_for(expectation: Expectation) -> QuestionGrammar:
    words = frozenset(option.word for option in expectation.options if isinstance(option, Choice))
    return question_named(expectation.question, expectation.game, words)


def report_grammar(expectation: Expectation) -> QuestionGrammar | None:
    return question_named("report", expectation.game) if expectation.reports else None


@lru_cache(maxsize=1024)
def question_named(name: str, game: str | None = None, offered: frozenset[str] = frozenset()) -> QuestionGrammar:
    """An answer that is `only_if_offered` is left out unless it is among those words."""
    base, *arguments = name.split(":")
    table = _table_named(base, game)
    kind = table.get("kind")
    if kind == AnswerKind.OFFER:
        if len(arguments) != 1 or "kind" in _table_named(arguments[0], game):
            raise HostError(f"Write the question {name!r} as {base}:QUESTION, such as {table['example']}.")
        return _compile(base, game, guess=arguments[0])
    if kind == AnswerKind.GIVE:
        sips = arguments[-1] if len(arguments) == 2 and arguments[0].strip() else ""
        if not (sips.isdecimal() and len(sips) < 100 and int(sips) > 0):
            raise HostError(f"Write the question {name!r} as {base}:GIVER:SIPS, such as {base}:Tom:4.")
        return replace(_compile(base, game), giver=arguments[0], sips=int(sips))
    if arguments:
        raise HostError(f"The question {base!r} takes nothing after a colon.")
    return _compile(base, game, frozenset(_optional(table)) & offered)


@cache
def question_tables(game: str | None = None) -> dict[str, Toml]:
    """With no game named, the first game that has a question stands in."""
    evening = [table_in("party/questions"), table_in("common/questions")]
    files = [*evening, game_tables()[game]] if game else [*reversed(game_tables().values()), *evening]
    return {name: _extended(table, file) for file in files for name, table in file.get("questions", {}).items()}


@cache
def verdict_question() -> QuestionGrammar:
    return _question(_extended({"extends": "verdict"}, {}))


@cache
def common_patterns() -> Patterns[Tag]:
    return Patterns(_role_entries(table_in("common/talk")))


def _table_named(name: str, game: str | None) -> Toml:
    if name not in question_tables(game):
        nearest = get_close_matches(name.lower(), question_tables(game), n=1, cutoff=0)[0]
        raise HostError(f"There is no question called {name!r}. The nearest is {nearest!r}.")
    return question_tables(game)[name]


def _extended(table: Toml, file: Toml) -> Toml:
    if "extends" not in table:
        return table
    shared = table_in("common/questions")["shared"] | file.get("shared", {})
    return _merged(_extended(shared[table["extends"]], file), table)


def _merged(base: Toml, extra: Toml) -> Toml:
    merged = {**base, **extra}
    for key in base.keys() & extra.keys():
        if isinstance(base[key], dict):
            merged[key] = _merged(base[key], extra[key])
        elif isinstance(base[key], list):
            # What a table lists again takes its new place, since the order says what is likeliest.
            merged[key] = [each for each in base[key] if each not in extra[key]] + extra[key]
    return merged


def _optional(table: Toml) -> list[str]:
    return [key for key, answer in table.get("answers", {}).items() if answer.get("only_if_offered")]


def _narrowed(table: Toml, offered: frozenset[str]) -> Toml:
    left_out = set(_optional(table)) - offered
    return table | {"answers": {key: answer for key, answer in table.get("answers", {}).items() if key not in left_out}}


@cache
def _compile(name: str, game: str | None, offered: frozenset[str] = frozenset(), guess: str = "") -> QuestionGrammar:
    table = _narrowed(question_tables(game)[name], offered)
    if guess:
        table = _with_guesses(table, _narrowed(question_tables(game)[guess], offered))
    elif table.get("kind") == AnswerKind.GAME:
        table = _merged(table, {"answers": {key: file["game"] for key, file in game_tables().items()}})
    elif table.get("kind") in _OF_CARDS:
        table = _merged(_merged(table_in("common/cards"), {"answers": _card_answers()}), table)
    elif table.get("kind") == AnswerKind.BET:
        table = table | {"answers": _bet_answers(table)}
    return _question(table)


def _bet_answers(table: Toml) -> Toml:
    """Like a card, a bet is where an amount and a name overlap."""
    bets = [Bet(on, int(sips)) for on in table["answers"] for sips in table["amounts"]]
    answers = {on: words | {"means": [bet for bet in bets if bet.on == on]} for on, words in table["answers"].items()}
    for sips, words in table["amounts"].items():
        answers[sips] = words | {"means": [bet for bet in bets if bet.sips == int(sips)]}
    for bet in bets:
        amount, name = (answers[key]["say"][0] for key in (str(bet.sips), bet.on))
        answers[f"{bet.sips} {bet.on}"] = {"means": [bet], "scored": [table["in_full"].format(amount, name)]}
    return answers


def _with_guesses(offer: Toml, guess: Toml) -> Toml:
    """A guess takes up the offer, so taking it up leaves every guess open."""
    accept, answers = offer["accept"], {}
    for key, answer in guess["answers"].items():
        means = [Choice(accept, word) for word in answer.get("means", [key])]
        scored = [f"{lead} {phrase}" for lead in offer["before_guess"] for phrase in answer.get("say", [])[:1]]
        answers[f"{accept} {key}"] = answer | {"means": means, "scored": scored}
    means = [Choice(accept), *(meaning for answer in answers.values() for meaning in answer["means"])]
    return _merged(offer, {**guess, "answers": {**answers, accept: {"means": means}}})


def _card_answers() -> Toml:
    """A rank, a suit or a color stands for all its cards, so a card is where they overlap."""
    table = table_in("common/cards")
    answers: Toml = {}
    for facet in ("rank", "suit", "color"):
        for key, words in table[facet].items():
            answers[f"{facet} {key}"] = words | {"means": [card for card in PACK if getattr(card, facet) == key]}
    for card in PACK:
        scored = [table["in_full"].format(rank, SUITS[card.suit]) for rank in table["rank"][card.rank]["say"]]
        answers[str(card)] = {"means": [card], "scored": scored, "keys": [str(card)]}
    return answers | {str(JOKER): table["joker"] | {"means": [JOKER]}}


def _question(table: Toml) -> QuestionGrammar:
    kind = AnswerKind(table.get("kind", AnswerKind.CHOICE))
    entries = list(_role_entries(table))
    meanings: set[Meaning] = set()
    spoken: list[str] = list(table.get("scored", []))
    keys: dict[str, frozenset[Meaning]] = {}
    for key, answer in table.get("answers", {}).items():
        listed = answer.get("means", [_NOBODY.get(kind, key)])
        means = frozenset(Choice(each) if isinstance(each, str) else each for each in listed)
        meanings |= means
        spoken += answer.get("say", []) + answer.get("scored", [])
        for listing in ("say", "also", "everyday", "doubtful"):
            entries += [(pattern, Tag(Role.ANSWER, meanings=means)) for pattern in answer.get(listing, [])]
        entries += [(pattern, Tag(Role.EVERYDAY)) for pattern in answer.get("everyday", [])]
        entries += [(pattern, Tag(Role.DOUBTFUL)) for pattern in answer.get("doubtful", [])]
        for shortcut in answer.get("keys", []):
            keys[shortcut.lower()] = keys.get(shortcut.lower(), frozenset()) | means
    for number, ways in table.get("numbers", {}).items():
        entries += [(pattern, Tag(Role.NUMBER, frozenset([number]))) for pattern in ways]
    accept = Choice(table["accept"]) if "accept" in table else None
    optional, patterns = frozenset(map(Choice, _optional(table))), Patterns(entries)
    return QuestionGrammar(
        kind,
        patterns,
        frozenset(meanings),
        optional,
        tuple(spoken),
        tuple(table.get("scored_for_each", ())),
        keys,
        accept,
        table.get("usual", 0),
        "absent" in table,
    )


def _role_entries(table: Toml) -> Iterator[tuple[str, Tag]]:
    return ((pattern, Tag(role)) for role in Role for pattern in table.get(role, []))
