"""The real recognizer on the synthetic clips. The bars guard what is reached; docs/hearing.md has the figures.

The model has never heard most of these voices, and they fare far worse in noise than people's do.
"""

from dataclasses import replace

import pytest

from host.audio.recognition.recognizers import load_recognizer
from host.language.readings import Answer, Command, Expectation, Name, Nothing, Unclear, Unsure, Verdict
from host.rules.meanings import Choice, NewNames, Shares
from simulation.corpus import NO_ANSWER
from simulation.scoring import host_ear, idle, shares, speakers
from simulation.virtual_room import phrase
from tests.audio.recognition.sounds import stream

COLOR = Expectation("color")


@pytest.mark.parametrize(
    ("material", "setting", "least_right"),
    [
        ("words", "quiet", 93),
        ("words", "loud", 36),
        ("words", "talk", 54),
        ("sentences", "quiet", 85),
        ("sentences", "party", 45),
    ],
)
def test_accuracy_in_noise_and_over_talk(moonshine, corpus, material, setting, least_right):
    cases = getattr(corpus, material)
    scored = shares(host_ear(moonshine), corpus, cases if setting == "quiet" else cases[::2], setting)
    assert scored.right >= least_right
    assert scored.wrong <= (3 if material == "words" else 14)
    assert material == "sentences" or scored.stray <= 17  # Some of these clips rhyme with an answer.


def test_talk_with_nobody_answering_gives_next_to_no_answers(moonshine, corpus):
    minutes = 4
    hourly = idle(host_ear(moonshine), corpus, minutes)
    assert hourly.answers * minutes / 60 <= 1
    assert hourly.interruptions * minutes / 60 <= 2


def test_only_the_asked_players_voice_is_taken(moonshine, corpus):
    scored = speakers(moonshine, corpus)
    assert scored.own_right >= 85
    assert scored.others_taken <= 20


def test_no_word_of_a_round_of_rhymes_is_an_answer(moonshine, corpus):
    words = [case for case in corpus.words if case.expectation.quiet and case.meaning == NO_ANSWER]
    assert [shares(host_ear(moonshine), corpus, words, setting).stray for setting in ("quiet", "party")] == [0, 0]
    losers = [case for case in corpus.words if case.expectation.quiet and case.meaning != NO_ANSWER]
    assert shares(host_ear(moonshine), corpus, losers, "quiet").right >= 75


@pytest.mark.parametrize(
    ("name", "said"),
    [("Oluwaseun", "Oloo wa shayoon"), ("Siobhan", "Shivawn"), ("Zoë", "Zoey"), ("Mary Ann", "Mary Ann")],
)
def test_a_name_that_arrives_at_run_time_is_heard(moonshine, name, said):
    players = tuple(map(Name, ["Tom", "Oluwaseun", "Siobhan", "Zoë", "Mary Ann"]))
    heard = host_ear(moonshine)(stream(1, phrase(said, "rms"), 1), Expectation("give_sips:Tom:4", players))
    assert str(heard) in (f"{name}=4", f"unsure:{name}=4")


@pytest.mark.parametrize(
    ("said", "expectation", "reading"),
    [
        ("dealer black", replace(COLOR, wake_word=True), Answer(Choice("black"))),
        ("black", replace(COLOR, wake_word=True), Nothing()),
        ("no", replace(COLOR, confirming="red"), Verdict(agrees=False)),
        ("black", replace(COLOR, paused=True), Nothing()),
        ("add a player", COLOR, Command("join")),
        ("red black", COLOR, Unclear("conflict")),
        ("Michael", Expectation("player_name"), Answer(NewNames(("Michael",)))),
    ],
)
def test_what_is_heard_depends_on_what_is_expected(moonshine, said, expectation, reading):
    assert host_ear(moonshine)(stream(1, phrase(said, "rms"), 1.5), expectation) == reading


def test_sphinx_confirms_every_answer_and_takes_unknown_names():
    ear = host_ear(load_recognizer("sphinx"))
    assert ear(stream(1, "black__ked", 1), COLOR) == Unsure(Choice("black"))
    gives = Expectation("give_sips:Tom:4", (Name("Tom"), Name("Oluwaseun"), Name("Sheila")))
    assert ear(stream(1, "sheila__ked", 1), gives) == Unsure(Shares((("Sheila", 4),)))
