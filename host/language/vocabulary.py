"""The short phrases that a recognizer should score against the sound, for one question.

They come from the tables that the parser reads, and each one's reading is what the parser makes of it. Those with
one reading come in the tables' order, which puts the likeliest first.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType

from host.language.answers.shares import part_given
from host.language.grammar.compiler import AnswerKind, grammar_for, report_grammar, verdict_question
from host.language.grammar.tables import table_in
from host.language.names.checking import pronounce
from host.language.parser import parse
from host.language.readings import Answer, Command, Expectation, Nothing, Reading, Unclear, Unsure, Verdict
from host.language.requests.known import command_tables
from host.rules.meanings import YES, NewNames

_LISTED = (
    AnswerKind.CHOICE,
    AnswerKind.OFFER,
    AnswerKind.CARD,
    AnswerKind.BET,
)  # Kinds whose options are all their answers.


def phrases(expectation: Expectation) -> Mapping[str, Reading]:
    """Answers that are not possible now are left to the recognizer's free search."""
    # No short phrase depends on these details, and leaving them out lets turns share one result.
    question, confirming = grammar_for(expectation), None if expectation.confirming is None else YES
    options = tuple(sorted(question.optional, key=str))
    found = _phrases(
        replace(expectation, player=None, partner=None, previous=None, confirming=confirming, options=options)
    )
    ruled_out = question.meanings.difference(expectation.options) if question.kind in _LISTED else ()
    if not (expectation.options and ruled_out):
        return found
    return {
        phrase: read for phrase, read in found.items() if not (isinstance(read, Answer) and read.meaning in ruled_out)
    }


def spoken_names(expectation: Expectation) -> list[str]:
    """Each way of writing the names that an answer can hold, in lower case."""
    question = grammar_for(expectation)
    names = expectation.players + (expectation.absent if question.absent else ()) if question.picks_players else ()
    forms = (form for name in names for form in (name.spelling, pronounce(name).replace("-", " "), *name.heard))
    return [form.lower() for form in forms if form]


def may_go_on(reading: Reading, expectation: Expectation) -> bool:
    """Whether more may follow a pause: "yes... black", "two to Priya... and two to Jose", a name or a letter."""
    if expectation.may_be_spelled:  # The first letters can sound like anything: N O, or Y S.
        return reading != Nothing()
    if not isinstance(reading, Answer | Unsure):
        return False
    question, meaning = grammar_for(expectation), reading.meaning
    if question.kind is AnswerKind.GIVE:
        return bool(part_given(meaning, question))
    return meaning == question.accept or isinstance(meaning, NewNames)


def takes_free_text(expectation: Expectation) -> bool:
    """Whether the answer can be any word at all, so that only a transcript can catch it."""
    return grammar_for(expectation).kind is AnswerKind.NAMES and not expectation.paused


@lru_cache(maxsize=256)
def _phrases(expectation: Expectation) -> Mapping[str, Reading]:
    found: dict[str, Reading] = {}
    for phrase in dict.fromkeys(_candidates(expectation)):
        said = f"{table_in('common/words')['wake_word']} {phrase}" if expectation.wake_word else phrase
        reading = parse(said, expectation)
        new_name = isinstance(reading, Answer) and isinstance(reading.meaning, NewNames)
        # Leaving out "pass", or the giver's own name, would have it heard as the nearest legal answer.
        worth_asking = isinstance(reading, Unclear) and reading.reason in ("ambiguous", "self", "which_player")
        if (isinstance(reading, Answer | Command | Verdict) and not new_name) or worth_asking:
            found[said] = reading
    return MappingProxyType(found)


def _candidates(expectation: Expectation) -> Iterator[str]:
    question = grammar_for(expectation)
    yield from question.spoken
    if question.kind is not AnswerKind.CHANNELS:
        yield from spoken_names(expectation)
    for template in (
        *question.about_a_player,
        *(reports.about_a_player if (reports := report_grammar(expectation)) else ()),
    ):
        yield from (template.format(pronounce(name).replace("-", " ").lower()) for name in expectation.players)
        yield from (template.format(name.spelling.lower()) for name in expectation.players)
    if expectation.confirming is not None:
        yield from verdict_question().spoken
    for _, table in command_tables():
        yield from table.get("say", [])
